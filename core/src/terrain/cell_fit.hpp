// Fits one trapezoid to the pieces of outlines that lie in a cell.
#pragma once

#include <span>

#include "ledgenav/terrain.hpp"

namespace ledgenav {

/// How thick a line is taken to be, in cells.
inline constexpr double kLineThickness = 1.0 / 16;

/// The part of an outline between two x of one cell. Heights are measured up from the cell's bottom, and are not cut
/// off at it or at the top: a surface above 1 lies in a higher cell, so here the piece is buried.
struct Piece {
  double left = 0;
  double right = 1;
  double topLeft = 1;
  double topRight = 1;
  /// The lowest height of the piece within the cell.
  double underside = 0;
  /// Whether the outline goes on past the cell's left and right sides.
  bool continuesLeft = false;
  bool continuesRight = false;

  [[nodiscard]] double topAt(double x) const { return topLeft + ((topRight - topLeft) * (x - left) / (right - left)); }
};

/// `pieces` must not be empty. The lengths of the result are multiples of 1/65536, so that equal shapes compare equal.
[[nodiscard]] Shape fitShape(std::span<const Piece> pieces, bool oneWay);

}  // namespace ledgenav
