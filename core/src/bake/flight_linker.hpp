// Finds the airborne links that leave one run of floor or one piece of ladder. It makes one link for each floor and
// side that can be reached, by the lowest arc that lands safely, as walking at either end matches any other.
#pragma once

#include <vector>

#include "bake/steering.hpp"
#include "bake/walking.hpp"

namespace ledgenav {

/// Nodes side by side in one row, among which the body moves without changing height.
struct Run {
  std::span<const NodeId> nodes;
  /// Where it can take off and land.
  Span xs;
  double y = 0;

  /// The run that the node in the cell belongs to. A node that is not flat is a run by itself.
  [[nodiscard]] static Run around(const LinkSet& links, CellCoord cell);
};

class FlightSink {
 public:
  FlightSink() = default;
  FlightSink(const FlightSink&) = delete;
  FlightSink& operator=(const FlightSink&) = delete;
  virtual ~FlightSink() = default;

  virtual void addFlight(NodeId from, NodeId to, LinkType type, const FlightPlan& plan) = 0;
};

class FlightLinker final : private LandingFinder {
 public:
  /// The links and the map must outlive it.
  FlightLinker(const Terrain& terrain, const ClearanceMap& clearance, const LinkSet& links);

  /// Call before each use: edits can move the terrain.
  void setTerrain(const Terrain& terrain);
  /// Both return the work done, in the units of Budget.
  int linkRun(const Run& run, Walks& walks, FlightSink& sink);
  /// From the rungs without ground, from `top` down to `lastRow`.
  int linkLadder(CellCoord top, int lastRow, Walks& walks, FlightSink& sink);
  /// The cells, and the stands in them, that the links since the last call depend on.
  [[nodiscard]] CellBox takeFootprint();

 private:
  struct Launch {
    Run run;
    Arc* arc = nullptr;
    /// Its x counts only if the take-off is not free to choose.
    Vec2 takeoff;
    bool isFixed = false;
    /// It passes a corner closer than the margin, so any other way is better.
    bool isTight = false;
  };

  struct Candidate {
    /// The first node of the target, and which way round it is approached.
    NodeId node = kNoNode;
    int side = 0;
    /// No link is needed: walking or climbing gets there.
    bool isJoined = false;
    Launch launch;
    Run target;
    Touchdown touchdown;
  };

  void fly(const Launch& launch, const Gate& start, double lowestY = kInfinity);
  void flyJumps(const Run& run);
  void flyDrops(const Run& run);
  void flyOffLip(const Run& run, int direction);
  void flyRoundOverhang(const Run& run, int direction);
  void flyFromLip(const Launch& launch, int direction, double sliver);
  [[nodiscard]] std::optional<Vec2> lipOf(const Run& run, int direction);
  [[nodiscard]] Vec2 onLip(Vec2 lip, int direction, double sliver) const;

  void findLandings(const Descent& descent, std::span<const Strand> strands) override;
  void offerFloor(const Descent& descent, const Strand& strand, const Run& target);
  void offerRung(const Descent& descent, const Strand& strand, const Run& target);
  void offer(Candidate& known, const Run& target, const Touchdown& touchdown);
  [[nodiscard]] int sideOf(const Strand& strand, const Run& target) const;

  [[nodiscard]] bool walksTo(const Run& from, const Run& to);
  [[nodiscard]] bool climbsTo(const Stand& rung, int row);
  [[nodiscard]] bool ladderMeets(const Stand& rung, const Run& run);

  int finish(FlightSink& sink);
  void makeLinks(const Candidate& candidate, FlightSink& sink);
  [[nodiscard]] NodeId nearestNode(const Run& run, double x) const;
  [[nodiscard]] double standX(NodeId node) const { return links_.stand(node).position().x; }

  const Terrain* terrain_;
  const LinkSet& links_;
  const Mover& mover_;
  ArcCache arcs_;
  Sweep sweep_;
  Steering steering_;
  Walks* walks_ = nullptr;
  Launch launch_;
  /// The whole run that is being linked; a launch may use a part.
  Run source_;
  std::vector<Candidate> candidates_;
  /// The lowest floor to which the last jump was the best way so far.
  double lowestTarget_ = 0;
  FlightPlan plan_;
  CellBox visited_;
};

}  // namespace ledgenav
