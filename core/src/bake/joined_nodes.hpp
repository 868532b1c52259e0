// The nodes near a source of flights to which it needs none: those that it walks to, the ladders on the way, and the
// floors that its own ladder meets. No flight is faster than a walk to the same place.
#pragma once

#include <array>

#include "bake/run.hpp"

namespace ledgenav {

class JoinedNodes {
 public:
  /// How far above and below the source the set can hold nodes. Across, it is one BitGrid window wide.
  static constexpr int kRowsAbove = 24;
  static constexpr int kRowsBelow = 39;

  /// The links must outlive it. A walk from a floor is followed for at least `reach` columns past it, if the window has
  /// room.
  JoinedNodes(const LinkSet& links, int reach) : links_(links), reach_(reach) {}

  /// Finds the set for a run of floor or a rung. Returns the cells whose stands it depends on.
  CellBox findFor(const Run& source);

  /// The first column of the window.
  [[nodiscard]] int col() const { return col_; }
  /// The row must be within the limits above.
  [[nodiscard]] std::uint64_t window(int row) const { return rows_[static_cast<std::size_t>(row - topRow_)].joined; }
  /// A BitGrid window of the nodes that a flight has no reason to look at: those of the set, but for level runs with
  /// a lip, to which it may hand over.
  [[nodiscard]] std::uint64_t ignorable(int col, int row) const {
    if (!isInside(row) || std::abs(col - col_) >= BitGrid::kWindowCols) {
      return 0;
    }
    const Row& bits = rows_[static_cast<std::size_t>(row - topRow_)];
    return col < col_ ? (bits.joined & ~bits.lips) << (col_ - col) : (bits.joined & ~bits.lips) >> (col - col_);
  }
  /// Whether it holds any of these nodes, which lie side by side.
  [[nodiscard]] bool has(const Stand& first, int count) const {
    return isInside(first.row) && (window(first.row) & maskOf(first.col, first.col + count - 1)) != 0;
  }
  /// These columns as bits of the window, less those outside it.
  [[nodiscard]] std::uint64_t maskOf(int first, int last) const {
    const auto upTo = [&](int end) {
      return (std::uint64_t{1} << std::clamp(end - col_, 0, BitGrid::kWindowCols)) - 1;
    };
    return upTo(last + 1) & ~upTo(first);
  }

 private:
  struct Row {
    std::uint64_t joined = 0;
    std::uint64_t lips = 0;
  };

  [[nodiscard]] bool isInside(int row) const { return row >= topRow_ && row <= topRow_ + kRowsAbove + kRowsBelow; }
  /// False if it is outside the window's rows.
  bool add(const Stand& stand);
  void addFloor(const Stand& start, bool addsLadders);
  void addLaddersAt(const Stand& ground);
  void addLadder(const Stand& start, bool addsFloors);

  const LinkSet& links_;
  int reach_;
  int col_ = 0;
  int topRow_ = 0;
  int leftmost_ = 0;
  int rightmost_ = 0;
  CellBox visited_;
  std::array<Row, kRowsAbove + 1 + kRowsBelow> rows_{};
};

}  // namespace ledgenav
