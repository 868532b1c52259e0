// The vertical half of a flight. A body that touches nothing rises and falls the same way wherever it steers, so one
// table serves every take-off at the same height within a row. Heights and rows count from the top of that row.
#pragma once

#include <cstdint>
#include <map>
#include <vector>

#include "bake/flight.hpp"
#include "motion/mover.hpp"

namespace ledgenav {

/// A stretch of steps over which the same rows of whole cells are in the body's way.
struct Phase {
  std::uint32_t firstStep = 0;
  std::uint32_t lastStep = 0;
  struct Rows {
    int top = 0;
    int bottom = 0;
    /// The one-way floors that would catch the feet; none if the top is below the bottom.
    int oneWayTop = 1;
    int oneWayBottom = 0;
    /// The feet are still level with the floor under `bottom`, which harms them if it is a hazard.
    bool grazesFloor = false;
    friend bool operator==(const Rows&, const Rows&) = default;
  } rows;
  /// How many floors the feet come down to in the first step, ending with `rows.bottom`.
  int floorsReached = 0;
  /// The rise has just been cut short, which only a ceiling can do.
  bool needsCeiling = false;
};

/// Sets the vertical speed before a step, counted from 0.
struct Kick {
  std::uint32_t step = 0;
  /// As in PackedMove.
  float lift = 0;
  /// It stands for the head meeting a ceiling.
  bool isBump = false;
};

class Arc {
 public:
  /// The kicks are in step order; a jump's first is its launch. The mover must outlive the arc.
  Arc(const Mover& mover, LinkType type, double startY, std::vector<Kick> kicks = {});

  [[nodiscard]] LinkType type() const { return type_; }
  [[nodiscard]] std::span<const Kick> kicks() const { return kicks_; }
  [[nodiscard]] double apexY() const { return apexY_; }
  /// The feet after `step` steps.
  [[nodiscard]] double y(std::uint32_t step) {
    if (step >= ys_.size()) {
      extendTo(step);
    }
    return ys_[step];
  }
  /// The lowest floor that the feet are within their margin of after `step` steps.
  [[nodiscard]] double reachOfFeet(std::uint32_t step) { return y(step) + mover_->margin.y - kSkin; }
  /// The space, with margins, that the box passes through in one step, counted from 1.
  [[nodiscard]] Band bandOf(std::uint32_t step);
  /// Null once the fall is too long for the body.
  [[nodiscard]] const Phase* phase(std::size_t index) { return index < phases_.size() ? &phases_[index] : addPhase(); }

 private:
  void extendTo(std::uint32_t step);
  [[nodiscard]] Phase::Rows rowsOf(std::uint32_t step);
  const Phase* addPhase();

  const Mover* mover_;
  LinkType type_;
  std::vector<Kick> kicks_;
  double apexY_;
  /// From this step on the body only falls.
  std::uint32_t lastRise_ = 0;
  Gravity::State last_;
  std::vector<double> ys_;
  std::vector<Phase> phases_;
};

/// Every arc that is worth flying from one height.
struct ArcSet {
  ArcSet(const Mover& mover, double startY);

  /// Lowest first.
  std::vector<Arc> jumps;
  Arc fall;
  Arc drop;
};

class ArcCache {
 public:
  /// The mover must outlive the cache.
  explicit ArcCache(const Mover& mover) : mover_(&mover) {}

  /// The arcs from grid height `y`, counting from row `floor(y)`. They stay valid until `trim`.
  [[nodiscard]] ArcSet& from(double y);
  /// Bounds the memory on levels with floors at many different heights.
  void trim();

 private:
  const Mover* mover_;
  std::map<double, ArcSet> sets_;
};

}  // namespace ledgenav
