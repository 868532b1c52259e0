// A manoeuvre flown in empty space. A body that touches nothing rises, falls and drifts the same way wherever it starts
// and steers, so one table serves every take-off at the same height within a row. Heights and rows count from the top
// of that row.
//
// Sideways positions in a sweep leave out the drift, the distance that forced speeds have carried the body. What is
// left changes only in the steps that the body steers, which a "clock" counts.
#pragma once

#include <cstdint>
#include <map>
#include <span>
#include <vector>

#include "bake/clearance_map.hpp"
#include "bake/manoeuvre.hpp"

namespace ledgenav {

/// A stretch of steps, counted from 1, over which the same rows of whole cells are in the body's way. Either all or
/// none of them are steered.
struct Phase {
  /// How far the box, with its margin, reaches to each side of a sweep's position.
  Span box;
  /// How far the body can have steered by its end.
  double spread = 0;
  std::uint32_t firstStep = 1;
  std::uint32_t lastStep = 0;
  /// Before the first step and after the last.
  std::uint32_t firstClock = 0;
  std::uint32_t lastClock = 0;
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
  /// The heights that `reachOfFeet` comes down through; empty if it does not.
  Span descent;
  /// Rows of a ClearanceMap that, with `rows.bottom`, cover `rows` if it can be joined.
  int headRow = 0;
  int waistRow = 0;
  /// Its one-way floor's row, or if it has none then any of `rows`.
  int floorRow = 0;
  /// How many floors the feet come down to in the first step, ending with `rows.bottom`.
  int floorsReached = 0;
  /// The rise has just been cut short, which only a ceiling can do.
  bool needsCeiling = false;
  /// It may be flown as one leg with the phase before: control stays the same, and a few bit rows hold its obstacles.
  bool canJoin = false;
  /// For `Arc::joinableAfter`; negative until that has counted.
  std::int8_t joinable = -1;
};

class Arc {
 public:
  /// The mover must outlive the arc.
  Arc(const Mover& mover, double startY, Manoeuvre manoeuvre);

  [[nodiscard]] const Manoeuvre& manoeuvre() const { return manoeuvre_; }
  [[nodiscard]] LinkType type() const { return manoeuvre_.type; }
  /// Whether the game may run its fall one step late, which it then keeps clear of too.
  [[nodiscard]] bool mayLag() const { return manoeuvre_.runsOff != 0 && manoeuvre_.kicks.empty(); }
  [[nodiscard]] double apexY() const { return apexY_; }
  [[nodiscard]] std::uint32_t apexStep() const { return lastRise_; }
  /// These three are after `step` steps.
  [[nodiscard]] double y(std::uint32_t step) { return at(step).y; }
  [[nodiscard]] double drift(std::uint32_t step) { return at(step).drift; }
  [[nodiscard]] std::uint32_t clock(std::uint32_t step) { return at(step).clock; }
  /// The lowest floor that the feet are within their margin of after `step` steps.
  [[nodiscard]] double reachOfFeet(std::uint32_t step) { return y(step) + margin_ - kSkin; }
  /// The first step from `step` on that ends at or below `floorY`.
  [[nodiscard]] std::uint32_t stepDownTo(double floorY, std::uint32_t step);
  /// The space, with margins, that the box passes through in one step, counted from 1.
  [[nodiscard]] Band bandOf(std::uint32_t step);
  /// Null once the fall is too long for the body.
  [[nodiscard]] const Phase* phase(std::size_t index) { return index < phases_.size() ? &phases_[index] : addPhase(); }
  /// The phases that follow one that has been made, for as long as each can join the one before, up to a limit. It may
  /// move those made so far.
  [[nodiscard]] std::span<const Phase> joinableAfter(std::size_t index) {
    const std::size_t count =
        phases_[index].joinable < 0 ? countJoinable(index) : static_cast<std::size_t>(phases_[index].joinable);
    return {phases_.data() + index + 1, count};
  }
  /// Some of a phase's steps.
  [[nodiscard]] Phase partOf(Phase phase, std::uint32_t firstStep, std::uint32_t lastStep);

 private:
  struct Sample {
    double y = 0;
    double drift = 0;
    std::uint32_t clock = 0;
  };

  [[nodiscard]] const Sample& at(std::uint32_t step) {
    if (step >= samples_.size()) {
      extendTo(step);
    }
    return samples_[step];
  }
  void extendTo(std::uint32_t step);
  [[nodiscard]] Phase::Rows rowsOf(std::uint32_t step);
  [[nodiscard]] bool bumpsBefore(std::uint32_t step) const;
  [[nodiscard]] bool breaksBefore(std::uint32_t step);
  const Phase* addPhase();
  std::size_t countJoinable(std::size_t index);

  const Mover* mover_;
  Manoeuvre manoeuvre_;
  /// Above and below the box.
  double margin_;
  double apexY_;
  /// From this step on the body only falls.
  std::uint32_t lastRise_ = 0;
  Gravity::State last_;
  std::size_t nextKick_ = 0;
  std::vector<Sample> samples_;
  std::vector<Phase> phases_;
};

/// A Repertoire, flown.
struct ArcSet {
  ArcSet(const Mover& mover, double startY, Launcher launcher);

  /// The furthest that the highest of `jumps` gets sideways before it is below a height.
  [[nodiscard]] double spreadDownTo(int y) {
    const auto index = static_cast<std::size_t>(std::max(y - firstSpreadY_, 0));
    return index < spreads_.size() ? spreads_[index] : addSpreads(index);
  }

  std::vector<Arc> jumps;
  std::vector<Arc> leaps;
  std::vector<Arc> runOffs;
  std::vector<Arc> drops;
  std::vector<Arc> releases;

 private:
  double addSpreads(std::size_t lastIndex);

  double stride_;
  int firstSpreadY_ = 0;
  std::vector<double> spreads_;
};

class ArcCache {
 public:
  /// The mover must outlive the cache.
  explicit ArcCache(const Mover& mover) : mover_(&mover) {}

  [[nodiscard]] const Mover& mover() const { return *mover_; }
  /// The arcs from grid height `y`, counting from row `floor(y)`, off a spring of that height if it is not zero. They
  /// stay valid until `trim`.
  [[nodiscard]] ArcSet& from(double y, double springHeight = 0);
  /// Bounds the memory on levels with floors at many different heights.
  void trim();

 private:
  const Mover* mover_;
  std::map<double, ArcSet> sets_;
  std::size_t arcCount_ = 0;
};

}  // namespace ledgenav
