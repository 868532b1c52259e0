#include "bake/prospects.hpp"

#include <bit>

namespace ledgenav {
namespace {

// A flood that gets further down than this has most likely found a way off the floor.
constexpr int kDeepestFlood = 24;
constexpr std::uint64_t kWindowSides = 1U | (std::uint64_t{1} << (BitGrid::kWindowCols - 1));

// All of `open` that is joined to a seed along the row. A carry runs rightwards; leftwards takes doubling steps.
std::uint64_t spreadAlong(std::uint64_t seeds, std::uint64_t open) {
  seeds &= open;
  seeds |= ((open + seeds) ^ open) & open;
  for (unsigned step = 1; step < 64; step *= 2) {
    seeds |= (seeds >> step) & open;
    open &= open >> step;
  }
  return seeds;
}

}  // namespace

// The flood follows the cell that the middle of the feet is in. Shaped cells count as open.
Prospects findProspects(const Terrain& terrain, const ClearanceMap& clearance, const LinkSet& links,
                        const JoinedNodes& joined, const Run& source, ArcSet& arcs) {
  const int col = joined.col();
  const int nodeRow = links.stand(source.nodes.front()).row;
  const int baseRow = floorToInt(source.y);
  const int startRow = ceilToInt(source.y - kSkin) - 1;
  const int apexRow = baseRow + floorToInt(arcs.jumps.back().apexY());
  const int side = ceilToInt(links.mover().halfWidth);
  if (apexRow < nodeRow - JoinedNodes::kRowsAbove) {
    return {};
  }
  const auto within = [&](double distance) {
    return joined.maskOf(floorToInt(source.xs.lo() - distance), floorToInt(source.xs.hi() + distance));
  };

  std::array<std::uint64_t, JoinedNodes::kRowsAbove + 2> risen;
  std::uint64_t reach = within(0);
  const std::uint64_t byApex = within((arcs.jumps.back().apexStep() + 1) * links.mover().stride());
  int topRow = startRow + 1;
  while (topRow > apexRow && (reach = spreadAlong(reach, byApex & ~clearance.at(col, topRow - 1))) != 0) {
    risen[static_cast<std::size_t>(startRow - --topRow)] = reach;
  }

  Prospects prospects{static_cast<double>(topRow), -kInfinity, {}};
  std::uint64_t seen = 0;
  int row = topRow;
  for (reach = 0; row < terrain.height(); ++row) {
    const std::uint64_t fallen = row < 0 ? reach : reach & ~terrain.platforms().window(col, row);
    reach = spreadAlong(fallen | (row <= startRow ? risen[static_cast<std::size_t>(startRow - row)] : 0),
                        within(arcs.spreadDownTo(row + 1 - baseRow)) & ~clearance.at(col, row));
    if (reach == 0) {
      break;
    }
    std::uint64_t near = reach;
    for (int i = 0; i < side; ++i) {
      near |= (near << 1U) | (near >> 1U);
    }
    seen |= near;
    if (row > nodeRow + kDeepestFlood || (near & kWindowSides) != 0) {
      prospects = {};
      break;
    }
    if (row >= kSkyRow && (near & links.nodes().bits().window(col, row) & ~joined.window(row)) != 0) {
      prospects.lowestY = row + 1;
    }
  }
  prospects.footprint = {col + std::countr_zero(seen), topRow - clearance.bodyRows() - 1,
                         col + 63 - std::countl_zero(seen), row + 1};
  return prospects;
}

}  // namespace ledgenav
