// Turns collision that is drawn as polygons and lines into the cells of a Terrain.
#pragma once

#include <cstdint>
#include <span>
#include <vector>

#include "ledgenav/terrain.hpp"

namespace ledgenav {

enum class OutlineRole : std::uint8_t {
  Solid,
  /// Only the edges that face up become floors.
  OneWay,
  /// Marks the columns whose middle it covers, or the one that holds its own middle.
  Ladder,
  /// Marks every cell that it overlaps, as does Area.
  Hazard,
  Area,
};

/// A polygon, filled by the even-odd rule, or a line through its points. In grid space; it may leave the level.
struct Outline {
  std::span<const Vec2> points;
  bool closed = true;
  OutlineRole role = OutlineRole::Solid;
  /// What OutlineRole::Area writes into its cells.
  std::uint8_t area = 0;
};

/// The arguments of `Terrain::assign`, and the shapes to add before it.
struct Raster {
  std::vector<Fill> fills;
  std::vector<std::uint8_t> flags;
  std::vector<std::uint8_t> areas;
  std::vector<Shape> shapes;
};

/// A cell holds one trapezoid, so all that lies in it is fitted by the one closest to its walkable surface. Rectangles
/// and straight slopes are exact. Solids win over one-way floors. Points within `snap` cells of a line of the grid move
/// onto it. Throws for a size or a point that is out of range, and LimitExceeded for more work than any level needs.
[[nodiscard]] Raster rasterize(int width, int height, std::span<const Outline> outlines, double snap = 0);

}  // namespace ledgenav
