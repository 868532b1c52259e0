// Doors and danger zones: rectangles that raise the cost of the links through them, with no rebake. In grid space.
#pragma once

#include <span>

#include "bake/adjacency.hpp"
#include "terrain/geometry.hpp"

namespace ledgenav {

class LinkSet;

struct GridZone {
  Span xs;
  Span ys;
  /// At least 1; infinite for a closed door.
  double factor = 1;

  [[nodiscard]] CellBox cells() const;
};

/// The largest factor among the zones that the body touches along the link, or 1.
[[nodiscard]] double zoneFactorOf(const LinkSet& links, std::span<const GridZone> zones, NodeId from, Edge edge);

}  // namespace ledgenav
