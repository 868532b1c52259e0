// What a body does in a flight, apart from steering freely: when it jumps, dashes or is carried by its own momentum.
#pragma once

#include <cmath>
#include <cstdint>
#include <limits>
#include <vector>

#include "motion/mover.hpp"

namespace ledgenav {

/// Sets the vertical speed before a step, counted from 0.
struct Kick {
  std::uint32_t step = 0;
  /// As in PackedMove.
  float lift = 0;
  /// It stands for the head meeting a ceiling.
  bool isBump = false;

  friend bool operator==(Kick, Kick) = default;
};

/// In place of a sideways speed: the body steers as it likes.
inline constexpr float kFreeRun = std::numeric_limits<float>::quiet_NaN();

/// A flight that needs more is planned only where none that needs less will do.
enum class Effort : std::uint8_t { Plain, Precise, OneMove, TwoMoves, WallJump };

struct Manoeuvre {
  LinkType type = LinkType::Jump;
  Effort effort = Effort::Plain;
  /// For a flight that begins by running off an edge: -1 or 1, the way it runs.
  int runsOff = 0;
  /// In step order.
  std::vector<Kick> kicks;
  /// The sideways speed, as in PackedMove, of the first steps and of all that follow.
  std::vector<float> runs;
  float laterRun = kFreeRun;
  /// Below 1, the jump is only for getting into a slot, and keeps just this share of the margin above and below.
  float marginShare = 1;

  [[nodiscard]] float runAt(std::uint32_t step) const { return step < runs.size() ? runs[step] : laterRun; }
  [[nodiscard]] bool isFree() const { return runs.empty() && std::isnan(laterRun); }
  /// Forces the speed for some steps.
  void hold(std::uint32_t firstStep, std::uint32_t count, float run);
};

/// Whether the manoeuvre leaves the steering open though the body cannot steer freely, which calls for FineSteering.
[[nodiscard]] inline bool needsFineSteering(const Mover& mover, const Manoeuvre& manoeuvre) {
  return mover.airGain != kInfinity && std::isnan(manoeuvre.laterRun);
}

/// How the body leaves the ground.
struct Launcher {
  double speed = 0;
  /// Whether it can leave with less, or cut its rise short.
  bool isVariable = false;
  /// A spring throws the body before it could run up.
  bool isSpring = false;
};

/// The manoeuvres worth trying from one height. Heights count from the top of the row that the feet are in.
struct Repertoire {
  Repertoire(const Mover& mover, double startY, Launcher launcher);

  /// Single jumps that leave the steering open, lowest first.
  std::vector<Manoeuvre> jumps;
  /// All others from the ground or a ladder: jumps with further moves or with momentum.
  std::vector<Manoeuvre> leaps;
  /// Those that run off an edge.
  std::vector<Manoeuvre> runOffs;
  /// Dropping through the floor, and letting go of a ladder.
  std::vector<Manoeuvre> drops;
  std::vector<Manoeuvre> releases;
};

/// A moment of a flight at which it has a wall on one side, -1 or 1. Heights are as in a Repertoire.
struct WallSpot {
  std::uint32_t step = 0;
  int side = 0;
  double startY = 0;
  double y = 0;
};

/// The flight so far, and then each jump off the wall that is worth trying, the highest first.
[[nodiscard]] std::vector<Manoeuvre> withWallJumps(const Mover& mover, const Manoeuvre& flown, WallSpot spot);

/// How much of the box is still on the floor when a flight runs off it: so little that the first step leaves it.
[[nodiscard]] inline double sliverOf(const Mover& mover) {
  return std::min({0.005, mover.stride() / 16, mover.margin.x / 2});
}

}  // namespace ledgenav
