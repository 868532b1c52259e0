// The horizontal half of a flight. Instead of trying arcs one by one, a sweep carries the whole range of x that the
// body can be in along an Arc: the range widens at run speed, and obstacles clip and split it. That covers every
// take-off point and every way of steering at once.
#pragma once

#include <span>
#include <vector>

#include "bake/arc.hpp"
#include "bake/clearance_map.hpp"

namespace ledgenav {

/// From `firstStep` to `lastStep`, both included, the feet are free anywhere in `xs`.
struct Gate {
  Span xs;
  std::uint32_t firstStep = 0;
  std::uint32_t lastStep = 0;
  /// The gate before this one; negative for the first.
  std::int32_t parent = -1;
};

/// One way through the obstacles so far, and where it can have got to.
struct Strand {
  Span reach;
  /// How each end of `reach` moves outwards in a step.
  Span::Lanes growth{};
  std::int32_t gate = -1;
};

/// The moment before a step in which the feet come down to new heights.
struct Descent {
  Arc* arc = nullptr;
  int baseRow = 0;
  /// Steps flown so far.
  std::uint32_t step = 0;
  /// A floor at grid height y is met in the next step if `above < y <= below`.
  double above = 0;
  double below = 0;
  /// False if all such floors are the tops of one row of whole cells, with nothing else on the way down to them.
  bool isIrregular = false;

  [[nodiscard]] double feetY() const { return baseRow + arc->y(step); }
  [[nodiscard]] bool meets(double y) const { return above < y && y <= below; }
};

class LandingFinder {
 public:
  LandingFinder() = default;
  LandingFinder(const LandingFinder&) = delete;
  LandingFinder& operator=(const LandingFinder&) = delete;
  virtual ~LandingFinder() = default;

  virtual void findLandings(const Descent& descent, std::span<const Strand> strands) = 0;
};

class Sweep {
 public:
  /// With no clearance map every step is tested exactly, and floors at any height are met.
  Sweep(const Terrain& terrain, const ClearanceMap* clearance, const Mover& mover);

  /// Flies the arc from row `baseRow`, beginning anywhere in the `start` gate, until the feet pass `lowestY`.
  void run(Arc& arc, int baseRow, const Gate& start, double lowestY, LandingFinder& finder);
  /// For a finder: walking off the edge that bounds the next gate at `x` covers all that this flight could reach from
  /// there, so the flight may leave that side to it. This is what keeps a long fall from linking to everything below.
  void handOver(double x) { handOvers_.push_back(x); }

  /// Gates stay valid, across runs, until `forgetGates`.
  [[nodiscard]] const Gate& gate(std::int32_t index) const { return gates_[static_cast<std::size_t>(index)]; }
  void forgetGates() { gates_.clear(); }
  [[nodiscard]] std::size_t gateCount() const { return gates_.size(); }
  /// The cells that the last run depended on.
  [[nodiscard]] CellBox footprint() const;

  void setTerrain(const Terrain& terrain) { terrain_ = &terrain; }

 private:
  /// The steps to take at once, and what is in the way during them.
  struct Leg {
    std::uint32_t firstStep = 1;
    std::uint32_t lastStep = 0;
    Phase::Rows rows;
    /// The whole obstacles of `rows`, as a window that starts at `col`.
    int col = 0;
    std::uint64_t obstacles = 0;
    /// Null unless shaped cells must be tested.
    const Band* band = nullptr;

    [[nodiscard]] std::uint32_t steps() const { return lastStep + 1 - firstStep; }
  };

  [[nodiscard]] Leg legOf(std::uint32_t firstStep, std::uint32_t lastStep, const Phase::Rows& rows) const;
  [[nodiscard]] Span touchedAfter(std::uint32_t steps) const;
  [[nodiscard]] bool canExtend(const Leg& leg, const Phase& phase, const Phase::Rows& rows) const;
  [[nodiscard]] bool isNearShapes(const Phase::Rows& rows, std::uint32_t steps) const;
  void flyExactly(const Leg& whole, Descent descent, LandingFinder& finder);
  void advance(const Leg& leg);
  void split(const Strand& strand, const Leg& leg);
  void pass(const Strand& strand, const Leg& leg, Span free);
  void keepUnderCeiling(Arc& arc, int baseRow, std::uint32_t step);
  [[nodiscard]] std::uint64_t wholeObstacles(int col, const Phase::Rows& rows) const;
  [[nodiscard]] std::uint64_t partialObstacles(int col, const Leg& leg) const;
  void dropCoveredStrands();

  const Terrain* terrain_;
  const ClearanceMap* clearance_;
  const Mover* mover_;
  double stride_;
  /// From the feet to the side of the box, margin included.
  double pad_;
  /// Holds every strand's reach.
  Span hull_;
  std::vector<Gate> gates_;
  std::vector<Strand> strands_;
  std::vector<Strand> next_;
  std::vector<double> handOvers_;
  Span visitedXs_{kInfinity, -kInfinity};
  Span visitedYs_{kInfinity, -kInfinity};
};

/// The first gate of a jump from a point. On shaped ground the body rises straight until its margin is clear of the
/// slope; there is no gate if it cannot.
[[nodiscard]] std::optional<Gate> liftOff(const Terrain& terrain, const Mover& mover, Arc& arc, Vec2 feet);

/// The part of `xs` in which a body can come straight down from where the descent is to a floor at `y`.
[[nodiscard]] Span clearToLand(const Terrain& terrain, const Mover& mover, const Descent& descent, Span xs, double y);

/// How much higher than on level ground a landing on a slope must end its steering.
[[nodiscard]] inline double slopeApproachOf(const Mover& mover) {
  return (mover.margin.x * std::min(mover.maxSteepness, 8.0)) + 0.001;
}

}  // namespace ledgenav
