// One flight at a time, on demand, in grid space: for validating a jump, leaping at a target or boarding a platform.
#pragma once

#include <optional>

#include "bake/arc.hpp"
#include "bake/link_set.hpp"

namespace ledgenav {

/// The lowest jump from rest on `takeoff` that comes down with its feet at `landingY`, as near the middle of
/// `landingXs` as it can, by the baker's rules. Neither end needs a floor in the terrain. Making the arcs
/// is most of the work, so calls in a row should share the cache.
[[nodiscard]] std::optional<FlightPlan> planJump(const Terrain& terrain, ArcCache& cache, Vec2 takeoff, Span landingXs,
                                                 double landingY);

/// The same between two nodes: from the middle of the first if that works, else from its end nearest the second.
[[nodiscard]] std::optional<FlightPlan> planJumpBetween(const Terrain& terrain, const Mover& mover, const Stand& from,
                                                        const Stand& to);

/// The lowest plain arc between two points, ignoring the terrain.
[[nodiscard]] std::optional<FlightPlan> solveArc(const Mover& mover, Vec2 takeoff, Vec2 landing);

/// The feet at take-off and after each step of an airborne link in grid space. The last point is the landing.
[[nodiscard]] std::vector<Vec2> traceFlight(const Mover& mover, const Link& link);

/// Whether an airborne link in grid space meets no solid, hazard or one-way floor before its landing.
[[nodiscard]] bool isFlightClear(const Terrain& terrain, const Mover& mover, const Link& link);

}  // namespace ledgenav
