// What a game's physics engine needs of a level: collision without seams, and the floor that a body is about to meet.
#pragma once

#include <optional>
#include <vector>

#include "ledgenav/terrain.hpp"

namespace ledgenav {

using Polyline = std::vector<Vec2>;

/// All in grid space, with no point repeated and none in the middle of a straight stretch.
struct Collision {
  /// The closed boundaries of the solid ground. Seen with y down, they run clockwise round it.
  std::vector<Polyline> loops;
  /// The same ground as clockwise convex polygons. No seam crosses a flat floor.
  std::vector<Polyline> pieces;
  /// One-way floors and the tops of ladders, each from left to right.
  std::vector<Polyline> oneWays;
};

[[nodiscard]] Collision collisionOf(const Terrain& terrain);

/// Where to look for a floor, in grid space.
struct FloorProbe {
  Vec2 feet;
  double halfWidth = 0;
  /// How far above the feet a flat floor may be, how far a slope may be, and how far below them either may be.
  double above = 0;
  double slopeAbove = 0;
  double below = 0;
  /// One-way floors at this height or above it do not count.
  double dropLevel = -kInfinity;
};

struct Floor {
  double y = 0;
  bool isOneWay = false;
};

/// The highest floor that the probe's box would rest on.
[[nodiscard]] std::optional<Floor> findFloor(const Terrain& terrain, const FloorProbe& probe);

}  // namespace ledgenav
