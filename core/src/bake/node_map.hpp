// Which cells hold a node, and their row-by-row numbering. It is the same for every profile.
#pragma once

#include <algorithm>
#include <bit>
#include <vector>

#include "ledgenav/path.hpp"
#include "ledgenav/terrain.hpp"

namespace ledgenav {

/// Nodes lie in rows -1 to height - 1.
inline constexpr int kSkyRow = -1;

/// What a node's cell offers to stand on or hold.
struct Surface {
  /// The middle of the surface, in grid space.
  Vec2 position;
  double left = 0;
  double right = 0;
  /// False for a ladder cell with nothing under it.
  bool isGround = false;
  bool isOneWay = false;
  bool isSlope = false;
  bool isLadder = false;
  /// A one-way floor that is not just the top of a ladder.
  bool allowsDrop = false;
  std::uint8_t area = 0;
};

/// A cell has one surface: that of its own shape, else the top of the cell below, else its ladder.
[[nodiscard]] Surface surfaceAt(const Terrain& terrain, CellCoord cell);

class NodeMap {
 public:
  NodeMap(int width, int height);
  /// Scans the whole terrain at once.
  explicit NodeMap(const Terrain& terrain);

  /// Finds the nodes of the rows, both ends included. The numbering is right again after `renumber`.
  void scan(const Terrain& terrain, int firstRow, int lastRow);
  void renumber();

  [[nodiscard]] int width() const { return width_; }
  [[nodiscard]] int height() const { return height_; }
  [[nodiscard]] std::uint32_t count() const { return rowStarts_.back(); }
  [[nodiscard]] const BitGrid& bits() const { return bits_; }
  [[nodiscard]] bool has(int col, int row) const {
    return col >= 0 && col < width_ && row >= kSkyRow && row < height_ && bits_.test(col, row);
  }
  /// How many nodes of the cell's row lie left of it.
  [[nodiscard]] std::uint32_t rankInRow(CellCoord cell) const {
    const auto word = static_cast<unsigned>(cell.col) / 64;
    const std::uint64_t before = (std::uint64_t{1} << (static_cast<unsigned>(cell.col) % 64)) - 1;
    return wordRanks_[wordIndex(cell.row) + word] +
           static_cast<std::uint32_t>(std::popcount(bits_.words(cell.row)[word + 1] & before));
  }
  /// The cell must hold a node.
  [[nodiscard]] NodeIndex indexOf(CellCoord cell) const {
    return rowStarts_[static_cast<std::size_t>(cell.row - kSkyRow)] + rankInRow(cell);
  }
  /// Throws if there is no such node.
  [[nodiscard]] CellCoord cellOf(NodeIndex index) const;
  /// The first column from `col` to `lastCol` that holds a node, else a larger one. The row must be one of the map's.
  [[nodiscard]] int nextCol(int col, int lastCol, int row) const {
    for (; col <= lastCol; col += BitGrid::kWindowCols) {
      const std::uint64_t window = bits_.window(col, row) & ((std::uint64_t{1} << BitGrid::kWindowCols) - 1);
      if (window != 0) {
        return col + std::countr_zero(window);
      }
    }
    return col;
  }
  /// Visits the node cells within a box, which may reach outside the level, row by row.
  template <class Visit>
  void forEachIn(CellBox box, Visit visit) const {
    const int right = std::min(box.right, width_ - 1);
    for (int row = std::max(box.top, kSkyRow); row <= std::min(box.bottom, height_ - 1); ++row) {
      for (int col = nextCol(std::max(box.left, 0), right, row); col <= right; col = nextCol(col + 1, right, row)) {
        visit(CellCoord{col, row});
      }
    }
  }
  [[nodiscard]] std::size_t byteSize() const;

 private:
  [[nodiscard]] std::size_t wordIndex(int row) const {
    return static_cast<std::size_t>(row - kSkyRow) * static_cast<std::size_t>(bits_.wordsPerRow());
  }
  void scanRow(const Terrain& terrain, int row);

  int width_;
  int height_;
  BitGrid bits_;
  /// Per word of 64 columns, the nodes before it in its row.
  std::vector<std::uint16_t> wordRanks_;
  std::vector<std::uint32_t> rowStarts_;
};

}  // namespace ledgenav
