// How a body with momentum speeds up and stops, in grid space. A `gain` is as in Mover.
#pragma once

#include <cmath>

#include "motion/mover.hpp"

namespace ledgenav {

/// The speed after one step of heading for `wanted`.
[[nodiscard]] inline double accelerate(const Mover& mover, double speed, double wanted, double gain) {
  return Span::point(speed).grown(gain * mover.runSpeed).clamp(wanted);
}

/// The highest speed for this step from which braking ends exactly `offset` away. It has the offset's sign.
[[nodiscard]] inline double speedToStopAt(const Mover& mover, double offset, double gain) {
  const double atOnce = offset / mover.gravity.timeStep;
  if (gain == kInfinity || gain == 0) {
    return atOnce;
  }
  const double change = gain * mover.runSpeed;
  const double steps = std::floor((std::sqrt(1 + (8 * std::abs(atOnce) / change)) - 1) / 2);
  return (atOnce / (steps + 1)) + std::copysign(change * steps / 2, offset);
}

/// The upward speed with which a spring throws a body that stands here; zero if there is none.
[[nodiscard]] inline double springSpeedAt(const Terrain& terrain, const Mover& mover, Vec2 feet) {
  // A game's body may have sunk a little into its floor.
  constexpr double kAnkle = 0.1;
  const double height = springAt(terrain, {floorToInt(feet.x), floorToInt(feet.y - kAnkle)});
  return height > 0 ? mover.gravity.launchSpeedForApex(height) : 0;
}

/// The side, -1 or 1, on which a wall to jump off is within `reach` columns beyond the margin; zero if there is none.
[[nodiscard]] inline int wallSide(const Terrain& terrain, const Mover& mover, Vec2 feet, double reach) {
  const int row = floorToInt(feet.y - (mover.height / 2));
  for (const int side : {-1, 1}) {
    const int col = floorToInt(feet.x + (side * (mover.halfWidth + mover.margin.x + reach)));
    if (col >= 0 && col < terrain.width() && terrain.at(col, row).fill == kSolid) {
      return side;
    }
  }
  return 0;
}

}  // namespace ledgenav
