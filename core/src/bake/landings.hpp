// Collects, over all the flights from one run of floor or piece of ladder, the best way to each floor and ladder that
// they reach. One for each side of a target is enough, as walking at either end matches any other.
#pragma once

#include <vector>

#include "bake/fine_steering.hpp"
#include "bake/joined_nodes.hpp"

namespace ledgenav {

struct Launch {
  /// The part of the source that it can start from.
  Run run;
  Arc* arc = nullptr;
  /// Its x counts only if the take-off is not free to choose.
  Vec2 takeoff;
  bool isFixed = false;
  Effort effort = Effort::Plain;
  /// For an arc that needs fine steering: where its run-up can start.
  Span runUpFloor{kInfinity, -kInfinity};
};

struct Candidate {
  /// The first node of the target, and which way round it is approached.
  NodeId node = kNoNode;
  int side = 0;
  /// It has no arc until a link is on offer.
  Launch launch;
  Run target;
  Touchdown touchdown;
};

/// A moment at which a flight can jump off a wall.
struct WallContact {
  Launch launch;
  /// Where, and the gate that leads there.
  Gate gate;
  std::uint32_t step = 0;
  int side = 0;
  CellCoord wall;
};

class Landings final : public LandingFinder {
 public:
  /// All four must outlive it.
  Landings(const LinkSet& links, const JoinedNodes& joined, Sweep& sweep, CellBox& visited);

  void clear();
  /// The flights that follow leave this run.
  void setSource(const Run& run) { source_ = run; }
  void beginFlight(const Launch& launch);

  [[nodiscard]] Span expectLandings(Span xs, Span ys) override;
  void findLandings(const Descent& descent, std::span<const Strand> strands) override;
  void findWalls(const Descent& descent, std::span<const Strand> strands) override;

  /// For a launch that needs fine steering. False if the body cannot follow the way to the touchdown.
  bool planFinely(const Launch& launch, const Touchdown& touchdown, FlightPlan& plan);

  /// Whether it lands on a hill, one node further on than another candidate. As on a level floor, the nearest will do.
  [[nodiscard]] bool isPastAnother(const Candidate& candidate) const;
  [[nodiscard]] std::span<const Candidate> candidates() const { return candidates_; }
  /// Each cell of wall is listed where it is first met, and again for a higher apex.
  [[nodiscard]] std::span<const WallContact> wallContacts() const { return wallContacts_; }
  /// The lowest floor to which the last flight was the best way so far.
  [[nodiscard]] double lowestGain() const { return lowestGain_; }

 private:
  struct Expected {
    Span heights;
    const NodeId* id = nullptr;
  };

  [[nodiscard]] std::uint64_t nodesOfInterest(int col, int lastCol, int row) const;
  template <class Visit>
  void forNodesOfInterest(Span xs, int firstRow, int lastRow, Visit visit) const;
  [[nodiscard]] Span landingHeightsOf(const Stand& stand) const;
  int visitNode(const Descent& descent, const Strand& strand, const NodeId* id);
  void offerFloor(const Descent& descent, const Strand& strand, const Run& target);
  void offerTips(const Descent& descent, const Strand& strand, const NodeId* id);
  [[nodiscard]] Span roomToStop(const Descent& descent, const Run& target, Span xs);
  void offerRung(const Descent& descent, const Strand& strand, const Run& target);
  void offer(Candidate& known, const Run& target, const Touchdown& touchdown);
  [[nodiscard]] bool isImprovement(const Candidate& known, const Touchdown& touchdown) const;
  [[nodiscard]] int sideOf(double x, const Run& target) const;
  [[nodiscard]] bool climbsTo(const Stand& rung, int row) const;

  const LinkSet& links_;
  const Mover& mover_;
  const JoinedNodes& joined_;
  Sweep& sweep_;
  CellBox& visited_;
  double slopeApproach_;
  /// A slope's node can lie this far under feet that are about to land on it.
  double slopeDepth_;
  FineSteering fineSteering_;
  FlightPlan trial_;
  Run source_;
  Launch launch_;
  std::vector<Expected> expected_;
  std::vector<Candidate> candidates_;
  std::vector<WallContact> wallContacts_;
  double lowestGain_ = 0;
  /// Below this, the flight has fallen too far.
  double lowestLanding_ = 0;
};

}  // namespace ledgenav
