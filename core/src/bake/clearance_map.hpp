// For one body: in which columns a box as tall as it meets a whole obstacle cell, for each row that its feet can be in.
#pragma once

#include <algorithm>

#include "motion/mover.hpp"

namespace ledgenav {

/// The fewest rows that the body covers.
[[nodiscard]] inline int bodyRowsOf(const Mover& mover) { return ceilToInt(mover.height - (2 * kSkin)); }

class ClearanceMap {
 public:
  ClearanceMap(const Terrain& terrain, const Mover& mover);

  /// Recomputes what depends on these rows of the terrain.
  void refresh(const Terrain& terrain, int firstRow, int lastRow);
  /// The same for just these rows of the map, which run from -1 to the level's height.
  void fill(const Terrain& terrain, int firstRow, int lastRow);

  /// A BitGrid window of the columns with a solid, a side of the level or an avoided hazard in the rows, which must be
  /// at least as many as the body covers.
  [[nodiscard]] std::uint64_t window(int col, int top, int bottom) const {
    std::uint64_t bits = at(col, top + bodyRows_ - 1);
    for (int row = bottom; row >= top + bodyRows_; row -= bodyRows_) {
      bits |= at(col, row);
    }
    return bits;
  }
  /// Row r has the columns that are blocked in rows r - bodyRows + 1 to r.
  [[nodiscard]] const BitGrid& bits() const { return bits_; }
  /// A window of those, for any row.
  [[nodiscard]] std::uint64_t at(int col, int row) const { return bits_.window(col, std::clamp(row, -1, height_)); }
  [[nodiscard]] int bodyRows() const { return bodyRows_; }
  [[nodiscard]] std::size_t byteSize() const { return bits_.byteSize(); }

 private:
  int height_;
  int bodyRows_;
  bool avoidsHazards_;
  BitGrid bits_;
};

}  // namespace ledgenav
