// The horizontal half of a flight. Instead of trying arcs one by one, a sweep carries the whole range of x that the
// body can be in along an Arc: the range widens at run speed, and obstacles clip and split it. That covers every
// take-off point and every way of steering at once.
#pragma once

#include <span>
#include <vector>

#include "bake/arc.hpp"
#include "bake/clearance_map.hpp"

namespace ledgenav {

/// From one time on the arc's clock to another, both included, the feet are free anywhere in `xs`.
struct Gate {
  Span xs;
  std::uint32_t firstClock = 0;
  std::uint32_t lastClock = 0;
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
  double drift = 0;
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

  /// Before some irregular descents in which the box stays within `xs`, and the feet come down through `ys`. Returns
  /// the range of the heights at which there may be something to find.
  [[nodiscard]] virtual Span expectLandings(Span /*xs*/, Span ys) { return ys; }
  virtual void findLandings(const Descent& descent, std::span<const Strand> strands) = 0;
  /// For a body that can jump off walls, before each phase.
  virtual void findWalls(const Descent& /*descent*/, std::span<const Strand> /*strands*/) {}
};

class Sweep {
 public:
  /// With no clearance map every step is tested exactly, and floors at any height are met.
  Sweep(const Terrain& terrain, const ClearanceMap* clearance, const Mover& mover);

  /// After `step` steps of the arc from row `baseRow`, the body is anywhere in the gate.
  struct Start {
    Arc* arc = nullptr;
    int baseRow = 0;
    Gate gate;
    std::uint32_t step = 0;
  };

  /// Flies on from there until the feet pass `lowestY`.
  void run(const Start& start, double lowestY, LandingFinder& finder);
  /// For a finder: walking off the edge that bounds the next gate at `x` covers all that this flight could reach from
  /// there, so the flight may leave that side to it. This is what keeps a long fall from linking to everything below.
  void handOver(double x) { handOvers_.push_back(x); }

  /// Returns its index, to be the parent of a start's gate.
  std::int32_t addGate(const Gate& gate) {
    gates_.push_back(gate);
    return static_cast<std::int32_t>(gates_.size()) - 1;
  }
  /// Gates stay valid, across runs, until `forgetGates`.
  [[nodiscard]] const Gate& gate(std::int32_t index) const { return gates_[static_cast<std::size_t>(index)]; }
  void forgetGates() { gates_.clear(); }
  [[nodiscard]] std::size_t gateCount() const { return gates_.size(); }
  /// The cells that the last run depended on.
  [[nodiscard]] CellBox footprint() const;
  /// Those of them that are high enough for the body to have been under.
  [[nodiscard]] CellBox overhead() const;

  [[nodiscard]] const Terrain& terrain() const { return *terrain_; }
  void setTerrain(const Terrain& terrain) { terrain_ = &terrain; }

 private:
  /// The steps to take at once, and what is in the way during them.
  struct Leg {
    /// As in Phase.
    Span box;
    std::uint32_t firstClock = 0;
    std::uint32_t lastClock = 0;
    /// Counted from the top of the level.
    Phase::Rows rows;
    /// The whole obstacles of `rows`, as a window that starts at `col`.
    int col = 0;
    std::uint64_t obstacles = 0;
    /// Null unless shaped cells must be tested.
    const Band* band = nullptr;
    /// The rows that then hold any.
    int shapeTop = 0;
    int shapeBottom = -1;

    [[nodiscard]] double steeredSteps() const { return static_cast<std::int32_t>(lastClock - firstClock); }
  };

  [[nodiscard]] Leg legOf(const Phase& phase, int baseRow) const;
  [[nodiscard]] Span touchedBy(const Leg& leg) const;
  [[nodiscard]] bool mayLand(const Leg& leg) const;
  [[nodiscard]] std::size_t join(Leg& leg, std::span<const Phase> phases, int baseRow) const;
  [[nodiscard]] bool hasShapes(const Leg& leg, Span xs, int top, int bottom) const;
  bool findShapeRows(Leg& leg) const;
  [[nodiscard]] Span partialObstacle(const Leg& leg, int col) const;
  void flyExactly(Leg leg, const Phase& phase, Descent descent, LandingFinder& finder);
  void advance(const Leg& leg);
  void split(const Strand& strand, const Leg& leg);
  void splitAnywhere(const Strand& strand, const Leg& leg, Span wanted);
  void pass(const Strand& strand, const Leg& leg, Span free);
  void keepUnderCeiling(Arc& arc, int baseRow, std::uint32_t step);
  [[nodiscard]] std::uint64_t wholeObstacles(int col, const Phase::Rows& rows) const;
  [[nodiscard]] std::uint64_t partialObstacles(int col, const Leg& leg) const;
  void dropCoveredStrands();

  const Terrain* terrain_;
  const ClearanceMap* clearance_;
  const Mover* mover_;
  double stride_;
  /// A slope this many rows under the feet can already be the floor that they are about to land on.
  int shapeLookahead_;
  /// Holds every strand's reach.
  Span hull_;
  std::vector<Gate> gates_;
  std::vector<Strand> strands_;
  std::vector<Strand> next_;
  std::vector<double> handOvers_;
  Span visitedXs_{kInfinity, -kInfinity};
  Span visitedYs_{kInfinity, -kInfinity};
};

/// The start of a jump from a point. On shaped ground the body rises straight until its margin is clear of the
/// slope; there is none if it cannot.
[[nodiscard]] std::optional<Sweep::Start> liftOff(const Terrain& terrain, const Mover& mover, Arc& arc, Vec2 feet);

/// The part of `xs`, around a spot on a floor, in which a body can come straight down to it from where the descent is.
[[nodiscard]] Span clearToLand(const Terrain& terrain, const Mover& mover, const Descent& descent, Span xs, Vec2 spot);

/// How much higher than on level ground a landing on a slope must end its steering.
[[nodiscard]] inline double slopeApproachOf(const Mover& mover) {
  return (mover.margin.x * std::min(mover.maxSteepness, 8.0)) + 0.001;
}

}  // namespace ledgenav
