#include "motion/sweep.hpp"

#include <array>

namespace ledgenav {
namespace {

constexpr Shape kWholeCell;

// Clips a move against the faces of a convex obstacle that has been grown by the hull. Whether it hits is decided on
// an obstacle smaller by the skin, and where it stops on the true one, so a hull that has stopped is not inside.
class Clipper {
 public:
  Clipper(const Hull& hull, Vec2 centre, Vec2 delta, const std::array<Vec2, 4>& corners)
      : hull_(hull), centre_(centre), delta_(delta), corners_(corners) {}

  bool clipAll() {
    const Vec2 surface = corners_[1] - corners_[0];
    if (!clip({0, -1}) || !clip({0, 1}) || !clip({-1, 0}) || !clip({1, 0}) ||
        (surface.y != 0 && !clip(Vec2{surface.y, -surface.x} * (1 / lengthOf(surface))))) {
      return false;
    }
    return !hull_.isRound || (clip({-1, -1}) && clip({1, -1}) && clip({-1, 1}) && clip({1, 1}));
  }
  [[nodiscard]] SweepHit hit(CellCoord cell) const { return {stop_, normal_, cell}; }

 private:
  bool clip(Vec2 normal) {
    const Vec2 reach{std::abs(normal.x) * hull_.half.x, std::abs(normal.y) * hull_.half.y};
    double face = -kInfinity;
    for (const Vec2 corner : corners_) {
      face = std::max(face, dot(normal, corner - centre_));
    }
    const double gap = -face - (hull_.isRound ? lengthOf(reach) : reach.x + reach.y);
    const double closing = -dot(normal, delta_);
    if (closing == 0) {
      return gap < -kSkin;
    }
    const double t = (gap + kSkin) / closing;
    if (closing < 0) {
      exit_ = std::min(exit_, t);
    } else if (t >= enter_) {
      enter_ = t;
      stop_ = std::max(gap / closing, 0.0);
      normal_ = normal;
    }
    return enter_ < exit_;
  }

  const Hull& hull_;
  Vec2 centre_;
  Vec2 delta_;
  /// The upper left and upper right come first.
  std::array<Vec2, 4> corners_;
  double enter_ = 0;
  double exit_ = 1;
  double stop_ = 0;
  Vec2 normal_;
};

std::optional<SweepHit> sweepCell(const Terrain& terrain, const Hull& hull, Vec2 centre, Vec2 delta, CellCoord cell) {
  const Shape* shape = obstacleAt(terrain, hull, cell);
  if (shape == nullptr) {
    return std::nullopt;
  }
  const double left = cell.col + shape->left;
  const double right = cell.col + shape->right;
  const double base = cell.row + 1;
  Clipper clipper(hull, centre, delta,
                  {{{left, base - shape->heightLeft},
                    {right, base - shape->heightRight},
                    {left, base - shape->underside},
                    {right, base - shape->underside}}});
  if (!clipper.clipAll()) {
    return std::nullopt;
  }
  const SweepHit hit = clipper.hit(cell);
  const bool isPassed = shape->oneWay && hull.oneWays == OneWayRule::BlockFromAbove &&
                        (hit.normal.y >= 0 || (delta.y <= 0 && shape->heightLeft == shape->heightRight));
  return isPassed ? std::nullopt : std::optional(hit);
}

}  // namespace

const Shape* obstacleAt(const Terrain& terrain, const Hull& hull, CellCoord cell) {
  const Cell content = terrain.at(cell.col, cell.row);
  if ((hull.hitsHazards && (content.flags & kHazard) != 0) ||
      (content.fill == kOneWay && hull.oneWays == OneWayRule::Solid) ||
      (hull.solidAreas != nullptr && (*hull.solidAreas)[content.area])) {
    return &kWholeCell;
  }
  const Shape& shape = terrain.shapeOf(content.fill);
  return content.fill == kEmpty || (shape.oneWay && hull.oneWays == OneWayRule::Pass) ? nullptr : &shape;
}

std::optional<SweepHit> sweep(const Terrain& terrain, const Hull& hull, Vec2 centre, Vec2 delta) {
  const Span cols =
      (Span::point(centre.x) | Span::point(centre.x + delta.x)).grown(hull.half.x) & Span(0, terrain.width() - 0.5);
  std::optional<SweepHit> first;
  if (cols.isEmpty()) {
    return first;
  }
  const int count = floorToInt(cols.hi()) - floorToInt(cols.lo()) + 1;
  for (int i = 0; i < count; ++i) {
    const int col = delta.x < 0 ? floorToInt(cols.hi()) - i : floorToInt(cols.lo()) + i;
    Span ts(0, first ? first->t : 1);
    if (delta.x != 0) {
      ts = ts & (Span::point((col - hull.half.x - centre.x) / delta.x) |
                 Span::point((col + 1 + hull.half.x - centre.x) / delta.x));
    }
    if (ts.isEmpty() && first) {
      break;
    }
    const Span rows =
        (Span::point(centre.y + (delta.y * ts.lo())) | Span::point(centre.y + (delta.y * ts.hi()))).grown(hull.half.y) &
        Span(0, terrain.height() - 0.5);
    if (rows.isEmpty()) {
      continue;
    }
    for (int row = floorToInt(rows.lo()); row <= rows.hi(); ++row) {
      if (terrain.at(col, row) == Cell{}) {
        continue;
      }
      const auto hit = sweepCell(terrain, hull, centre, delta, {col, row});
      if (hit && (!first || hit->t < first->t || hit->normal == Vec2{})) {
        first = hit;
      }
    }
  }
  return first;
}

std::optional<double> sweepAgainstBox(const Hull& hull, Vec2 centre, Vec2 delta, Vec2 boxCentre, Vec2 boxHalf) {
  const Vec2 low = boxCentre - boxHalf;
  const Vec2 high = boxCentre + boxHalf;
  Clipper clipper(hull, centre, delta, {{low, {high.x, low.y}, {low.x, high.y}, high}});
  return clipper.clipAll() ? std::optional(clipper.hit({}).t) : std::nullopt;
}

}  // namespace ledgenav
