#include "ledgenav/rasterize.hpp"

#include <algorithm>
#include <array>
#include <cmath>
#include <map>

#include "terrain/cell_fit.hpp"

namespace ledgenav {
namespace {

/// Overlaps thinner than this, in cells, are rounding.
constexpr double kSliver = 1e-6;
constexpr double kFarthestPoint = 1e9;
constexpr std::size_t kMostShapes = 65536 - kFirstShape;
/// Cells and edges visited: the largest level, covered eight times over.
constexpr std::int64_t kMostWork = std::int64_t{8} * kMaxLevelCells;
constexpr std::size_t kMostPieces = std::size_t{1} << 22;

/// Runs from left to right, and is not vertical.
struct Edge {
  Vec2 from;
  Vec2 to;

  [[nodiscard]] double yAt(double x) const { return from.y + ((to.y - from.y) * (x - from.x) / (to.x - from.x)); }
  [[nodiscard]] double xAt(double y) const { return from.x + ((to.x - from.x) * (y - from.y) / (to.y - from.y)); }
};

struct Extent {
  double low = kInfinity;
  double high = -kInfinity;

  void include(double value) {
    low = std::min(low, value);
    high = std::max(high, value);
  }
  [[nodiscard]] double length() const { return high - low; }
};

/// The part of `range` where the edge lies above `y`, or below it.
Extent partBeyond(Extent range, const Edge& edge, double y, bool above) {
  const bool startsBeyond = (edge.yAt(range.low) < y) == above;
  const bool endsBeyond = (edge.yAt(range.high) < y) == above;
  if (startsBeyond == endsBeyond) return startsBeyond ? range : Extent{range.low, range.low};
  const double crossing = std::clamp(edge.xAt(y), range.low, range.high);
  return startsBeyond ? Extent{range.low, crossing} : Extent{crossing, range.high};
}

int floorWithin(double value, int low, int high) {
  return static_cast<int>(std::clamp(std::floor(value), static_cast<double>(low), static_cast<double>(high)));
}

class Rasterizer {
 public:
  Rasterizer(int width, int height, double snap) : width_(width), height_(height), snap_(snap) {
    const std::size_t count = indexOf(0, height);
    raster_.fills.resize(count);
    raster_.flags.resize(count);
    raster_.areas.resize(count);
  }

  void add(const Outline& outline) {
    outline_ = outline;
    snapPoints();
    if (points_.empty()) return;
    if (outline.role == OutlineRole::Ladder) {
      addLadder();
    } else if (outline.closed && xs_.length() > kSliver && ys_.length() > kSliver) {
      addPolygon();
    } else {
      for (std::size_t i = 1; i < points_.size(); ++i) addSegment(points_[i - 1], points_[i]);
    }
  }

  Raster finish() && {
    for (const auto& [key, pieces] : pieces_) {
      // A cell's solid pieces come before its one-way ones.
      Fill& fill = raster_.fills[key / 2];
      if (fill == kEmpty) fill = fillOf(fitShape(pieces, key % 2 == 1));
    }
    return std::move(raster_);
  }

 private:
  [[nodiscard]] std::size_t indexOf(int col, int row) const {
    return (static_cast<std::size_t>(row) * static_cast<std::size_t>(width_)) + static_cast<std::size_t>(col);
  }

  void spend(std::size_t work) {
    work_ += static_cast<std::int64_t>(work);
    if (work_ > kMostWork || pieceCount_ > kMostPieces) {
      fail(ErrorCode::LimitExceeded, "the shapes overlap or cut more cells than the limit allows");
    }
  }

  void measure() {
    xs_ = ys_ = {};
    for (const Vec2 point : points_) {
      xs_.include(point.x);
      ys_.include(point.y);
    }
  }

  void snapPoints() {
    points_.assign(outline_.points.begin(), outline_.points.end());
    measure();
    // A thin shape snaps less, so that it does not collapse. A line has nothing to lose.
    const auto snapped = [this](double value, double length) {
      const double line = std::floor(value + 0.5);
      const double reach = length > kSliver ? std::min(snap_, length / 3) : snap_;
      return std::abs(value - line) <= reach + kSliver ? line : value;
    };
    for (Vec2& point : points_) {
      if (!(std::abs(point.x) <= kFarthestPoint && std::abs(point.y) <= kFarthestPoint)) {
        fail(ErrorCode::InvalidArgument, "a point of a shape must be finite and within a billion cells of the level");
      }
      point = {snapped(point.x, xs_.length()), snapped(point.y, ys_.length())};
    }
    measure();
  }

