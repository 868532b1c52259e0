#include "bake/standing.hpp"

namespace ledgenav {
namespace {

// A body on a ladder keeps its centre this far inside the ladder's cell.
constexpr double kRungInset = 0.05;
// A one-way ramp that rises from a floor picks up a walking body by the time it is this high.
constexpr double kRampPickUp = 0.1;
constexpr double kThinLine = 0.001;

class StandFinder {
 public:
  StandFinder(const Terrain& terrain, const Mover& mover, CellCoord cell, const Surface& surface)
      : terrain_(terrain), mover_(mover), cell_(cell), surface_(surface) {}

  /// The position nearest the surface's middle, at its height and within `limits`, where the body is safe.
  [[nodiscard]] std::optional<Vec2> level(Span limits) const {
    const Vec2 middle = surface_.position;
    if (isSafe(middle)) {
      return middle;
    }
    Band band = mover_.bandAt(middle.y);
    band.avoidsHazards = mover_.profile.avoidHazards;
    std::optional<Vec2> best;
    const Span cols = limits.grown(mover_.halfWidth + mover_.margin.x);
    for (int col = floorToInt(cols.lo()); col < cols.hi(); ++col) {
      const Span flush = obstacleInColumn(terrain_, band, col).grown(mover_.halfWidth);
      const Span wary = flush.grown(mover_.margin.x);
      for (const double x : {flush.lo(), flush.hi(), wary.lo(), wary.hi()}) {
        if (limits.contains(x) && (!best || std::abs(x - middle.x) < std::abs(best->x - middle.x)) &&
            isSafe({x, middle.y})) {
          best = {x, middle.y};
        }
      }
    }
    return best;
  }

  /// For a level surface: where the box rests if, centred there, it overlaps the foot of a slope.
  [[nodiscard]] std::optional<Vec2> besideSlope() const {
    const auto support = supportAt(surface_.position.x, surface_.position.y);
    if (!support || support->y > surface_.position.y - kSkin) {
      return std::nullopt;
    }
    const Shape& shape = terrain_.shapeOf(terrain_.at(support->cell.col, support->cell.row).fill);
    return shape.heightLeft == shape.heightRight ? std::nullopt : restOn(support, surface_.position.x);
  }

  [[nodiscard]] std::optional<Vec2> onSlope() const {
    const Shape& shape = terrain_.shapeOf(terrain_.at(cell_.col, cell_.row).fill);
    if (std::abs(shape.heightRight - shape.heightLeft) > (mover_.maxSteepness + kSkin) * (shape.right - shape.left)) {
      return std::nullopt;
    }
    const Band above{surface_.position.y - mover_.height, surface_.position.y - kRampPickUp};
    if (!isFree(terrain_, above, Span::point(surface_.position.x).grown(kThinLine))) {
      return std::nullopt;
    }
    for (const double eighths : {0, -1, 1, -2, 2, -3, 3, -4, 4}) {
      const double x = surface_.position.x + (eighths / 8 * (shape.right - shape.left));
      const auto support = supportAt(x, surfaceY(shape, cell_, x));
      const bool isCovered = support && support->cell.col == cell_.col && support->cell.row != cell_.row;
      if (const auto feet = isCovered ? std::nullopt : restOn(support, x)) {
        return feet;
      }
    }
    return std::nullopt;
  }

  [[nodiscard]] Span flightRange(Vec2 feet, Span supported) const {
    const Band band{feet.y - mover_.height, feet.y, mover_.profile.avoidHazards, feet.y - kRampPickUp, feet.y - 0.001};
    return freeSpanAround(terrain_, band, mover_.halfWidth + mover_.margin.x, feet.x, supported);
  }

 private:
  [[nodiscard]] bool isSafe(Vec2 feet) const {
    return mover_.fitsAt(terrain_, feet) && !mover_.isEndangeredAt(terrain_, feet);
  }
  [[nodiscard]] std::optional<Support> supportAt(double x, double y) const {
    return highestSupport(terrain_, mover_.boxAt(x), {y - slopeLiftOf(mover_), y}, -kInfinity);
  }
  [[nodiscard]] std::optional<Vec2> restOn(const std::optional<Support>& support, double x) const {
    const bool canRest = support && mover_.canStandOn(*support) && isSafe({x, support->y});
    return canRest ? std::optional(Vec2{x, support->y}) : std::nullopt;
  }

