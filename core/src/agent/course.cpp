#include "agent/course.hpp"

#include <algorithm>

#include "agent/stage.hpp"
#include "motion/sweep.hpp"

namespace ledgenav {

double durationOf(const CustomLinkSettings& settings, const Mover& mover, const Frame& frame, Vec2 delta) {
  if (!std::isnan(settings.duration)) {
    return settings.duration;
  }
  const double columns = lengthOf(frame.vectorToWorld(delta)) / frame.scale.x;
  return settings.traversal == Traversal::Teleport ? 0 : columns / mover.runSpeed;
}

Course::Course(Stage& stage, GraphId graph, ProfileId profile, Mover mover)
    : mover_(std::move(mover)),
      stage_(&stage),
      terrain_(&stage.world().graph(graph).terrain()),
      graph_(graph),
      profile_(profile) {
  refresh();
}

Navigator& Course::navigator() {
  return navigator_ != nullptr && !hasProfileChanged_ ? *navigator_ : stage_->host().navigator(graph_, profile_);
}

const Service* Course::serviceOf(std::uint32_t slot) const {
  const auto found = std::ranges::find(services_, slot, &Service::slot);
  return found == services_.end() ? nullptr : &*found;
}

NodeId Course::nodeUnder(Vec2 feet, bool isHanging) const {
  const LinkSet& set = links();
  const int col = floorToInt(feet.x);
  const int row = floorToInt(feet.y - (isHanging ? 0.5 : 0.05));
  const NodeId own = set.usableAt(col, row);
  if (own != kNoNode &&
      (isHanging || (set.stand(own).is(Stand::kFlat) && std::abs(set.stand(own).position().y - feet.y) < 0.05))) {
    return own;
  }
  // On a lip or a slope the centre is over another cell than the one that holds the box.
  NodeId best = kNoNode;
  double least = 1.5 + (2 * mover_.halfWidth) + (terrain_->mayHaveShapes() ? std::min(mover_.maxSteepness, 4.0) : 0);
  const int cols = ceilToInt(mover_.halfWidth);
  const int rows = 1 + floorToInt(mover_.halfWidth * std::min(mover_.maxSteepness, 4.0));
  set.nodes().forEachIn({col - cols, row - 1, col + cols, row + rows}, [&](CellCoord cell) {
    const NodeId node = set.idOf(cell);
    const Stand& stand = set.stand(node);
    const Vec2 away = stand.position() - feet;
    const double distance = std::abs(away.x) + ((stand.is(Stand::kFlat) ? 4 : 2) * std::abs(away.y));
    if (stand.is(Stand::kUsable | Stand::kGround) && distance < least &&
        isLineClear(*terrain_, feet - Vec2{0, mover_.height / 2}, stand.position() - Vec2{0, mover_.height / 2})) {
      least = distance;
      best = node;
    }
  });
  return best != kNoNode ? best : navigator_->startNode(*terrain_, feet);
}

Vec2 Course::spotOn(NodeId node, double x) const {
  const Stand& stand = links().stand(node);
  const Vec2 middle = stand.position();
  const Surface surface = surfaceAt(*terrain_, stand.cell());
  const Span own = Span(surface.left, surface.right) | Span::point(middle.x);
  if (stand.is(Stand::kFlat)) {
    return {(own & stand.range()).clamp(x), middle.y};
  }
  const NodeId beside = surface.isSlope && mover_.stepHeight == 0 ? stand.neighbour(x < middle.x ? -1 : 1) : kNoNode;
  if (beside == kNoNode) {
    return middle;
  }
  return {(own & (Span::point(middle.x) | Span::point(links().stand(beside).position().x))).clamp(x), middle.y};
}

Vec2 Course::closestOn(NodeId node, double x) const {
  const Stand& stand = links().stand(node);
  const Vec2 middle = stand.position();
  const NodeId beside = stand.neighbour(x < middle.x ? -1 : 1);
  if (!stand.is(Stand::kGround) || beside == kNoNode) {
    return spotOn(node, x);
  }
  const Vec2 other = links().stand(beside).position();
  x = (Span::point(middle.x) | Span::point(other.x)).clamp(x);
  const auto support =
      highestSupport(*terrain_, mover_.boxAt(x), Span::point(middle.y) | Span::point(other.y), -kInfinity);
  return {x, support ? support->y : middle.y};
}

PathStatus Course::findRoute(NodeId start, NodeId goal, Route& route, RouteOptions options) {
  options.maxNodes = stage_->world().graph(graph_).maxSearchNodes();
  return navigator_->findRoute(start, goal, route, options);
}

bool Course::onLinked(Navigator& navigator) {
  const bool isNew = &navigator != navigator_;
  navigator_ = &navigator;
  if (isNew) {
    mover_ = navigator.mover();
    services_.clear();
  }
  refresh();
  return isNew && std::exchange(hasProfileChanged_, false);
}

void Course::onEdited(CellBox cells) {
  for (Service& service : services_) {
    service.isStale = service.isStale || service.reach.overlaps(cells);
  }
}

void Course::onProfileChanged(Mover mover) {
  if (navigator_ == nullptr) {
    mover_ = std::move(mover);
  }
  hasProfileChanged_ = navigator_ != nullptr;
}

void Course::refresh(PlatformId changed) {
  platforms_.clear();
  for (const PlatformId id : stage_->platforms().ids()) {
    if (Platform& platform = stage_->platforms().get(id); platform.graph() == graph_) {
      platforms_.push_back(&platform);
    }
  }
  std::erase_if(services_, [&](const Service& service) {
    return service.platform == changed || stage_->platforms().find(service.platform) == nullptr;
  });
  if (navigator_ != nullptr) {
    setExtraLinks();
  }
}

void Course::setExtraLinks() {
  std::vector<ExtraLink> extras;
  for (const Platform* platform : mover_.profile.canRide ? platforms() : std::span<Platform* const>()) {
    auto service = std::ranges::find(services_, platform->id, &Service::platform);
    if (service == services_.end()) {
      service = services_.emplace(service);
    }
    if (service->isStale) {
      *service = surveyPlatform(*terrain_, links(), *platform);
      service->isStale = navigator_->needsRepair();
    }
    service->addRides(links(), *platform, extras);
  }
  addCustomLinks(extras);
  if (!extras.empty() || !links().extraLinks().empty()) {
    navigator_->setExtraLinks(extras);
  }
}

void Course::addCustomLinks(std::vector<ExtraLink>& extras) const {
  const Frame& frame = stage_->world().graph(graph_).frame();
  const std::vector<std::string>& animations = mover_.profile.animations;
  for (const CustomLinkId id : stage_->customLinks().ids()) {
    const CustomLink& link = stage_->customLinks().get(id);
    if (link.graph != graph_ || !link.settings.isEnabled ||
        (!link.animation.empty() && std::ranges::find(animations, link.animation) == animations.end())) {
      continue;
    }
    const Vec2 from = frame.toGrid(link.from);
    const Vec2 to = frame.toGrid(link.to);
    // An end that has no room for this body must not turn into some far node that has.
    const auto nodeAt = [&](Vec2 end) {
      const NodeId node = navigator_->goalNode(*terrain_, end);
      const Vec2 away = node == kNoNode ? Vec2{kInfinity, 0} : links().stand(node).position() - end;
      return std::abs(away.x) <= 1.5 + mover_.halfWidth && away.y >= -2 && away.y <= kSnapDrop + 1 ? node : kNoNode;
    };
    const NodeId start = nodeAt(from);
    const NodeId end = nodeAt(to);
    if (start == kNoNode || end == kNoNode || start == end) {
      continue;
    }
    const Vec2 takeoff = spotOn(start, from.x);
    const Vec2 landing = spotOn(end, to.x);
    const double seconds = std::isnan(link.settings.cost) ? durationOf(link.settings, mover_, frame, landing - takeoff)
                                                          : link.settings.cost;
    extras.push_back({start, end, LinkType::Custom, seconds, takeoff, landing, id.bits});
    if (link.settings.isBidirectional) {
      extras.push_back({end, start, LinkType::Custom, seconds, landing, takeoff, id.bits});
    }
  }
}

}  // namespace ledgenav