  void addLadder() {
    Extent cols{std::ceil(xs_.low - 0.5), std::ceil(xs_.high - 0.5)};
    if (cols.length() < 1) cols = {(xs_.low + xs_.high) / 2, ((xs_.low + xs_.high) / 2) + 1};
    const int endCol = floorWithin(cols.high, 0, width_);
    const int endRow = floorWithin(ys_.high + 1 - kSliver, 0, height_);
    for (int col = floorWithin(cols.low, 0, width_); col < endCol; ++col) {
      for (int row = floorWithin(ys_.low, 0, height_); row < endRow; ++row) {
        spend(1);
        raster_.flags[indexOf(col, row)] |= kLadder;
      }
    }
  }

  /// Sweeps from left to right. Between two corners, the edges that cross pair up into bands.
  void addPolygon() {
    std::multimap<double, Edge> waiting;
    for (std::size_t i = 0; i < points_.size(); ++i) {
      const Vec2 a = points_[i];
      const Vec2 b = points_[(i + 1) % points_.size()];
      if (a.x != b.x) waiting.emplace(std::min(a.x, b.x), a.x < b.x ? Edge{a, b} : Edge{b, a});
    }
    std::vector<Edge> active;
    auto next = waiting.begin();
    for (double x = xs_.low; x < xs_.high;) {
      std::erase_if(active, [x](const Edge& edge) { return edge.to.x <= x; });
      for (; next != waiting.end() && next->first <= x; ++next) active.push_back(next->second);
      double end = next == waiting.end() ? xs_.high : next->first;
      for (const Edge& edge : active) end = std::min(end, edge.to.x);
      sortFromTop(active, (x + end) / 2);
      for (std::size_t i = 0; i + 1 < active.size(); i += 2) addBand({x, end}, active[i], active[i + 1]);
      x = end;
    }
  }

  /// An insertion sort, as the edges are nearly in order from the band before.
  void sortFromTop(std::vector<Edge>& edges, double x) {
    spend(edges.size());
    for (std::size_t i = 1; i < edges.size(); ++i) {
      for (std::size_t j = i; j > 0 && edges[j].yAt(x) < edges[j - 1].yAt(x); --j) {
        std::swap(edges[j], edges[j - 1]);
        spend(1);
      }
    }
  }

  void addSegment(Vec2 a, Vec2 b) {
    if (a.x > b.x) std::swap(a, b);
    if (b.x - a.x > kSliver) {
      addBand({a.x, b.x}, {a, b}, {a, b});
      return;
    }
    // A wall along the side of the level adds nothing, as no body leaves it sideways.
    if (outline_.role == OutlineRole::OneWay || a.x <= 0 || a.x >= width_ || a.y == b.y) return;
    const double left = std::min(a.x, std::floor(a.x) + 1 - kLineThickness);
    const auto level = [left](double y) { return Edge{{left, y}, {left + 1, y}}; };
    addBand({left, left + kLineThickness}, level(std::min(a.y, b.y)), level(std::max(a.y, b.y)));
  }

  /// Adds what lies between two edges. A line is a band whose two edges are the same.
  void addBand(Extent range, const Edge& top, const Edge& underside) {
    const Edge& bottom = outline_.role == OutlineRole::OneWay ? top : underside;
    const int endCol = floorWithin(range.high + 1, 0, width_);
    for (int col = floorWithin(range.low, 0, width_); col < endCol; ++col) {
      const Extent part{std::max<double>(range.low, col), std::min<double>(range.high, col + 1)};
      const int firstRow = floorWithin(std::min(top.yAt(part.low), top.yAt(part.high)), 0, height_);
      const int endRow = floorWithin(std::max(bottom.yAt(part.low), bottom.yAt(part.high)) + 1 + kSliver, 0, height_);
      spend(1 + static_cast<std::size_t>(std::max(endRow - firstRow, 0)));
      for (int row = firstRow; row < endRow && part.length() > kSliver; ++row) addToCell({col, row}, part, top, bottom);
    }
  }

