// A jump that passes through the place of another source could as well start there, rising straight until it is on the
// same arc. That leaves many sources few jumps of their own to try, or none. It holds only for a body that jumps once,
// chooses its apex and steers freely.
#pragma once

#include "bake/clearance_map.hpp"
#include "bake/run.hpp"

namespace ledgenav {

/// A source needs only the jumps that peak above this height: all if it is infinity, and none if it is minus infinity.
/// The cells that this depends on join `visited`.
[[nodiscard]] double heightCoveredForRun(const Terrain& terrain, const LinkSet& links, const Run& run,
                                         CellBox& visited);
/// A rung that needs no jumps does not need to let go either.
[[nodiscard]] double heightCoveredForRung(const ClearanceMap& clearance, const LinkSet& links, const Stand& rung,
                                          CellBox& visited);

}  // namespace ledgenav
