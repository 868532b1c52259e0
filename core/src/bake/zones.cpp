#include "bake/zones.hpp"

#include "bake/single_flight.hpp"

namespace ledgenav {
namespace {

// A door that closes on a body must not trap it, so the links that start inside are only dear.
constexpr double kEscapeFactor = 100;

bool touches(const Mover& mover, const GridZone& zone, Span xs, Span ys) {
  constexpr double kGraze = 0.001;
  return (xs.grown(mover.halfWidth) & zone.xs).length() > kGraze &&
         (ys.widenedBy({-mover.height, 0}) & zone.ys).length() > kGraze;
}

bool touches(const Mover& mover, const GridZone& zone, Vec2 a, Vec2 b) {
  return touches(mover, zone, Span::point(a.x) | Span::point(b.x), Span::point(a.y) | Span::point(b.y));
}

}  // namespace

CellBox GridZone::cells() const {
  const Span limits(-kMaxLevelSide, 2 * kMaxLevelSide);
  return {floorToInt(limits.clamp(xs.lo())), floorToInt(limits.clamp(ys.lo())), floorToInt(limits.clamp(xs.hi())),
          floorToInt(limits.clamp(ys.hi()))};
}

double zoneFactorOf(const LinkSet& links, std::span<const GridZone> zones, NodeId from, Edge edge) {
  const Mover& mover = links.mover();
  const Vec2 start = links.stand(from).position();
  const Vec2 end = links.stand(edge.node).position();
  const LinkType type = LinkSet::typeOf(edge);
  // No flight strays further from its ends than this.
  const double seconds = isAirborne(type) ? links.flightOf(edge).airSteps * mover.gravity.timeStep : 0;
  const double across =
      seconds * mover.runSpeed * std::max({1.0, mover.dashRun, mover.wallJumpRun}) + (2 * mover.halfWidth) + 1;
  const double upright = mover.gravity.acceleration * seconds * seconds / 2;
  std::vector<Vec2> way;
  double factor = 1;
  for (const GridZone& zone : zones) {
    if (zone.factor <= factor || !touches(mover, zone, (Span::point(start.x) | Span::point(end.x)).grown(across),
                                          (Span::point(start.y) | Span::point(end.y)).grown(upright))) {
      continue;
    }
    if (isAirborne(type) && way.empty()) {
      Link link;
      links.unpack(from, edge, link);
      way = traceFlight(mover, link);
      way.insert(way.begin(), start);
      way.push_back(end);
    }
    bool isCrossed =
        type >= LinkType::Ride ? touches(mover, zone, end, end) : way.empty() && touches(mover, zone, start, end);
    for (std::size_t i = 1; i < way.size() && !isCrossed; ++i) {
      isCrossed = touches(mover, zone, way[i - 1], way[i]);
    }
    if (isCrossed) {
      factor = std::max(factor,
                        zone.factor == kInfinity && touches(mover, zone, start, start) ? kEscapeFactor : zone.factor);
    }
  }
  return factor;
}

}  // namespace ledgenav