  void addToCell(CellCoord cell, Extent range, const Edge& top, const Edge& bottom) {
    // A level line along the top of the cell is its floor, while a polygon that ends there is all in the cell above.
    const bool isLine = top.from == bottom.from && top.to == bottom.to;
    range = partBeyond(range, top, cell.row + 1 - kSliver, true);
    range = partBeyond(range, bottom, cell.row + (isLine ? -kSliver : kSliver), false);
    if (range.length() <= kSliver * 64) return;

    const std::size_t index = indexOf(cell.col, cell.row);
    if (outline_.role == OutlineRole::Hazard) {
      raster_.flags[index] |= kHazard;
    } else if (outline_.role == OutlineRole::Area) {
      raster_.areas[index] = outline_.area;
    } else if (raster_.fills[index] != kSolid) {
      addSolid(cell, range, top, bottom);
    }
  }

  void addSolid(CellCoord cell, Extent range, const Edge& top, const Edge& bottom) {
    const std::size_t index = indexOf(cell.col, cell.row);
    const bool oneWay = outline_.role == OutlineRole::OneWay;
    const double floor = cell.row + 1;
    const bool coversCell = range.length() == 1 && std::max(top.yAt(range.low), top.yAt(range.high)) <= cell.row &&
                            std::min(bottom.yAt(range.low), bottom.yAt(range.high)) >= floor;
    if (coversCell && !oneWay) {
      raster_.fills[index] = kSolid;
      return;
    }
    for (const bool buried : {false, true}) {
      const Extent part = partBeyond(range, top, cell.row - kSliver, buried);
      if (part.length() <= kSliver * 16) continue;
      ++pieceCount_;
      pieces_[(index * 2) + (oneWay ? 1 : 0)].push_back({
          .left = part.low - cell.col,
          .right = part.high - cell.col,
          .topLeft = floor - top.yAt(part.low),
          .topRight = floor - top.yAt(part.high),
          .underside = floor - std::max(bottom.yAt(part.low), bottom.yAt(part.high)),
          .continuesLeft = xs_.low<cell.col, .continuesRight = xs_.high> cell.col + 1,
      });
    }
  }

  Fill fillOf(const Shape& shape) {
    if (shape == Shape{.oneWay = shape.oneWay}) return shape.oneWay ? kOneWay : kSolid;
    const std::array key{shape.left, shape.right, shape.oneWay ? -1 : shape.underside, shape.heightLeft,
                         shape.heightRight};
    const auto [entry, isNew] = palette_.try_emplace(key, static_cast<Fill>(kFirstShape + raster_.shapes.size()));
    if (isNew) raster_.shapes.push_back(shape);
    if (raster_.shapes.size() > kMostShapes) {
      fail(ErrorCode::LimitExceeded, "a level can have at most %zu different shapes", kMostShapes);
    }
    return entry->second;
  }

  int width_;
  int height_;
  double snap_;
  Raster raster_;
  /// By twice the cell's index, plus one for one-way pieces.
  std::map<std::size_t, std::vector<Piece>> pieces_;
  std::map<std::array<double, 5>, Fill> palette_;
  std::size_t pieceCount_ = 0;
  std::int64_t work_ = 0;

  /// The outline being added, with its snapped points and their extent.
  Outline outline_;
  std::vector<Vec2> points_;
  Extent xs_;
  Extent ys_;
};

}  // namespace

Raster rasterize(int width, int height, std::span<const Outline> outlines, double snap) {
  if (width < 1 || height < 1) fail(ErrorCode::InvalidArgument, "width and height must be above 0");
  if (std::max(width, height) > kMaxLevelSide || width > kMaxLevelCells / height) {
    fail(ErrorCode::LimitExceeded, "a level of %d by %d cells is past the limit", width, height);
  }
  if (!(snap >= 0 && snap <= 0.5)) fail(ErrorCode::InvalidArgument, "snap must be from 0 to 0.5");
  Rasterizer rasterizer(width, height, snap);
  for (const Outline& outline : outlines) rasterizer.add(outline);
  return std::move(rasterizer).finish();
}

}  // namespace ledgenav
