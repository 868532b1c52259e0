// Enemies aim at points on and round a target, which must all be within the range that agents accept.
#pragma once

#include <algorithm>
#include <cmath>

#include "agent/actor.hpp"

namespace ledgenav {

inline constexpr double kFarthestTarget = kFarthest / 2;

/// The feet and the size are in world units.
[[nodiscard]] inline bool isTargetInRange(const Frame& frame, Vec2 position, Vec2 size) {
  const Vec2 cell = frame.cellSize();
  const Vec2 feet = frame.toGrid(position);
  return std::max(std::abs(feet.x), std::abs(feet.y)) + (size.x / cell.x) + (size.y / cell.y) <= kFarthestTarget;
}

}  // namespace ledgenav
