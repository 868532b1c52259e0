#include "search/fly_space.hpp"

#include <numeric>

namespace ledgenav {
namespace {

// How far, in cells beyond the body's own size, an end of a path looks for a free place.
constexpr double kSnapReach = 2;
// Snapping looks from this far above the feet, since they may rest on the ground or a little way into it.
constexpr double kEyeLift = 0.25;

}  // namespace

FlySpace::FlySpace(const Terrain& terrain, const FlyShape& shape, double aspect)
    : terrain_(&terrain),
      shape_(shape),
      search_(aspect),
      strips_(static_cast<std::size_t>((terrain.width() + FlyStrip::kCols - 1) / FlyStrip::kCols)),
      isStale_(strips_.size(), 1) {}

std::size_t FlySpace::stripAt(double x) const {
  return static_cast<std::size_t>(std::clamp(x / FlyStrip::kCols, 0.0, static_cast<double>(strips_.size() - 1)));
}

void FlySpace::markEdited(CellBox cells) {
  for (std::size_t i = stripAt(cells.left - shape_.reach()); i <= stripAt(cells.right + shape_.reach()); ++i) {
    isStale_[i] = 1;
  }
  needsRepair_ = true;
}

void FlySpace::repair() {
  if (search_.takeStampOverflow()) {
    markEdited({0, 0, terrain_->width(), 0});
  }
  if (!needsRepair_) {
    return;
  }
  const std::size_t last = strips_.size() - 1;
  for (std::size_t i = 0; i <= last; ++i) {
    if (isStale_[i] != 0) {
      strips_[i].build(*terrain_, shape_, static_cast<std::uint32_t>(i));
    }
  }
  for (std::size_t i = 0; i <= last; ++i) {
    if (isStale_[i] + isStale_[i > 0 ? i - 1 : i] + isStale_[std::min(i + 1, last)] != 0) {
      strips_[i].link(i > 0 ? &strips_[i - 1] : nullptr, i < last ? &strips_[i + 1] : nullptr);
    }
  }
  const bool isFirstBuild = firstPatches_.empty();
  joinRegions();
  hasLandmarks_ = false;
  landmarkPrice_ = 0;
  for (FlyStrip& strip : strips_) {
    landmarkPrice_ += isFirstBuild ? 0 : std::ssize(strip.rooms()) * std::ssize(FlyRoom{}.landmarks);
  }
  std::ranges::fill(isStale_, 0);
  needsRepair_ = false;
}

void FlySpace::joinRegions() {
  firstPatches_.assign(1, 0);
  for (const FlyStrip& strip : strips_) {
    firstPatches_.push_back(firstPatches_.back() + strip.patchCount());
  }
  regions_.resize(firstPatches_.back());
  std::iota(regions_.begin(), regions_.end(), 0U);
  for (std::size_t i = 0; i < strips_.size(); ++i) {
    for (const FlyStrip::Joint joint : strips_[i].joints()) {
      uniteSets(regions_, firstPatches_[i] + joint.own, firstPatches_[i + 1] + joint.right);
    }
  }
  for (std::uint32_t& region : regions_) {
    region = regions_[region];
  }
}

void FlySpace::measureLandmarks() {
  std::vector<std::vector<FlyRoom*>> roomsByRegion(regions_.size());
  for (FlyStrip& strip : strips_) {
    for (FlyRoom& room : strip.rooms()) {
      roomsByRegion[regionOf(room)].push_back(&room);
    }
  }
  for (const auto& rooms : roomsByRegion) {
    if (!rooms.empty()) {
      search_.measureLandmarks(rooms);
    }
  }
  hasLandmarks_ = true;
}

bool FlySpace::hasClearLine(Vec2 from, Vec2 to) const {
  const Vec2 half = shape_.hull.half;
  const auto isInside = [&](Vec2 point) {
    return point.x >= half.x - kSkin && point.x <= terrain_->width() - half.x + kSkin && point.y >= -kSkyHeight &&
           point.y <= terrain_->height() - half.y + kSkin;
  };
  return isInside(from) && isInside(to) && !sweep(*terrain_, shape_.hull, from, to - from);
}

// Strips are tried outwards from the point's own, until none can hold anything nearer.
FlyPlace FlySpace::nearest(Vec2 point, const Wanted& wanted) {
  FlyPlace best;
  double bestDistance = wanted.radius;
  const auto tryStrip = [&](std::size_t index) {
    const auto left = static_cast<double>(index * FlyStrip::kCols);
    if (index >= strips_.size() || std::max(left - point.x, point.x - left - FlyStrip::kCols) > bestDistance) {
      return false;
    }
    for (FlyRoom& room : strips_[index].rooms()) {
      if (room.left - point.x > bestDistance || bestDistance == 0) {
        break;
      }
      if (point.x - room.right > bestDistance) {
        continue;
      }
      const Vec2 place = room.clamp(point);
      const double distance = search_.distance(point, place);
      if (distance < bestDistance && (wanted.region == kAnyRegion || wanted.region == regionOf(room)) &&
          (distance == 0 || !wanted.eye || isLineClear(*terrain_, *wanted.eye, place))) {
        best = {&room, place};
        bestDistance = distance;
      }
    }
    return true;
  };
  const std::size_t home = stripAt(point.x);
  for (std::size_t i = home; tryStrip(i); ++i) {
  }
  for (std::size_t i = home; i > 0 && tryStrip(i - 1); --i) {
  }
  return best;
}

FlyPlace FlySpace::snap(Vec2 centre) {
  const Vec2 half = shape_.hull.half;
  // Most points are in a room, or within the margin of one, and that search is much the quicker.
  const FlyPlace close = nearest(centre, {.radius = search_.distance({}, shape_.margin) + kSkin, .eye = std::nullopt});
  if (close.room != nullptr && (close.point == centre || hasClearLine(centre, close.point))) {
    return close;
  }
  const Vec2 low{centre.x, centre.y + half.y - std::min(kEyeLift, half.y)};
  const double radius = search_.distance({}, (half * 2) + Vec2{kSnapReach, kSnapReach});
  return nearest(centre, {.radius = radius, .eye = isLineClear(*terrain_, low, low) ? low : centre});
}

std::optional<Vec2> FlySpace::nearestFree(Vec2 centre) {
  repair();
  const FlyPlace place = nearest(centre, {});
  return place.room != nullptr ? std::optional(place.point) : std::nullopt;
}

bool FlySpace::canReach(Vec2 from, Vec2 to) {
  repair();
  const FlyPlace start = snap(from);
  const FlyPlace goal = snap(to);
  return start.room != nullptr && goal.room != nullptr && regionOf(*start.room) == regionOf(*goal.room);
}

void FlySpace::dropIfNeedless(std::vector<Vec2>& points, std::size_t index) const {
  if (index > 0 && index + 1 < points.size() && hasClearLine(points[index - 1], points[index + 1])) {
    points.erase(points.begin() + static_cast<std::ptrdiff_t>(index));
  }
}

PathStatus FlySpace::findPath(Vec2 from, Vec2 to, std::vector<Vec2>& points, FlyOptions options) {
  repair();
  points.clear();
  lastExpanded_ = 0;
  const FlyPlace start = snap(from);
  if (start.room == nullptr) {
    return PathStatus::NoStart;
  }
  FlyPlace goal = snap(to);
  const bool isReachable = goal.room != nullptr && regionOf(*goal.room) == regionOf(*start.room);
  if (!isReachable && !options.allowPartial) {
    return goal.room == nullptr ? PathStatus::NoGoal : PathStatus::Unreachable;
  }
  if (!isReachable) {
    goal = nearest(to, {.region = regionOf(*start.room), .eye = std::nullopt});
  }
  if (goal.room == nullptr) {
    return PathStatus::NoGoal;
  }
  points.push_back(from);
  if (start.point != from) {
    points.push_back(start.point);
  }
  if (options.mayUseLandmarks && !hasLandmarks_ && landmarkPrice_ <= 0) {
    measureLandmarks();
  }
  search_.findPath(start, goal, options.mayUseLandmarks && hasLandmarks_, points);
  lastExpanded_ = search_.expandedCount();
  landmarkPrice_ -= lastExpanded_;
  if (isReachable && goal.point != to && hasClearLine(goal.point, to)) {
    points.push_back(to);
    dropIfNeedless(points, points.size() - 2);
  }
  if (start.point != from) {
    dropIfNeedless(points, 1);
  }
  return isReachable ? PathStatus::Found : PathStatus::Partial;
}

void FlySpace::listRooms(FlyRect view, std::vector<FlyRect>& out) {
  repair();
  for (std::size_t i = stripAt(view.left); i <= stripAt(view.right); ++i) {
    for (const FlyRoom& room : strips_[i].rooms()) {
      if (room.left <= view.right && room.right >= view.left && room.top <= view.bottom && room.bottom >= view.top) {
        out.push_back({room.left, room.right, std::max(room.top, view.top), room.bottom});
      }
    }
  }
}

}  // namespace ledgenav
