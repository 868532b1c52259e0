#include "terrain/cell_fit.hpp"

#include <algorithm>
#include <cmath>
#include <vector>

namespace ledgenav {
namespace {

constexpr double kUnit = 1.0 / 65536;
/// A surface this close to a straight line is taken for one.
constexpr double kStraight = 1.0 / 32;
/// Steeper than this, a bent surface is a corner rather than a ramp.
constexpr double kSteepestRamp = 2;
/// Finding the surface is quadratic, so a cell with more pieces becomes their bounding box.
constexpr std::size_t kMostPieces = 64;

double rounded(double length) { return std::floor((std::clamp(length, 0.0, 1.0) / kUnit) + 0.5) * kUnit; }

Shape boundingBox(std::span<const Piece> pieces) {
  Shape box{.left = 1, .right = 0, .underside = 1, .heightLeft = 0, .heightRight = 0};
  for (const Piece& piece : pieces) {
    box.left = std::min(box.left, piece.left);
    box.right = std::max(box.right, piece.right);
    box.underside = std::min(box.underside, piece.underside);
    box.heightLeft = box.heightRight = std::max({box.heightLeft, piece.topLeft, piece.topRight});
  }
  return box;
}

const Piece* highestAt(std::span<const Piece> pieces, double x) {
  const Piece* highest = nullptr;
  for (const Piece& piece : pieces) {
    if (piece.left <= x && x <= piece.right && (highest == nullptr || piece.topAt(x) > highest->topAt(x))) {
      highest = &piece;
    }
  }
  return highest;
}

/// The stretches of the cell's upper surface that are not buried, from left to right. Pieces end where they rise out
/// of the cell, so each stretch is wholly buried or wholly open.
std::vector<Piece> openSurface(std::span<const Piece> pieces) {
  std::vector<Piece> surface;
  for (double x = 0; x < 1;) {
    double next = 1;
    for (const Piece& piece : pieces) {
      for (const double end : {piece.left, piece.right}) next = end > x ? std::min(next, end) : next;
    }
    const double middle = (x + next) / 2;
    const Piece* highest = next - x > kUnit ? highestAt(pieces, middle) : nullptr;
    if (highest != nullptr && highest->topAt(middle) <= 1 + kUnit) {
      Piece& stretch = surface.emplace_back(*highest);
      stretch.left = x;
      stretch.right = next;
      stretch.topLeft = highest->topAt(x);
      stretch.topRight = highest->topAt(next);
    }
    x = next;
  }
  return surface;
}

/// Whether the line from one end of the surface to the other stands for it better than a level top does.
bool isRamp(std::span<const Piece> surface, const Piece& chord, double highest) {
  double farthest = 0;
  double chordError = 0;
  double levelError = 0;
  bool isUnbroken = true;
  const Piece* previous = nullptr;
  for (const Piece& stretch : surface) {
    const double width = stretch.right - stretch.left;
    const double offLeft = std::abs(stretch.topLeft - chord.topAt(stretch.left));
    const double offRight = std::abs(stretch.topRight - chord.topAt(stretch.right));
    farthest = std::max({farthest, offLeft, offRight});
    chordError += width * (offLeft + offRight);
    levelError += width * ((2 * highest) - stretch.topLeft - stretch.topRight);
    const bool isStep = previous != nullptr && std::abs(stretch.topLeft - previous->topRight) > kStraight;
    isUnbroken = isUnbroken && !isStep && std::abs(stretch.topRight - stretch.topLeft) <= kSteepestRamp * width;
    previous = &stretch;
  }
  if (farthest <= kStraight) return true;
  if (!isUnbroken || std::max(chord.topLeft, chord.topRight) < highest - kStraight) return false;
  // The end of a longer ramp must meet the cell beside or below it without a step; a bevelled corner need not.
  const bool endsRamp = chord.topLeft < chord.topRight ? surface.front().continuesLeft : surface.back().continuesRight;
  return endsRamp || std::min(chord.topLeft, chord.topRight) < kStraight || chordError < levelError;
}

Shape fitSurface(std::span<const Piece> pieces) {
  Shape shape = boundingBox(pieces);
  const std::vector<Piece> surface = pieces.size() <= kMostPieces ? openSurface(pieces) : std::vector<Piece>{};
  if (surface.empty()) return shape;

  const Piece chord{.left = surface.front().left,
                    .right = surface.back().right,
                    .topLeft = surface.front().topLeft,
                    .topRight = surface.back().topRight};
  const double highest = boundingBox(surface).heightLeft;
  // What is buried lies under the cell above, which keeps bodies out. So a floor may run on through the foot of a
  // wall, and a slope may end where it leaves the cell.
  if (std::abs(chord.topRight - chord.topLeft) > kUnit && isRamp(surface, chord, highest)) {
    return {chord.left, chord.right, shape.underside, chord.topLeft, chord.topRight};
  }
  shape.heightLeft = shape.heightRight = highest;
  return shape;
}

}  // namespace

Shape fitShape(std::span<const Piece> pieces, bool oneWay) {
  const Shape exact = fitSurface(pieces);
  Shape shape{rounded(exact.left),       rounded(exact.right),       0,
              rounded(exact.heightLeft), rounded(exact.heightRight), oneWay};
  shape.left = std::min(shape.left, 1 - kUnit);
  shape.right = std::max(shape.right, shape.left + kUnit);
  if (std::max(shape.heightLeft, shape.heightRight) == 0) shape.heightLeft = shape.heightRight = kUnit;
  const double lowerEnd = std::min(shape.heightLeft, shape.heightRight);
  const double underside = rounded(exact.underside);
  if (!oneWay) shape.underside = underside < lowerEnd ? underside : std::max(0.0, lowerEnd - kLineThickness);
  return shape;
}

}  // namespace ledgenav
