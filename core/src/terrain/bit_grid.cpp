#include "ledgenav/bit_grid.hpp"

#include <algorithm>
#include <bit>

namespace ledgenav {

static_assert(std::endian::native == std::endian::little, "BitGrid::window reads words as bytes");

// One more word than the padding needs lets a window start in the last padded column.
BitGrid::BitGrid(int width, int height)
    : width_(width),
      height_(height),
      wordsPerRow_(2 * ((width + (3 * kPadCols) + 127) / 128)),
      words_(rowStart(height + kPadRows)) {}

bool BitGrid::any(CellBox box) const {
  const int right = std::min(box.right, width_ - 1);
  const int bottom = std::min(box.bottom, height_ - 1);
  for (int col = std::max(box.left, 0); col <= right; col += kWindowCols) {
    std::uint64_t bits = 0;
    for (int row = std::max(box.top, 0); row <= bottom; ++row) {
      bits |= window(col, row);
    }
    if (bits << (63 - std::min(right - col, kWindowCols - 1)) != 0) {
      return true;
    }
  }
  return false;
}

}  // namespace ledgenav
