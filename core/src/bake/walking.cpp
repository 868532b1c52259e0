#include "bake/walking.hpp"

#include "bake/standing.hpp"

namespace ledgenav {
namespace {

using enum GroundStep::Outcome;

// A gap is crossed only if the box always overlaps a floor by this much.
constexpr double kLeastOverlap = 0.01;
// A stride ends this far past the cell boundary that it is meant to reveal.
constexpr double kPastBoundary = 1e-4;
constexpr double kSameHeight = 1e-3;
// Ground can lack nodes for a stretch, where a shape above takes its cells. A walk gives up after this many columns.
constexpr int kLongestWalk = 48;

// How many rows from the feet the node of the next column can be.
int rowsToNextNode(const Mover& mover) {
  return ceilToInt(mover.stepHeight + slopeLiftOf(mover) + std::min(mover.maxSteepness, 8.0)) + 1;
}

}  // namespace

CellBox walkingReach(const Mover& mover, CellBox cells) {
  return standingReach(mover, cells).grown(1, rowsToNextNode(mover));
}

Walks::Walks(const Terrain& terrain, const ClearanceMap& clearance, const LinkSet& links)
    : terrain_(terrain),
      clearance_(clearance),
      links_(links),
      mover_(links.mover()),
      forbidsAreas_(
          std::ranges::any_of(mover_.profile.areaCosts, [](const AreaCost& cost) { return cost.factor == kInfinity; })),
      isNarrowAndLow_(mover_.halfWidth + mover_.margin.x < 0.5 &&
                      mover_.stepHeight + (mover_.maxSteepness * kGroundProbe) < 0.8) {}

bool Walks::isNearShapes(Vec2 feet) const {
  const int col = floorToInt(feet.x);
  const int row = floorToInt(feet.y);
  const int step = ceilToInt(mover_.stepHeight);
  const int cols = ceilToInt(mover_.halfWidth) + 1;
  return terrain_.mayHaveShapes() &&
         terrain_.shaped().any({col - cols, row - clearance_.bodyRows() - step - 1, col + cols, row + step});
}

// The common cases, which need no stepping: the same floor goes on, or a body that neither bridges gaps nor takes
// steps meets a wall or an edge.
std::optional<WalkEnd> Walks::onWholeCells(const Stand& stand, int direction) const {
  const int col = stand.col + direction;
  if (const NodeId next = links_.usableAt(col, stand.row); next != kNoNode) {
    const Stand& other = links_.stand(next);
    if (other.is(Stand::kFlat) && other.feet.y == stand.feet.y && !(other.range() & stand.range()).isEmpty()) {
      return WalkEnd{next, false, {}};
    }
  }
  if (!isNarrowAndLow_ || isNearShapes(stand.position())) {
    return std::nullopt;
  }
  if ((clearance_.window(col, stand.row - clearance_.bodyRows() + 1, stand.row) & 1U) != 0) {
    return WalkEnd{};
  }
  if (!terrain_.solids().test(col, stand.row + 1) && !terrain_.platforms().test(col, stand.row + 1)) {
    return WalkEnd{kNoNode, true, {stand.col + (direction > 0 ? 1.0 : 0.0), stand.row + 1.0}};
  }
  return std::nullopt;
}

// The next node, if this stand and it are in the middle of two whole-width solid floors that meet at one height, with
// nothing else near. A body that fits in a column then needs no stepping to get from one to the other.
NodeId Walks::overPlainHill(const Stand& stand, int direction) {
  const auto edgeOf = [&](const Stand& at, int side) {
    const Fill fill = terrain_.at(at.col, at.row).fill;
    const Shape& shape = terrain_.shapeOf(fill);
    const bool isPlain = at.feet.x == 0.5F && terrain_.at(at.col, at.row + 1).fill == kSolid &&
                         (fill == kEmpty || (fill >= kFirstShape && !shape.oneWay && shape.right - shape.left == 1));
    const double height = side < 0 ? shape.heightLeft : shape.heightRight;
    return isPlain && at.is(Stand::kGround) ? at.row + 1 - (fill == kEmpty ? 0 : height) : kInfinity;
  };
  const double y = edgeOf(stand, direction);
  if (y == kInfinity || !isNarrowAndLow_) {
    return kNoNode;
  }
  const int col = stand.col + direction;
  const int row = ceilToInt(y) - 1;
  const NodeId above = links_.usableAt(col, row);
  const NodeId next = above != kNoNode ? above : links_.usableAt(col, row + 1);
  if (next == kNoNode || edgeOf(links_.stand(next), -direction) != y) {
    return kNoNode;
  }
  const Stand& other = links_.stand(next);
  const int top = floorToInt(std::min({y, stand.position().y, other.position().y}) - mover_.height + kSkin);
  for (const Stand* end : {&stand, &other}) {
    for (int at = top; at <= end->row + 1; ++at) {
      const Cell cell = terrain_.at(end->col, at);
      if ((cell.flags & kHazard) != 0 || (at < end->row && cell.fill != kEmpty)) {
        return kNoNode;
      }
    }
  }
  visited_.include(other.box());
  return next;
}

// Among whole cells the ground changes only when an end of the box crosses into another column.
double Walks::strideOf(const Walker& walker) const {
  if (isNearShapes(walker.feet)) {
    return kGroundProbe;
  }
  const double x = walker.feet.x * walker.direction;
  const double leading = x + mover_.halfWidth;
  const double trailing = x - mover_.halfWidth + kLeastOverlap;
  const auto toBoundary = [](double at) { return std::ceil(at - kSkin) - at + kPastBoundary; };
  return std::min({toBoundary(leading), toBoundary(trailing), forbidsAreas_ ? toBoundary(x) : 1});
}

bool Walks::isForbidden(const Support& support, double x) const {
  if (!forbidsAreas_ || !support.extent.contains(x)) {
    return false;
  }
  const CellCoord cell{support.cell.col, support.y > support.cell.row ? support.cell.row : support.cell.row - 1};
  return links_.areaFactor(surfaceAt(terrain_, cell).area) == kInfinity;
}

GroundStep::Outcome Walks::advance(Walker& walker, double toX) {
  while ((toX - walker.feet.x) * walker.direction > 0) {
    const double stride = strideOf(walker);
    ++strides_;
    const double x = std::abs(toX - walker.feet.x) <= stride ? toX : walker.feet.x + (walker.direction * stride);
    visited_.include({floorToInt(x), floorToInt(walker.feet.y), floorToInt(x), floorToInt(walker.feet.y)});
    const GroundStep step = followGround(terrain_, mover_, x, walker.feet.y, kGroundProbe);
    if (step.outcome != Grounded) {
      return step.outcome;
    }
    if (mover_.isEndangeredAt(terrain_, {x, step.support.y}) || isForbidden(step.support, x)) {
      return Blocked;
    }
    walker.feet = {x, step.support.y};
    walker.edge = walker.direction > 0 ? step.support.extent.hi() : step.support.extent.lo();
    const Span inner = mover_.boxAt(x).grown(-kLeastOverlap);
    if ((inner & step.support.extent).length() <= kSkin &&
        !highestSupport(terrain_, inner, {walker.feet.y, walker.feet.y + mover_.stepDown(kGroundProbe)}, 0)) {
      return Airborne;
    }
  }
  return Grounded;
}

NodeId Walks::arriveInColumn(const Walker& walker, int col) {
  const int feetRow = floorToInt(walker.feet.y - kSkin);
  const int rows = rowsToNextNode(mover_);
  for (int row = feetRow - rows; row <= feetRow + rows; ++row) {
    const NodeId node = links_.usableAt(col, row);
    if (node == kNoNode || !links_.stand(node).is(Stand::kGround)) {
      continue;
    }
    const Vec2 goal = links_.stand(node).position();
    Walker trial = walker;
    if ((goal.x - trial.feet.x) * trial.direction > -kSameHeight && advance(trial, goal.x) == Grounded &&
        std::abs(trial.feet.y - goal.y) < kSameHeight) {
      return node;
    }
  }
  return kNoNode;
}

WalkEnd Walks::from(const Stand& stand, int direction) {
  if (springAt(terrain_, stand.cell()) > 0) {
    return {};
  }
  if (stand.is(Stand::kFlat)) {
    if (const auto end = onWholeCells(stand, direction)) {
      return *end;
    }
  }
  if (const NodeId next = terrain_.mayHaveShapes() ? overPlainHill(stand, direction) : kNoNode; next != kNoNode) {
    return {next, false, {}};
  }
  const Vec2 feet = stand.position();
  const auto ground = highestSupport(terrain_, mover_.boxAt(feet.x), Span::point(feet.y).grown(kSameHeight), 0);
  const Span floor = ground ? ground->extent : Span::point(feet.x);
  Walker walker{feet, direction, direction > 0 ? floor.hi() : floor.lo()};
  for (int distance = 1; distance <= kLongestWalk; ++distance) {
    const int col = stand.col + (direction * distance);
    if (const NodeId node = arriveInColumn(walker, col); node != kNoNode) {
      return {node, false, {}};
    }
    // The walk stays far enough back to stop at any stand of the next column.
    const GroundStep::Outcome outcome = advance(walker, col + 0.5 + (direction * (0.5 - mover_.halfWidth)));
    if (outcome != Grounded) {
      return {kNoNode, outcome == Airborne, {walker.edge, walker.feet.y}};
    }
  }
  return {};
}

unsigned Walks::climbsFrom(const Stand& stand) const {
  const BitGrid& ladders = terrain_.ladders();
  if ((ladders.window(stand.col - 1, stand.row) & 7U) == 0 && !ladders.test(stand.col, stand.row + 1)) {
    return 0;
  }
  unsigned climbs = 0;
  for (std::size_t i = 0; i < kClimbSteps.size(); ++i) {
    climbs |= canClimb(stand, kClimbSteps[i]) ? 1U << i : 0;
  }
  return climbs;
}

bool Walks::canClimb(const Stand& stand, CellCoord step) const {
  const int rowStep = step.row;
  const NodeId node = links_.usableAt(stand.col + step.col, stand.row + rowStep);
  if (node == kNoNode) {
    return false;
  }
  const Stand& other = links_.stand(node);
  // Sideways, the body must have the next ladder or a floor by the time it leaves its ladder's cell.
  const auto holdsUntil = [](const Stand& rung, const Stand& next) {
    return !rung.is(Stand::kGround) && (!next.is(Stand::kGround) || next.is(Stand::kRung) ||
                                        !(next.range() & Span(rung.col, rung.col + 1)).isEmpty());
  };
  const Stand& lower = rowStep < 0 ? stand : other;
  const Stand& upper = rowStep < 0 ? other : stand;
  const bool isOverLadder = upper.is(Stand::kRung) || (upper.feet.y == 0 && std::abs(upper.feet.x - 0.5F) < 0.5F);
  const bool isJoined = rowStep == 0
                            ? stand.feet.y == other.feet.y && (holdsUntil(stand, other) || holdsUntil(other, stand))
                            : lower.is(Stand::kRung) && isOverLadder;
  if (!isJoined) {
    return false;
  }
  const Vec2 a = stand.position();
  const Vec2 b = other.position();
  // The boxes at the two ends, which are clear, then cover the way.
  if (a.x == b.x && std::abs(a.y - b.y) <= mover_.height) {
    return true;
  }
  const Band band{std::min(a.y, b.y) - mover_.height, std::max(a.y, b.y), mover_.profile.avoidHazards};
  return isFree(terrain_, band, mover_.boxAt(a.x) | mover_.boxAt(b.x));
}

}  // namespace ledgenav
