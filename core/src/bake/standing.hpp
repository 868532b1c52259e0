// Where, if anywhere, a body stands on a node.
#pragma once

#include "bake/clearance_map.hpp"
#include "bake/link_set.hpp"

namespace ledgenav {

/// The least overlap of box and floor at a take-off or landing.
[[nodiscard]] inline double gripOf(const Mover& mover) {
  return std::min(std::max(mover.margin.x, 0.02), mover.halfWidth);
}

/// How far above a node's surface the box can rest on a slope.
[[nodiscard]] inline double slopeLiftOf(const Mover& mover) {
  return std::min(mover.halfWidth * mover.maxSteepness, 64.0);
}

/// Everything of the Stand but its walks and its run. It reads the terrain within `standingReach` of the cell.
[[nodiscard]] Stand findStand(const Terrain& terrain, const ClearanceMap& clearance, const Mover& mover,
                              CellCoord cell);

/// Where the box rests with only a little of it on a sloped stand's shape, at the end where walking runs off it.
/// There is none unless its height is within `ys`.
[[nodiscard]] std::optional<Vec2> tipOf(const Terrain& terrain, const Mover& mover, const Stand& stand, int direction,
                                        Span ys = {-kInfinity, kInfinity});

/// The cells that `findStand` can read for nodes in `cells`.
[[nodiscard]] CellBox standingReach(const Mover& mover, CellBox cells);

}  // namespace ledgenav
