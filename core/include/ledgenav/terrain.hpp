// The level as the core sees it. Terrain is in grid space: x counts columns, y counts rows downwards, and cell
// (col, row) covers [col, col + 1] x [row, row + 1]. A Frame places it in the world.
#pragma once

#include <cstdint>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "ledgenav/bit_grid.hpp"
#include "ledgenav/types.hpp"

namespace ledgenav {

inline constexpr int kMaxLevelSide = 32768;
inline constexpr int kMaxLevelCells = 1 << 24;

/// A trapezoid inside one cell. All values are fractions of the cell; heights are measured up from its bottom.
struct Shape {
  double left = 0;
  double right = 1;
  double underside = 0;
  double heightLeft = 1;
  double heightRight = 1;
  bool oneWay = false;

  friend constexpr bool operator==(const Shape&, const Shape&) = default;
};

/// What fills a cell: one of these, or a value that `Terrain::addShape` returned.
using Fill = std::uint16_t;
inline constexpr Fill kEmpty = 0;
inline constexpr Fill kSolid = 1;
inline constexpr Fill kOneWay = 2;
inline constexpr Fill kFirstShape = 3;

inline constexpr std::uint8_t kLadder = 1;
inline constexpr std::uint8_t kHazard = 2;
/// The flags above those two hold the height of a spring in half cells: `3 * kSpringHalfCell` throws a body 1.5 cells
/// up.
inline constexpr std::uint8_t kSpringHalfCell = 4;

struct Cell {
  Fill fill = kEmpty;
  /// kLadder, kHazard and a multiple of kSpringHalfCell.
  std::uint8_t flags = 0;
  /// Zero, or a value that `Terrain::addArea` returned.
  std::uint8_t area = 0;

  friend constexpr bool operator==(Cell, Cell) = default;
};

class Terrain {
 public:
  /// An empty level.
  Terrain(int width, int height);

  /// Replaces every cell, row by row from the top left. Add the shapes and areas first.
  void assign(std::span<const Fill> fills, std::span<const std::uint8_t> flags, std::span<const std::uint8_t> areas);
  void set(CellCoord at, Cell cell);
  /// Throws what `set` would throw, and changes nothing.
  void validate(CellCoord at, Cell cell) const;
  /// Appends to the palette: the n-th shape added is `kFirstShape + n`.
  Fill addShape(const Shape& shape);
  /// Like `addShape`, but returns an equal shape's fill if there is one.
  Fill findOrAddShape(const Shape& shape);
  /// The area with this name, which is added if new. The first is 1.
  std::uint8_t addArea(std::string_view name);

  [[nodiscard]] int width() const { return width_; }
  [[nodiscard]] int height() const { return height_; }
  [[nodiscard]] bool contains(int col, int row) const { return col >= 0 && col < width_ && row >= 0 && row < height_; }
  /// Empty outside the level.
  [[nodiscard]] Cell at(int col, int row) const { return contains(col, row) ? cells_[indexOf(col, row)] : Cell{}; }
  /// The geometry of any fill but kEmpty: kSolid and kOneWay are whole-cell shapes.
  [[nodiscard]] const Shape& shapeOf(Fill fill) const { return shapes_[fill]; }
  /// The palette, from kFirstShape on.
  [[nodiscard]] std::span<const Shape> shapes() const { return std::span(shapes_).subspan(kFirstShape); }
  [[nodiscard]] std::span<const std::string> areaNames() const { return areaNames_; }
  /// Changes whenever a cell does.
  [[nodiscard]] std::uint32_t revision() const { return revision_; }

  /// Whole solid cells. The columns beside the level are set too, in the rows of the level and of its padding.
  [[nodiscard]] const BitGrid& solids() const { return solids_; }
  /// Cells whose whole top edge is a one-way floor: kOneWay cells and the tops of ladders.
  [[nodiscard]] const BitGrid& platforms() const { return platforms_; }
  [[nodiscard]] const BitGrid& shaped() const { return shaped_; }
  [[nodiscard]] const BitGrid& ladders() const { return ladders_; }
  [[nodiscard]] const BitGrid& hazards() const { return hazards_; }
  /// False only if no cell is shaped.
  [[nodiscard]] bool mayHaveShapes() const { return shapes_.size() > kFirstShape; }
  [[nodiscard]] bool mayHaveSprings() const { return mayHaveSprings_; }

 private:
  [[nodiscard]] std::size_t indexOf(int col, int row) const {
    return (static_cast<std::size_t>(row) * static_cast<std::size_t>(width_)) + static_cast<std::size_t>(col);
  }
  void validate(Cell cell) const;
  void refreshBits(int col, int row);

  int width_;
  int height_;
  std::uint32_t revision_ = 0;
  bool mayHaveSprings_ = false;
  std::vector<Cell> cells_;
  std::vector<Shape> shapes_;
  std::vector<std::string> areaNames_;
  BitGrid solids_;
  BitGrid platforms_;
  BitGrid shaped_;
  BitGrid ladders_;
  BitGrid hazards_;
};

enum class YAxis : std::uint8_t { Down, Up };

/// Converts between grid space and world space.
struct Frame {
  /// The world position of the level's top left corner.
  Vec2 topLeft;
  /// World units per column and per row; y is negative when the world's y points up.
  Vec2 scale{1, 1};

  /// `origin` is the level's corner with the smallest x and y.
  [[nodiscard]] static Frame place(Vec2 origin, Vec2 cellSize, int rows, YAxis axis);

  [[nodiscard]] Vec2 cellSize() const { return {scale.x, scale.y < 0 ? -scale.y : scale.y}; }
  [[nodiscard]] Vec2 vectorToWorld(Vec2 grid) const { return {grid.x * scale.x, (grid.y * scale.y) + 0.0}; }
  [[nodiscard]] Vec2 vectorToGrid(Vec2 world) const { return {world.x / scale.x, (world.y / scale.y) + 0.0}; }
  [[nodiscard]] Vec2 toWorld(Vec2 grid) const { return topLeft + vectorToWorld(grid); }
  [[nodiscard]] Vec2 toGrid(Vec2 world) const { return vectorToGrid(world - topLeft); }
};

}  // namespace ledgenav
