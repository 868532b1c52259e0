#include "search/snap.hpp"

namespace ledgenav {
namespace {

// Sight lines run this far above feet and floors, so that the floor itself does not block them.
constexpr double kEyeHeight = 0.02;
// Engines let feet sink a little into the ground. Deeper than this, a position is inside it.
constexpr double kMostSunk = 0.25;
constexpr double kSamePlace = 1e-4;

double squared(Vec2 v) { return (v.x * v.x) + (v.y * v.y); }

}  // namespace

std::optional<Vec2> Snapper::positionOf(CellCoord cell) const {
  if (links_ == nullptr) {
    return surfaceAt(*terrain_, cell).position;
  }
  const Stand& stand = links_->stand(links_->idOf(cell));
  return stand.is(Stand::kUsable) ? std::optional(stand.position()) : std::nullopt;
}

// A node's own position means that node, even if the body stands to one side of it or a shape covers it. Among whole
// cells, so does any point of its cell within half a cell of where the body stands, if that is the middle.
std::optional<CellCoord> Snapper::ownNode(Vec2 feet, double radius) const {
  if (!Span(0, terrain_->width()).contains(feet.x) || !Span(0, terrain_->height()).grown(kSamePlace).contains(feet.y)) {
    return std::nullopt;
  }
  const CellCoord cell{floorToInt(feet.x), floorToInt(feet.y - kSamePlace)};
  const auto position = nodes_->has(cell.col, cell.row) ? positionOf(cell) : std::nullopt;
  if (!position) {
    return std::nullopt;
  }
  const bool isPlain = !terrain_->mayHaveShapes() && position->x == cell.col + 0.5;
  const double reach = isPlain ? std::clamp(radius, kSamePlace, 0.5) : kSamePlace;
  const Vec2 middle = isPlain ? *position : surfaceAt(*terrain_, cell).position;
  return squared(middle - feet) <= reach * reach ? std::optional(cell) : std::nullopt;
}

// A point on the very face of a wall is outside it.
std::optional<Vec2> Snapper::eyeOf(Vec2 feet) const {
  const double reach = kSnapRadius + std::max(terrain_->width(), terrain_->height());
  if (std::abs(feet.x) > 2 * reach || std::abs(feet.y) > 2 * reach) {
    return std::nullopt;
  }
  for (const Vec2 offset : {Vec2{0, 0}, {-kEyeHeight, 0}, {kEyeHeight, 0}, {0, 2 * kEyeHeight}, {0, -kMostSunk}}) {
    const Vec2 eye = feet + offset - Vec2{0, kEyeHeight};
    const int col = floorToInt(eye.x);
    const int row = floorToInt(eye.y);
    const bool isPlainlyOpen = terrain_->at(col, row).fill == kEmpty && eye.x - col > kEyeHeight / 2 &&
                               eye.x - col < 1 - (kEyeHeight / 2) && eye.y - row > kEyeHeight / 2;
    if (isPlainlyOpen || isLineClear(*terrain_, eye, eye)) {
      return eye;
    }
  }
  return std::nullopt;
}

// A node just over an edge is out of sight of feet on the floor below, and the other way round. So the line may also go
// up or down first, or across first.
bool Snapper::sees(Vec2 eye, Vec2 position) const {
  const Vec2 target = position - Vec2{0, kEyeHeight};
  const int col = floorToInt(eye.x);
  const int row = floorToInt(eye.y);
  if (col == floorToInt(target.x) && row == floorToInt(target.y) && terrain_->at(col, row).fill == kEmpty) {
    return true;
  }
  const Vec2 corner = eye.y < target.y ? Vec2{target.x, eye.y} : Vec2{eye.x, target.y};
  return isLineClear(*terrain_, eye, target) ||
         (corner.x >= 0 && corner.x <= terrain_->width() && isLineClear(*terrain_, eye, corner) &&
          isLineClear(*terrain_, corner, target));
}

std::optional<CellCoord> Snapper::nearest(Vec2 feet, double radius) const {
  if (const auto cell = ownNode(feet, radius)) {
    return cell;
  }
  const std::optional<Vec2> eye = eyeOf(feet);
  if (!eye) {
    return std::nullopt;
  }
  // A wide body can stand outside its node's cell, and high above it on a slope.
  const double shift = links_ == nullptr ? 0 : links_->mover().halfWidth;
  std::optional<CellCoord> best;
  double bestDistance = (radius * radius) + kSkin;
  double tried = -1;
  for (double range = std::min(1.0, radius); !best && tried < radius; range = std::min(2 * range, radius)) {
    const Span cols = Span::point(feet.x).grown(range + shift);
    const Span rows = Span::point(feet.y).grown(range + shift);
    nodes_->forEachIn({floorToInt(cols.lo()), floorToInt(rows.lo()) - 1, floorToInt(cols.hi()), floorToInt(rows.hi())},
                      [&](CellCoord cell) {
                        const auto position = positionOf(cell);
                        const double distance = position ? squared(*position - feet) : kInfinity;
                        if (distance < bestDistance && distance <= range * range && sees(*eye, *position)) {
                          best = cell;
                          bestDistance = distance;
                        }
                      });
    tried = range;
  }
  return best;
}

std::optional<CellCoord> Snapper::ground(Vec2 feet, double maxDrop) const {
  if (const auto cell = ownNode(feet, maxDrop)) {
    return cell;
  }
  const std::optional<Vec2> eye = eyeOf(feet);
  if (!eye) {
    return std::nullopt;
  }
  const int col = floorToInt(eye->x);
  const int lastRow = floorToInt(std::min(feet.y + maxDrop, static_cast<double>(terrain_->height())));
  for (int row = std::max(floorToInt(eye->y), kSkyRow); row <= lastRow; ++row) {
    if (!nodes_->has(col, row)) {
      continue;
    }
    const Surface surface = surfaceAt(*terrain_, {col, row});
    const bool isUsable = positionOf({col, row}).has_value();
    if (isUsable && surface.position.y <= feet.y + maxDrop + kSkin && sees(*eye, surface.position)) {
      return CellCoord{col, row};
    }
    if (surface.isGround) {
      break;
    }
  }
  return nearest(feet);
}

}  // namespace ledgenav
