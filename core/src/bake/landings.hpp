// Collects, over all the flights from one run of floor or piece of ladder, the best way to each floor and ladder that
// they reach. One for each side of a target is enough, as walking at either end matches any other.
#pragma once

#include <vector>

#include "bake/fine_steering.hpp"
#include "bake/run.hpp"
#include "bake/walking.hpp"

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
  /// No link is needed: walking or climbing gets there.
  bool isJoined = false;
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
  /// All three must outlive it.
  Landings(const LinkSet& links, Sweep& sweep, CellBox& visited)
      : links_(links), mover_(links.mover()), sweep_(sweep), visited_(visited), fineSteering_(mover_) {}

  void clear();
  /// The flights that follow leave this run.
  void setSource(const Run& run, const Walks& walks) { source_ = run, walks_ = &walks; }
  void beginFlight(const Launch& launch);

  void findLandings(const Descent& descent, std::span<const Strand> strands) override;
  void findWalls(const Descent& descent, std::span<const Strand> strands) override;

  /// For a launch that needs fine steering. False if the body cannot follow the way to the touchdown.
  bool planFinely(const Launch& launch, const Touchdown& touchdown, FlightPlan& plan);

  [[nodiscard]] std::span<const Candidate> candidates() const { return candidates_; }
  /// Each cell of wall is listed where it is first met, and again for a higher apex.
  [[nodiscard]] std::span<const WallContact> wallContacts() const { return wallContacts_; }
  /// The lowest floor to which the last flight was the best way so far.
  [[nodiscard]] double lowestGain() const { return lowestGain_; }

 private:
  void offerFloor(const Descent& descent, const Strand& strand, const Run& target);
  void offerTips(const Descent& descent, const Strand& strand, const NodeId* id, double lowestY);
  [[nodiscard]] Span roomToStop(const Descent& descent, const Run& target, Span xs);
  void offerRung(const Descent& descent, const Strand& strand, const Run& target);
  void offer(Candidate& known, const Run& target, const Touchdown& touchdown);
  [[nodiscard]] bool isImprovement(const Candidate& known, const Touchdown& touchdown) const;
  [[nodiscard]] int sideOf(double x, const Run& target) const;

  [[nodiscard]] bool walksTo(const Run& from, const Run& to);
  [[nodiscard]] bool climbsTo(const Stand& rung, int row) const;
  [[nodiscard]] bool ladderMeets(const Stand& rung, const Run& run) const;

  const LinkSet& links_;
  const Mover& mover_;
  Sweep& sweep_;
  CellBox& visited_;
  FineSteering fineSteering_;
  FlightPlan trial_;
  const Walks* walks_ = nullptr;
  Run source_;
  Launch launch_;
  std::vector<Candidate> candidates_;
  std::vector<WallContact> wallContacts_;
  double lowestGain_ = 0;
};

}  // namespace ledgenav
