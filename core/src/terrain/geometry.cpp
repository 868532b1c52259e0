#include "terrain/geometry.hpp"

#include <algorithm>
#include <bit>

namespace ledgenav {
namespace {

Span nothing() { return {kInfinity, -kInfinity}; }
Span wholeColumn(int col) { return {static_cast<double>(col), col + 1.0}; }
Span extentOf(const Shape& shape, int col) { return {col + shape.left, col + shape.right}; }

bool hazardInCell(Cell cell, int row, double top, double bottom) {
  return (cell.flags & kHazard) != 0 && row + 1 > top + kSkin &&
         row - (cell.fill == kEmpty ? 0 : kHazardLip) < bottom - kSkin;
}

bool overlaps(Span a, Span b) { return a.lo() < b.hi() - kSkin && b.lo() < a.hi() - kSkin; }

void keepHigher(std::optional<Support>& best, const Support& next) {
  if (!best || next.y < best->y - kSkin) {
    best = next;
  } else if (next.y <= best->y + kSkin) {
    if (next.isOneWay == best->isOneWay ? next.steepness < best->steepness : best->isOneWay) {
      best = next;
    }
  }
}

Support supportOn(const Shape& shape, CellCoord cell, Span xs) {
  const Span extent = extentOf(shape, cell.col);
  const double rise = shape.heightRight - shape.heightLeft;
  const double x = rise > 0 ? xs.hi() : xs.lo();
  const bool isOnCorner = rise > 0 ? x >= extent.hi() - kSkin : x <= extent.lo() + kSkin;
  return {surfaceY(shape, cell, x), isOnCorner ? 0 : std::abs(rise) / extent.length(), extent, cell, shape.oneWay};
}

}  // namespace

double surfaceY(const Shape& shape, CellCoord cell, double x) {
  const double along = std::clamp((x - cell.col - shape.left) / (shape.right - shape.left), 0.0, 1.0);
  return cell.row + 1 - (shape.heightLeft + ((shape.heightRight - shape.heightLeft) * along));
}

Span obstacleInColumn(const Terrain& terrain, const Band& band, int col) {
  if (col < 0 || col >= terrain.width()) {
    return wholeColumn(col);
  }
  Span taken = nothing();
  const int lastRow = std::min(floorToInt(band.bottom + kHazardLip), terrain.height() - 1);
  for (int row = std::max(floorToInt(std::min(band.top, band.oneWayTop - kSkin)), 0); row <= lastRow; ++row) {
    const Cell cell = terrain.at(col, row);
    if (cell == Cell{}) {
      continue;
    }
    if ((band.avoidsHazards && hazardInCell(cell, row, band.top, band.bottom)) ||
        (row >= band.oneWayTop && row <= band.oneWayBottom && terrain.platforms().test(col, row))) {
      return wholeColumn(col);
    }
    if (cell.fill != kEmpty) {
      taken = taken | obstacleOf(terrain.shapeOf(cell.fill), {col, row}, band);
    }
  }
  return taken;
}

bool isFree(const Terrain& terrain, const Band& band, Span xs) {
  for (int col = floorToInt(xs.lo() + kSkin); col < xs.hi() - kSkin; ++col) {
    if (overlaps(obstacleInColumn(terrain, band, col), xs)) {
      return false;
    }
  }
  return true;
}

bool touchesHazard(const Terrain& terrain, double top, double bottom, Span xs) {
  const CellBox box{floorToInt(xs.lo() + kSkin), floorToInt(top), floorToInt(xs.hi() - kSkin),
                    floorToInt(bottom + kHazardLip)};
  if (!terrain.hazards().any(box)) {
    return false;
  }
  for (int row = box.top; row <= box.bottom; ++row) {
    for (int col = box.left; col <= box.right; ++col) {
      if (hazardInCell(terrain.at(col, row), row, top, bottom)) {
        return true;
      }
    }
  }
  return false;
}

Span freeSpanAround(const Terrain& terrain, const Band& band, double halfWidth, double x, Span limits) {
  Span free = limits;
  for (int col = floorToInt(limits.lo() - halfWidth); col < free.hi() + halfWidth; ++col) {
    const Span taken = obstacleInColumn(terrain, band, col);
    if (!taken.isEmpty()) {
      free = free &
             (taken.middle() < x ? Span(taken.hi() + halfWidth, kInfinity) : Span(-kInfinity, taken.lo() - halfWidth));
    }
  }
  return free | Span::point(x);
}

std::optional<Support> highestSupport(const Terrain& terrain, Span xs, Span ys, double oneWayTop) {
  std::optional<Support> best;
  const Span allowed = ys.grown(kSkin);
  const auto consider = [&](const Support& support) {
    if (overlaps(support.extent, xs) && allowed.contains(support.y) &&
        (!support.isOneWay || support.y >= oneWayTop - kSkin)) {
      keepHigher(best, support);
    }
  };
  const int lastRow = std::min(floorToInt(allowed.hi()), terrain.height() - 1);
  const int lastCol = std::min(floorToInt(xs.hi() - kSkin), terrain.width() - 1);
  for (int row = std::max(floorToInt(allowed.lo()), 0); row <= lastRow && !(best && best->y < row - kSkin); ++row) {
    for (int col = std::max(floorToInt(xs.lo() + kSkin), 0); col <= lastCol; ++col) {
      const Fill fill = terrain.at(col, row).fill;
      if (fill >= kFirstShape) {
        consider(supportOn(terrain.shapeOf(fill), {col, row}, xs));
      }
      if (fill == kSolid || terrain.platforms().test(col, row)) {
        consider({static_cast<double>(row), 0, wholeColumn(col), {col, row}, fill != kSolid});
      }
    }
  }
  return best;
}

bool hasOverhang(const Terrain& terrain, CellBox box, bool countsPlatforms) {
  const int right = std::min(box.right, terrain.width() - 1);
  for (int col = std::max(box.left, 0); col <= right; col += BitGrid::kWindowCols) {
    const int unused = 63 - std::min(right - col, BitGrid::kWindowCols - 1);
    for (int row = std::max(box.top, 0); row < std::min(box.bottom, terrain.height() - 1); ++row) {
      const std::uint64_t filled =
          terrain.solids().window(col, row) | terrain.shaped().window(col, row) | terrain.hazards().window(col, row);
      const std::uint64_t roofs = (filled & ~terrain.solids().window(col, row + 1)) |
                                  (countsPlatforms ? terrain.platforms().window(col, row) : 0);
      if (roofs << unused != 0) {
        return true;
      }
      for (std::uint64_t shaped = terrain.shaped().window(col, row) << unused; shaped != 0; shaped &= shaped - 1) {
        const Shape& shape = terrain.shapeOf(terrain.at(col + std::countr_zero(shaped) - unused, row).fill);
        if (shape.oneWay || shape.underside > 0) {
          return true;
        }
      }
    }
  }
  return false;
}

double headroom(const Terrain& terrain, Vec2 point) {
  const int col = floorToInt(point.x);
  for (int row = std::min(floorToInt(point.y - kSkin), terrain.height() - 1); row >= 0; --row) {
    const Fill fill = terrain.at(col, row).fill;
    const Shape& shape = terrain.shapeOf(fill);
    if (fill != kEmpty && !shape.oneWay && extentOf(shape, col).contains(point.x) &&
        surfaceY(shape, {col, row}, point.x) < point.y - kSkin) {
      return std::max(point.y - (row + 1 - shape.underside), 0.0);
    }
  }
  return kInfinity;
}

namespace {

// Narrows the range of t on a segment to where `atZero + slope * t` is not negative.
Span keepInside(Span ts, double atZero, double slope) {
  if (slope == 0) {
    return atZero >= 0 ? ts : nothing();
  }
  return ts & (slope > 0 ? Span(-atZero / slope, kInfinity) : Span(-kInfinity, -atZero / slope));
}

// Shapes are grown by the skin, which closes the seams and corners between neighbours.
bool segmentMeetsShape(const Shape& shape, CellCoord cell, Vec2 from, Vec2 delta) {
  const Span extent = extentOf(shape, cell.col);
  const double rise = (shape.heightRight - shape.heightLeft) / extent.length();
  const double surfaceAtStart = cell.row + 1 - shape.heightLeft - (rise * (from.x - extent.lo()));
  Span ts(0, 1);
  ts = keepInside(ts, from.x - extent.lo() + kSkin, delta.x);
  ts = keepInside(ts, extent.hi() - from.x + kSkin, -delta.x);
  ts = keepInside(ts, cell.row + 1 - shape.underside - from.y + kSkin, -delta.y);
  ts = keepInside(ts, from.y - surfaceAtStart + kSkin, delta.y + (rise * delta.x));
  return !ts.isEmpty();
}

}  // namespace

bool isLineClear(const Terrain& terrain, Vec2 from, Vec2 to) {
  const Vec2 delta = to - from;
  const Span cols = Span(std::min(from.x, to.x), std::max(from.x, to.x)) & Span(0, terrain.width() - 0.5);
  if (cols.isEmpty()) {
    return true;
  }
  for (int col = floorToInt(cols.lo()); col <= cols.hi(); ++col) {
    const Span ts = keepInside(keepInside({0, 1}, from.x - col, delta.x), col + 1 - from.x, -delta.x);
    const Span rows =
        (Span::point(from.y + (delta.y * ts.lo())) | Span::point(from.y + (delta.y * ts.hi()))).grown(kSkin) &
        Span(0, terrain.height() - 0.5);
    if (ts.isEmpty() || rows.isEmpty()) {
      continue;
    }
    for (int row = floorToInt(rows.lo()); row <= rows.hi(); ++row) {
      const Fill fill = terrain.at(col, row).fill;
      if (fill != kEmpty && !terrain.shapeOf(fill).oneWay &&
          segmentMeetsShape(terrain.shapeOf(fill), {col, row}, from, delta)) {
        return false;
      }
    }
  }
  return true;
}

}  // namespace ledgenav
