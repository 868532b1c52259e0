// What enemies know about a target's motion. It is worked out once a step, however many hunt it.
#pragma once

#include "ledgenav/graph.hpp"
#include "ledgenav/target.hpp"
#include "terrain/archive.hpp"

namespace ledgenav {

/// In world space.
struct Track {
  TargetId target;
  Vec2 position;
  /// Smoothed, so that a target that is moved on some steps only has a steady one.
  Vec2 velocity;
  /// Where it stands. In a jump: the ground that it left, or the same floor under it now.
  Vec2 footing;
  std::uint32_t airSteps = 0;
  /// In the air, but not for so long that it must be flying, swimming or falling far.
  bool isHopping = false;
  /// How many enemies were engaged with it in the last step, and are so far in this one.
  std::uint32_t hunters = 0;
  std::uint32_t huntersNow = 0;

  /// `graph` is the one that the target is in, or null.
  void update(TargetId id, const Target& now, const Graph* graph, double timeStep);
  void transfer(Archive& archive) { archive(target, position, velocity, footing, airSteps, isHopping, huntersNow); }
};

/// The surface within `reach` rows above or below the feet of a box, in world space.
[[nodiscard]] std::optional<Vec2> groundNear(const Graph& graph, Vec2 feet, double width, double reach);

}  // namespace ledgenav
