// A quick bound on where the jumps from one source can land, by flooding rows of cells as a jump would: up, and then
// down. On ladders, on hills and in corridors it mostly shows that no flight is worth sweeping.
#pragma once

#include "bake/arc.hpp"
#include "bake/joined_nodes.hpp"

namespace ledgenav {

struct Prospects {
  /// No jump gets its feet above this height.
  double highestY = -kInfinity;
  /// No node below this height needs a flight. It is minus infinity if none does.
  double lowestY = kInfinity;
  /// The cells that this depends on.
  CellBox footprint;
};

/// For a body that only jumps once, and no higher or further than on the highest of `arcs`.
[[nodiscard]] Prospects findProspects(const Terrain& terrain, const ClearanceMap& clearance, const LinkSet& links,
                                      const JoinedNodes& joined, const Run& source, ArcSet& arcs);

}  // namespace ledgenav
