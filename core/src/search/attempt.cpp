#include "search/attempt.hpp"

#include "bake/flight.hpp"

namespace ledgenav {
namespace {

constexpr double kRetraceStride = 0.1;
// A failed try is followed this far below both of its ends.
constexpr double kOvershoot = 2;

// The highest cell in the box's way, so that a wall is named by its top.
std::optional<CellCoord> blockerAt(const Terrain& terrain, const Mover& mover, Vec2 feet) {
  const Span xs = mover.boxAt(feet.x).grown(-kSkin);
  const double top = feet.y - mover.height;
  for (int row = floorToInt(top + kSkin); row < feet.y + kHazardLip; ++row) {
    for (int col = floorToInt(xs.lo()); col < xs.hi(); ++col) {
      const Band band{std::max<double>(top, row), std::min<double>(feet.y, row + 1), mover.profile.avoidHazards};
      if (terrain.at(col, row) != Cell{} && !isFree(terrain, band, xs & Span(col, col + 1))) {
        return CellCoord{col, row};
      }
    }
  }
  return std::nullopt;
}

}  // namespace

Attempt attemptLink(const Terrain& terrain, const Mover& mover, const Link& link, bool risesFirst) {
  Attempt attempt{{link.takeoff}, std::nullopt};
  Gravity::State vertical{link.takeoff.y, link.type == LinkType::Jump ? -mover.jumpSpeed : 0};
  const double lowestY = std::max(link.takeoff.y, link.landing.y) + kOvershoot;
  double x = link.takeoff.x;
  for (std::uint32_t step = 0; step < kMaxAirSteps && vertical.y < lowestY; ++step) {
    const double nextX = Span::point(x).grown(risesFirst && vertical.vy < 0 ? 0 : mover.stride()).clamp(link.landing.x);
    const auto wall = blockerAt(terrain, mover, {nextX, vertical.y});
    x = wall ? x : nextX;
    attempt.cell = wall && !attempt.hitsHead && (vertical.vy <= 0 || !attempt.cell) ? wall : attempt.cell;
    const Gravity::State next = mover.gravity.step(vertical);
    const auto blocker = blockerAt(terrain, mover, {x, next.y});
    if (blocker && next.y > vertical.y) {
      break;
    }
    if (blocker && !attempt.hitsHead) {
      attempt.cell = blocker;
      attempt.hitsHead = true;
    }
    vertical = blocker ? Gravity::State{vertical.y, 0} : next;
    attempt.feet.push_back({x, vertical.y});
  }
  return attempt;
}

Attempt retraceLink(const Terrain& terrain, const Mover& mover, const std::vector<Vec2>& way) {
  Attempt attempt{{way.front()}, std::nullopt};
  for (std::size_t i = 1; i < way.size() && !attempt.cell; ++i) {
    const Vec2 delta = way[i] - way[i - 1];
    const int strides = ceilToInt((std::abs(delta.x) + std::abs(delta.y)) / kRetraceStride);
    for (int stride = 1; stride <= strides && !attempt.cell; ++stride) {
      attempt.feet.push_back(way[i - 1] + (delta * (static_cast<double>(stride) / strides)));
      attempt.cell = blockerAt(terrain, mover, attempt.feet.back());
    }
  }
  return attempt;
}

bool isWalledOff(const Terrain& terrain, CellCoord from, CellCoord to) {
  BitGrid seen = terrain.solids();
  std::vector<CellCoord> open{from};
  while (!open.empty()) {
    const CellCoord cell = open.back();
    open.pop_back();
    if (cell == to) {
      return false;
    }
    for (const CellCoord next : {CellCoord{cell.col - 1, cell.row},
                                 {cell.col + 1, cell.row},
                                 {cell.col, cell.row - 1},
                                 {cell.col, cell.row + 1}}) {
      if (next.row >= -1 && next.row < terrain.height() && !seen.test(next.col, next.row)) {
        seen.set(next.col, next.row, true);
        open.push_back(next);
      }
    }
  }
  return true;
}

}  // namespace ledgenav
