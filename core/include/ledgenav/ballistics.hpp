// Launch velocities that hit on an exact step of the motion model. Lengths are in any one unit. For a y axis that
// points up, give the Gravity a negative acceleration. Its drag slows both axes, and its terminal speed is not used.
#pragma once

#include <optional>

#include "ledgenav/motion.hpp"

namespace ledgenav {

struct Shot {
  Vec2 velocity;
  /// The physics step, from 1, at which it gets there.
  std::uint32_t steps = 0;
};

struct ShotQuery {
  /// From the muzzle to the target.
  Vec2 delta;
  /// The launch speed of a straight shot, and the most that an arc may use.
  double speed = 0;
  /// The target is taken to keep this velocity.
  Vec2 targetVelocity;
  std::uint32_t maxSteps = kMaxAirSteps;
};

enum class ArcHeight : std::uint8_t { Low, High };

struct FlightState {
  Vec2 position;
  Vec2 velocity;
};

[[nodiscard]] FlightState stepFlight(const Gravity& gravity, FlightState state);
/// The velocity that has moved by `delta` after exactly `steps` steps, which must be from 1 to kMaxAirSteps.
[[nodiscard]] Vec2 velocityForSteps(const Gravity& gravity, Vec2 delta, std::uint32_t steps);
/// The quickest or the slowest flight within the speed; nothing if the target is out of range.
[[nodiscard]] std::optional<Shot> solveArc(const Gravity& gravity, const ShotQuery& query, ArcHeight arc);
/// The straight, weightless flight that meets the target soonest; nothing if the target outruns it.
[[nodiscard]] std::optional<Shot> leadStraight(const ShotQuery& query, double timeStep);

}  // namespace ledgenav
