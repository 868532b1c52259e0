// Exact continuous collision of a box or a ball with the terrain, in grid space. Touching is not hitting.
#pragma once

#include <bitset>
#include <optional>

#include "terrain/geometry.hpp"

namespace ledgenav {

/// How one-way platforms act on what is swept. The tops of ladders never stop it.
enum class OneWayRule : std::uint8_t { Pass, BlockFromAbove, Solid };

struct Hull {
  /// Half the width and half the height.
  Vec2 half;
  /// An ellipse inside the box, followed as the octagon around it.
  bool isRound = false;
  OneWayRule oneWays = OneWayRule::Pass;
  bool hitsHazards = false;
  /// If not null, cells of the areas whose bits are set are obstacles too.
  const std::bitset<256>* solidAreas = nullptr;
};

struct SweepHit {
  /// The fraction of the move that is free.
  double t = 0;
  /// Points out of the obstacle, at no particular length. Zero if the hull starts inside it.
  Vec2 normal;
  CellCoord cell;
};

/// The solid part of a cell for this hull, or null. The shape's `oneWay` is true only if it blocks from above alone.
[[nodiscard]] const Shape* obstacleAt(const Terrain& terrain, const Hull& hull, CellCoord cell);

/// The first obstacle met while the hull's centre moves by `delta`. Space outside the level is open.
[[nodiscard]] std::optional<SweepHit> sweep(const Terrain& terrain, const Hull& hull, Vec2 centre, Vec2 delta);

/// The fraction of the move at which a hull first overlaps a box, if it does.
[[nodiscard]] std::optional<double> sweepAgainstBox(const Hull& hull, Vec2 centre, Vec2 delta, Vec2 boxCentre,
                                                    Vec2 boxHalf);

[[nodiscard]] inline double dot(Vec2 a, Vec2 b) { return (a.x * b.x) + (a.y * b.y); }
[[nodiscard]] inline double lengthOf(Vec2 vector) { return std::sqrt(dot(vector, vector)); }
/// The vector, shortened to `limit` if it is longer.
[[nodiscard]] inline Vec2 limited(Vec2 vector, double limit) {
  const double length = lengthOf(vector);
  return length > limit ? vector * (limit / length) : vector;
}

}  // namespace ledgenav
