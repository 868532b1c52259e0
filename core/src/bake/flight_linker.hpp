// Finds the airborne links that leave one run of floor or one piece of ladder: it launches every arc, and turns the
// best landings into links.
#pragma once

#include <memory>
#include <vector>

#include "bake/landings.hpp"
#include "bake/prospects.hpp"
#include "bake/walking.hpp"

namespace ledgenav {

class FlightSink {
 public:
  FlightSink() = default;
  FlightSink(const FlightSink&) = delete;
  FlightSink& operator=(const FlightSink&) = delete;
  virtual ~FlightSink() = default;

  virtual void addFlight(NodeId from, NodeId to, LinkType type, const FlightPlan& plan) = 0;
};

class FlightLinker {
 public:
  /// The links and the map must outlive it.
  FlightLinker(const Terrain& terrain, const ClearanceMap& clearance, const LinkSet& links);

  /// Call before each use: edits can move the terrain.
  void setTerrain(const Terrain& terrain);
  /// Both return the work done, in the units of Budget.
  int linkRun(const Run& run, Walks& walks, FlightSink& sink);
  /// From the rungs without ground, from `top` down to `lastRow`.
  int linkLadder(CellCoord top, int lastRow, FlightSink& sink);
  /// The cells, and the stands in them, that the links since the last call depend on.
  [[nodiscard]] CellBox takeFootprint();

 private:
  /// The very end of a floor.
  struct Lip {
    Vec2 edge;
    int direction = 0;
  };

  void fly(Launch launch, const Gate& start, std::uint32_t startStep, double lowestY = kInfinity);
  bool flyFromGround(const Run& run, Arc& arc, double lowestY = kInfinity);
  [[nodiscard]] Prospects prospectsOf(const Run& run, ArcSet& arcs);
  /// It leaves out those that peak no higher than `coveredY`.
  void flyJumps(const Run& run, ArcSet& arcs, const Prospects& prospects = {}, double coveredY = kInfinity);
  void flyDrops(const Run& run, ArcSet& arcs);
  void flyOffLip(const Run& run, Lip lip);
  void flyRoundOverhang(const Run& run, ArcSet& arcs, Lip lip);
  void flyFromLip(const Launch& launch, int direction, double exit, double pace);
  void flyWallJumps();
  [[nodiscard]] Vec2 onLip(Lip lip, double sliver) const;
  [[nodiscard]] Span withRunUp(const Run& run, Span xs, double speed);

  int finish(FlightSink& sink);
  void makeLinks(const Candidate& candidate, FlightSink& sink);
  [[nodiscard]] double standNear(const Run& run, double x) const;

  const Terrain* terrain_;
  const ClearanceMap& clearance_;
  const LinkSet& links_;
  const Mover& mover_;
  ArcCache arcs_;
  std::vector<std::unique_ptr<Arc>> wallArcs_;
  Sweep sweep_;
  Steering steering_;
  CellBox visited_;
  JoinedNodes joined_;
  Landings landings_;
  /// What the take-off itself asks of the jumps being flown.
  Effort leastEffort_ = Effort::Plain;
  FlightPlan plan_;
};

}  // namespace ledgenav