  const Terrain& terrain_;
  const Mover& mover_;
  CellCoord cell_;
  const Surface& surface_;
};

// True if no whole cell is in the way of the box anywhere in `xs`, and no floor there is a hazard.
bool isOpen(const Terrain& terrain, const ClearanceMap& clearance, Span xs, int row) {
  const int left = floorToInt(xs.lo());
  const std::uint64_t bits =
      clearance.window(left, row - clearance.bodyRows() + 1, row) | terrain.hazards().window(left, row + 1);
  return bits << (63 - (floorToInt(xs.hi()) - left)) == 0;
}

// A spring throws the body whose middle is on it, so a range stays on its own side of a spring's edges.
Span clipAtSprings(const Terrain& terrain, CellCoord cell, Span range) {
  constexpr double kInset = 0.02;
  const bool isOnSpring = springAt(terrain, cell) > 0;
  for (int col = floorToInt(range.lo()); col <= range.hi(); ++col) {
    if (col != cell.col && (isOnSpring || springAt(terrain, {col, cell.row}) > 0)) {
      range = range & (col < cell.col ? Span(col + 1 + kInset, kInfinity) : Span(-kInfinity, col - kInset));
    }
  }
  return range;
}

}  // namespace

CellBox standingReach(const Mover& mover, CellBox cells) {
  const int cols = ceilToInt((2 * mover.halfWidth) + mover.margin.x);
  return {cells.left - cols, cells.top - ceilToInt(mover.height + slopeLiftOf(mover)), cells.right + cols,
          cells.bottom + 1};
}

std::optional<Vec2> tipOf(const Terrain& terrain, const Mover& mover, const Stand& stand, int direction, Span ys) {
  const Fill fill = terrain.at(stand.col, stand.row).fill;
  if (stand.is(Stand::kFlat) || !stand.is(Stand::lip(direction)) || fill < kFirstShape) {
    return std::nullopt;
  }
  const Shape& shape = terrain.shapeOf(fill);
  // A one-way floor can be reached from below instead. A body that stands higher than the shape stands on another.
  if (shape.oneWay || -stand.feet.y > std::max(shape.heightLeft, shape.heightRight) + kSkin) {
    return std::nullopt;
  }
  const double edge = stand.col + (direction < 0 ? shape.left : shape.right);
  const double overlap = std::min(2 * gripOf(mover), mover.halfWidth);
  const double y =
      std::min(surfaceY(shape, stand.cell(), edge), surfaceY(shape, stand.cell(), edge - (direction * overlap)));
  const Vec2 feet{edge + (direction * (mover.halfWidth - overlap)), y};
  return ys.contains(y) && mover.fitsAt(terrain, feet) && !mover.isEndangeredAt(terrain, feet) ? std::optional(feet)
                                                                                               : std::nullopt;
}

Stand findStand(const Terrain& terrain, const ClearanceMap& clearance, const Mover& mover, CellCoord cell) {
  const Surface surface = surfaceAt(terrain, cell);
  const StandFinder finder(terrain, mover, cell, surface);
  const bool isNearShapes =
      terrain.mayHaveShapes() && terrain.shaped().any(standingReach(mover, {cell.col, cell.row, cell.col, cell.row}));
  const Span rungs = Span(cell.col, cell.col + 1).grown(-kRungInset);
  const bool canHold = surface.isLadder && mover.profile.canClimb;
  Span range = Span(surface.left, surface.right).grown(mover.halfWidth - gripOf(mover));
  std::optional<Vec2> feet;
  bool isFlat = false;
  if (!surface.isGround) {
    feet = canHold ? finder.level(rungs) : std::nullopt;
  } else if (surface.isSlope) {
    feet = finder.onSlope();
  } else if (!isNearShapes && isOpen(terrain, clearance, range.grown(mover.halfWidth + mover.margin.x), cell.row)) {
    feet = surface.position;
    isFlat = true;
  } else if (feet = isNearShapes ? finder.besideSlope() : std::nullopt; !feet) {
    feet = finder.level(range);
    isFlat = feet.has_value();
    range = feet ? finder.flightRange(*feet, range) : range;
  }

  Stand stand{.col = static_cast<std::int16_t>(cell.col),
              .row = static_cast<std::int16_t>(cell.row),
              .area = surface.area,
              .feet = CellOffset::of(feet.value_or(surface.position), cell)};
  if (feet) {
    stand.flags = Stand::kUsable | (surface.isGround ? Stand::kGround : 0) | (isFlat ? Stand::kFlat : 0) |
                  (canHold && rungs.contains(feet->x) ? Stand::kRung : 0) |
                  (surface.allowsDrop && isFlat && mover.profile.canDropThrough ? Stand::kDroppable : 0);
  }
  range = isFlat && terrain.mayHaveSprings() ? clipAtSprings(terrain, cell, range) | Span::point(feet->x) : range;
  stand.lo = isFlat ? static_cast<float>(range.lo() - cell.col) : stand.feet.x;
  stand.hi = isFlat ? static_cast<float>(range.hi() - cell.col) : stand.feet.x;
  return stand;
}

}  // namespace ledgenav
