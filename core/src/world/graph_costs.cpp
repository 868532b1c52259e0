// The changes to a graph's costs that need no rebake: zones and area costs.
#include <algorithm>

#include "world/graph_state.hpp"

namespace ledgenav {
namespace {

constexpr double kDearestZone = 1e6;

bool forbidsNoMoreThan(const MovementProfile& a, const MovementProfile& b) {
  return std::ranges::all_of(a.areaCosts, [&](const AreaCost& cost) {
    const auto other = std::ranges::find(b.areaCosts, cost.area, &AreaCost::area);
    return cost.factor != kInfinity || (other != b.areaCosts.end() && other->factor == kInfinity);
  });
}

bool hasSameLinks(const MovementProfile& a, const MovementProfile& b) {
  return std::ranges::all_of(MovementProfile::fields(),
                             [&](const Field& field) { return isSameField(field, &a, &b); }) &&
         a.linkPenalties == b.linkPenalties && a.animations == b.animations && forbidsNoMoreThan(a, b) &&
         forbidsNoMoreThan(b, a);
}

}  // namespace

GridZone GraphState::toGrid(const Zone& zone) const {
  requireFinite(zone.corner, "a zone's corner");
  requireFinite(zone.size, "a zone's size");
  if (zone.size.x <= 0 || zone.size.y <= 0) {
    fail(ErrorCode::InvalidArgument, "a zone's width and height must be above zero, got %g and %g", zone.size.x,
         zone.size.y);
  }
  if (!(zone.cost >= 1) || (zone.cost > kDearestZone && zone.cost != kInfinity)) {
    fail(ErrorCode::InvalidArgument, "a zone's cost must be from 1 to %g, or Infinity, got %g", kDearestZone,
         zone.cost);
  }
  const Vec2 a = frame_.toGrid(zone.corner);
  const Vec2 b = frame_.toGrid(zone.corner + zone.size);
  return {Span::point(a.x) | Span::point(b.x), Span::point(a.y) | Span::point(b.y), zone.cost};
}

std::vector<GridZone> GraphState::activeZones() const {
  std::vector<GridZone> zones;
  for (const ZoneId id : zones_.ids()) {
    if (zones_.get(id).factor > 1) {
      zones.push_back(zones_.get(id));
    }
  }
  return zones;
}

void GraphState::applyZones(CellBox before, CellBox after) {
  // A zone that moves a little touches the same links before and after.
  const std::size_t count = before.overlaps(after) ? 1 : 2;
  if (count == 1) {
    before.include(after);
  }
  const std::vector<GridZone> zones = activeZones();
  const std::array changed{before, after};
  for (const Baked& baked : baked_) {
    baked.navigator->setZones(zones, std::span(changed).first(count));
  }
  ++revision_;
}

ZoneId GraphState::addZone(const Zone& zone) {
  const GridZone added = toGrid(zone);
  const ZoneId id = zones_.add(std::make_unique<GridZone>(added));
  applyZones(added.cells(), added.cells());
  return id;
}

void GraphState::setZone(ZoneId id, const Zone& zone) {
  GridZone& known = zones_.get(id);
  const CellBox before = known.cells();
  known = toGrid(zone);
  applyZones(before, known.cells());
}

void GraphState::removeZone(ZoneId id) {
  const CellBox cells = zones_.get(id).cells();
  zones_.remove(id);
  applyZones(cells, cells);
}

void GraphState::adaptToProfile(ProfileId profile, const MovementProfile& next) {
  const auto baked = std::ranges::find(baked_, profile, &Baked::profile);
  if (baked != baked_.end() && isCurrent(*baked) && hasSameLinks(context_.profiles.get(profile).profile, next)) {
    baked->navigator->setAreaCosts(terrain_, next.areaCosts);
    ++baked->profileVersion;
    ++revision_;
  }
}

}  // namespace ledgenav
