// A level stretch of floor: the unit from which, and to which, flights are planned.
#pragma once

#include <algorithm>

#include "bake/link_set.hpp"

namespace ledgenav {

/// Nodes side by side in one row and one chunk, among which the body moves without changing height.
struct Run {
  /// Where it can take off and land.
  Span xs;
  std::span<const NodeId> nodes;
  double y = 0;

  /// The run of the node that `id` points at, which must come from `LinkSet::idsFrom`. A node that is not flat is a run
  /// by itself.
  [[nodiscard]] static Run around(const LinkSet& links, const NodeId* id) {
    const Stand& stand = links.stand(*id);
    const std::span nodes(id - stand.runLeft, id + stand.runRight + 1);
    return {
        {links.stand(nodes.front()).range().lo(), links.stand(nodes.back()).range().hi()}, nodes, stand.position().y};
  }

  [[nodiscard]] NodeId end(int direction) const { return direction < 0 ? nodes.front() : nodes.back(); }
  [[nodiscard]] NodeId nearestNode(const LinkSet& links, double x) const {
    const int last = static_cast<int>(nodes.size()) - 1;
    return nodes[static_cast<std::size_t>(std::clamp(floorToInt(x) - links.stand(nodes.front()).col, 0, last))];
  }

  /// `xs`, and the level floor that goes on from it for up to `distance`. The stands that it reads join `visited`.
  [[nodiscard]] Span floor(const LinkSet& links, double distance, CellBox& visited) const {
    Span all = xs;
    for (const int direction : {-1, 1}) {
      for (const Stand* at = &links.stand(end(direction));
           at->is(Stand::kFlat) && at->neighbour(direction) != kNoNode;) {
        const Stand& next = links.stand(at->neighbour(direction));
        visited.include(next.box());
        if (!next.is(Stand::kFlat) || next.position().y != y || (next.range() & at->range()).isEmpty() ||
            (next.range() & xs.grown(distance)).isEmpty()) {
          break;
        }
        all = all | next.range();
        at = &next;
      }
    }
    return all;
  }
};

}  // namespace ledgenav
