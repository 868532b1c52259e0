// Exact questions about boxes and lines against the terrain, in grid space. Touching is not overlapping. The level's
// sides are walls of any height.
#pragma once

#include <cmath>
#include <optional>

#include "ledgenav/terrain.hpp"
#include "terrain/span.hpp"

namespace ledgenav {

/// Overlaps smaller than this are rounding, not contact.
inline constexpr double kSkin = 1e-6;

/// A hazard that can be stood on reaches this far above its cell, so that standing on it touches it.
inline constexpr double kHazardLip = 0.01;

/// For values well inside the range of int.
[[nodiscard]] inline int floorToInt(double value) { return static_cast<int>(std::floor(value)); }
[[nodiscard]] inline int ceilToInt(double value) { return static_cast<int>(std::ceil(value)); }

/// A horizontal strip of space, and what counts as an obstacle in it.
struct Band {
  double top = 0;
  double bottom = 0;
  bool avoidsHazards = false;
  /// One-way floors whose surface lies in this range of y are obstacles too. Empty by default.
  double oneWayTop = kInfinity;
  double oneWayBottom = -kInfinity;
};

/// The y of a shape's surface at `x`, which is clamped to the shape.
[[nodiscard]] double surfaceY(const Shape& shape, CellCoord cell, double x);

/// The range of x, if any, that a cell's shape takes up in the band.
[[nodiscard]] inline Span obstacleOf(const Shape& shape, CellCoord cell, const Band& band) {
  const double base = cell.row + 1;
  const double top = shape.oneWay ? band.oneWayTop : -kInfinity;
  const double bottom = shape.oneWay ? band.oneWayBottom : band.bottom - kSkin;
  const double leftY = base - shape.heightLeft;
  const double rightY = base - shape.heightRight;
  const Span extent(cell.col + shape.left, cell.col + shape.right);
  if (std::min(leftY, rightY) > bottom || std::max(leftY, rightY) < top ||
      (!shape.oneWay && base - shape.underside <= band.top + kSkin)) {
    return {kInfinity, -kInfinity};
  }
  if (leftY == rightY) {
    return extent;
  }
  const double run = extent.length() / (rightY - leftY);
  return extent &
         (Span::point(extent.lo() + ((top - leftY) * run)) | Span::point(extent.lo() + ((bottom - leftY) * run)));
}

/// The range of x, if any, that the obstacles of one column take up in the band.
[[nodiscard]] Span obstacleInColumn(const Terrain& terrain, const Band& band, int col);

[[nodiscard]] bool isFree(const Terrain& terrain, const Band& band, Span xs);
[[nodiscard]] bool touchesHazard(const Terrain& terrain, double top, double bottom, Span xs);

/// The part of `limits` to which the centre of a box can slide from `x`, where it must be free.
[[nodiscard]] Span freeSpanAround(const Terrain& terrain, const Band& band, double halfWidth, double x, Span limits);

/// A surface under a box.
struct Support {
  double y = 0;
  /// Rows per column where the box touches; zero on a flat surface and on a slope's upper corner.
  double steepness = 0;
  /// The range of x of that cell's surface.
  Span extent;
  CellCoord cell;
  bool isOneWay = false;
};

/// The highest surface over `xs` whose highest point there is within `ys`. One-way floors count from `oneWayTop` down.
/// Of two at one height, a solid one comes first, then a flat one.
[[nodiscard]] std::optional<Support> highestSupport(const Terrain& terrain, Span xs, Span ys, double oneWayTop);

/// How high a body that stands in the cell is thrown by a spring in it or in its floor; zero if there is none.
[[nodiscard]] inline double springAt(const Terrain& terrain, CellCoord cell) {
  const Cell below = terrain.at(cell.col, cell.row + 1);
  const int halfCells =
      std::max<int>(terrain.at(cell.col, cell.row).flags, below.fill == kEmpty ? 0 : below.flags) / kSpringHalfCell;
  return halfCells / 2.0;
}

/// False only if, within the box, there is nothing that a body could be under: every obstacle stands on solid ground.
[[nodiscard]] bool hasOverhang(const Terrain& terrain, CellBox box, bool countsPlatforms);

/// The distance from a point straight up to the first solid, or infinity.
[[nodiscard]] double headroom(const Terrain& terrain, Vec2 point);

/// Whether the segment passes through no solid, nor squeezes between two that meet at a corner.
/// Space outside the level is open.
[[nodiscard]] bool isLineClear(const Terrain& terrain, Vec2 from, Vec2 to);

}  // namespace ledgenav
