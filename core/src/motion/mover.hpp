// A profile made concrete for one graph: everything in grid space, with the world's physics folded in.
#pragma once

#include <array>
#include <optional>
#include <vector>

#include "ledgenav/motion.hpp"
#include "ledgenav/profile.hpp"
#include "terrain/geometry.hpp"

namespace ledgenav {

struct Mover {
  /// Throws if a value is out of range at this cell size.
  Mover(const MovementProfile& profile, const Physics& physics, Vec2 cellSize);

  /// The profile with every Measure in cells.
  MovementProfile profile;
  Gravity gravity;
  double halfWidth;
  double height;
  double runSpeed;
  double climbSpeed;
  /// The upward speed of a full jump, and how far it rises. Both are zero for a body that cannot jump.
  double jumpSpeed;
  double jumpHeight;
  double maxFallDistance;
  double stepHeight;
  /// Rows per column.
  double maxSteepness;
  /// The margin in columns and in rows.
  Vec2 margin;
  double oneWaySnap;
  bool movesXFirst;
  /// The unit of packed vertical speeds: jumpSpeed, or 1 for a body that cannot jump.
  double liftSpeed;
  /// The most that the sideways speed changes in a step, as a fraction of runSpeed. Infinite without momentum.
  double groundGain;
  double airGain;
  double airJumpSpeed;
  /// Upwards, away from the wall as a fraction of runSpeed, and the steps for which that is held.
  double wallJumpSpeed;
  double wallJumpRun;
  std::uint32_t wallJumpSteps;
  /// As a fraction of runSpeed. A body with no dash has no steps of it.
  double dashRun;
  std::uint32_t dashSteps;
  /// After this many steps off an edge, the body can still jump.
  std::uint32_t coyoteSteps;

  [[nodiscard]] bool canWallJump() const { return profile.wallJump; }
  /// No air jump, wall jump or dash makes a flight longer than its jump.
  [[nodiscard]] bool jumpsOnlyOnce() const { return profile.airJumps == 0 && !profile.dash && !profile.wallJump; }

  /// Columns covered in one step at full speed.
  [[nodiscard]] double stride() const { return runSpeed * gravity.timeStep; }
  /// How far the ground may drop under a walking body over `run` columns.
  [[nodiscard]] double stepDown(double run) const;
  [[nodiscard]] Span boxAt(double x) const { return Span::point(x).grown(halfWidth); }
  /// The rows of the box with its feet at `y`; hazards do not count.
  [[nodiscard]] Band bandAt(double y) const { return {y - height, y}; }
  [[nodiscard]] bool fitsAt(const Terrain& terrain, Vec2 feet) const {
    return isFree(terrain, bandAt(feet.y), boxAt(feet.x));
  }
  /// Whether a body that avoids hazards is within its margin of one.
  [[nodiscard]] bool isEndangeredAt(const Terrain& terrain, Vec2 feet) const {
    return profile.avoidHazards && touchesHazard(terrain, feet.y - height, feet.y, boxAt(feet.x).grown(margin.x));
  }
  [[nodiscard]] bool canStandOn(const Support& support) const { return support.steepness <= maxSteepness + kSkin; }
};

/// The box is upright and rests on its highest contact, so on a slope its feet are above the surface under their
/// centre.
struct GroundStep {
  enum class Outcome : std::uint8_t { Grounded, Blocked, Airborne };
  Outcome outcome = Outcome::Blocked;
  /// The new ground, when Grounded.
  Support support;
};

/// The baker follows shaped ground in strides of this many columns. A body that takes longer ones gets at least as far.
inline constexpr double kGroundProbe = 1.0 / 32;

/// The walking rule, shared by the baker and the built-in body: where feet at `y` are after a short move to `x`.
/// `run` is the distance over which the ground may slope: the length of the move, and at least kGroundProbe.
[[nodiscard]] GroundStep followGround(const Terrain& terrain, const Mover& mover, double x, double y, double run);

}  // namespace ledgenav
