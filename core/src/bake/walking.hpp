// Where walking from a node leads, and which nodes a ladder joins.
#pragma once

#include "bake/clearance_map.hpp"
#include "bake/link_set.hpp"

namespace ledgenav {

struct WalkEnd {
  /// The next node, if the walk comes to one.
  NodeId node = kNoNode;
  /// Else, whether it runs off an edge, and where that edge is. The height is that of the feet as they leave it.
  bool isLip = false;
  Vec2 lip;
};

class Walks {
 public:
  Walks(const Terrain& terrain, const ClearanceMap& clearance, const LinkSet& links);

  /// `direction` is -1 or 1. It needs the stands of the nodes around, but not their walks.
  [[nodiscard]] WalkEnd from(const Stand& stand, int direction);
  /// Stand::climbs for a usable stand. It needs as much as `from` does.
  [[nodiscard]] unsigned climbsFrom(const Stand& stand) const;

  /// The work done so far, in the units of Budget.
  [[nodiscard]] int work() const { return strides_ / 12; }
  /// Where the walks since the last call have led. Their results depend on the terrain and the stands within
  /// `walkingReach` of it.
  [[nodiscard]] CellBox takeVisited() { return std::exchange(visited_, {}); }

 private:
  struct Walker {
    Vec2 feet;
    int direction = 1;
    /// The x at which the floor under the box ends.
    double edge = 0;
  };

  [[nodiscard]] bool canClimb(const Stand& stand, CellCoord step) const;
  [[nodiscard]] NodeId overPlainHill(const Stand& stand, int direction);
  [[nodiscard]] bool isNearShapes(Vec2 feet) const;
  [[nodiscard]] std::optional<WalkEnd> onWholeCells(const Stand& stand, int direction) const;
  [[nodiscard]] double strideOf(const Walker& walker) const;
  [[nodiscard]] bool isForbidden(const Support& support, double x) const;
  [[nodiscard]] GroundStep::Outcome advance(Walker& walker, double toX);
  [[nodiscard]] NodeId arriveInColumn(const Walker& walker, int col);

  const Terrain& terrain_;
  const ClearanceMap& clearance_;
  const LinkSet& links_;
  const Mover& mover_;
  bool forbidsAreas_;
  bool isNarrowAndLow_;
  CellBox visited_;
  int strides_ = 0;
};

[[nodiscard]] CellBox walkingReach(const Mover& mover, CellBox cells);

}  // namespace ledgenav
