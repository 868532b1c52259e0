// One bit per cell, in rows, so that a word or a vector tests many cells at once.
#pragma once

#include <cstddef>
#include <cstdint>
#include <cstring>
#include <vector>

#include "ledgenav/types.hpp"

namespace ledgenav {

class BitGrid {
 public:
  /// Columns of padding on each side, which can be read and written like any other.
  static constexpr int kPadCols = 64;
  /// Rows of padding above and below.
  static constexpr int kPadRows = 2;
  /// How many bits of a `window` are meaningful.
  static constexpr int kWindowCols = 56;

  BitGrid() = default;
  BitGrid(int width, int height);

  /// An even count, so that a row is whole 128-bit vectors.
  [[nodiscard]] int wordsPerRow() const { return wordsPerRow_; }
  /// The row's words, padding included: column 0 is bit 0 of word 1.
  [[nodiscard]] std::uint64_t* words(int row) { return words_.data() + rowStart(row); }
  [[nodiscard]] const std::uint64_t* words(int row) const { return words_.data() + rowStart(row); }

  /// The bits from `col` rightwards, with `col` as bit 0.
  [[nodiscard]] std::uint64_t window(int col, int row) const {
    const auto bit = static_cast<unsigned>(col + kPadCols);
    std::uint64_t bits = 0;
    std::memcpy(&bits, reinterpret_cast<const unsigned char*>(words(row)) + (bit / 8), sizeof bits);
    return bits >> (bit % 8);
  }
  /// The 64 columns from a multiple of 8, for reading row after row.
  class Strip {
   public:
    Strip(const BitGrid& grid, int col)
        : first_(reinterpret_cast<const unsigned char*>(grid.words(0)) + ((col + kPadCols) / 8)),
          rowBytes_(grid.wordsPerRow_ * 8) {}
    [[nodiscard]] std::uint64_t operator[](int row) const {
      std::uint64_t bits = 0;
      std::memcpy(&bits, first_ + (static_cast<std::ptrdiff_t>(row) * rowBytes_), sizeof bits);
      return bits;
    }

   private:
    const unsigned char* first_;
    int rowBytes_;
  };
  [[nodiscard]] bool test(int col, int row) const {
    const auto bit = static_cast<unsigned>(col + kPadCols);
    return ((words(row)[bit / 64] >> (bit % 64)) & 1U) != 0;
  }
  void set(int col, int row, bool value) {
    const auto bit = static_cast<unsigned>(col + kPadCols);
    std::uint64_t& word = words(row)[bit / 64];
    word = (word & ~(std::uint64_t{1} << (bit % 64))) | (static_cast<std::uint64_t>(value) << (bit % 64));
  }
  /// Whether a bit is set in the part of `box` that lies inside the grid.
  [[nodiscard]] bool any(CellBox box) const;
  [[nodiscard]] std::size_t byteSize() const { return words_.size() * sizeof(std::uint64_t); }

 private:
  [[nodiscard]] std::size_t rowStart(int row) const {
    return static_cast<std::size_t>(row + kPadRows) * static_cast<std::size_t>(wordsPerRow_);
  }

  int width_ = 0;
  int height_ = 0;
  int wordsPerRow_ = 0;
  std::vector<std::uint64_t> words_;
};

}  // namespace ledgenav
