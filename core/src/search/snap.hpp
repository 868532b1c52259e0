// Finding the node that a position means, in grid space. Snapping never passes through solid ground.
#pragma once

#include <optional>

#include "bake/link_set.hpp"

namespace ledgenav {

/// How far, in cells, a position looks for a node, and how far a destination drops to the ground.
inline constexpr double kSnapRadius = 64;
inline constexpr double kSnapDrop = 5;

/// The nodes to choose from: all of a map's, or those that one profile can use.
class Snapper {
 public:
  Snapper(const Terrain& terrain, const NodeMap& nodes) : terrain_(&terrain), nodes_(&nodes) {}
  Snapper(const Terrain& terrain, const LinkSet& links) : terrain_(&terrain), nodes_(&links.nodes()), links_(&links) {}

  [[nodiscard]] std::optional<CellCoord> nearest(Vec2 feet, double radius = kSnapRadius) const;
  /// The first node straight below, if it is within `maxDrop` and usable, else the nearest.
  [[nodiscard]] std::optional<CellCoord> ground(Vec2 feet, double maxDrop = kSnapDrop) const;

 private:
  [[nodiscard]] std::optional<Vec2> positionOf(CellCoord cell) const;
  [[nodiscard]] std::optional<CellCoord> ownNode(Vec2 feet, double radius) const;
  [[nodiscard]] std::optional<Vec2> eyeOf(Vec2 feet) const;
  [[nodiscard]] bool sees(Vec2 eye, Vec2 position) const;

  const Terrain* terrain_;
  const NodeMap* nodes_;
  const LinkSet* links_ = nullptr;
};

}  // namespace ledgenav
