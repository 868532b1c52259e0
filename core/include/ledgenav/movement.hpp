// Where a ground agent is on its path, and what it asks of a game's own controller. All is in world space.
#pragma once

#include <cstdint>
#include <string>
#include <string_view>

#include "ledgenav/agent.hpp"

namespace ledgenav {

/// A part is a stretch of walking between other links.
struct MovementState {
  static constexpr std::uint8_t kReachedDestination = 1U << 0U;
  static constexpr std::uint8_t kReachedDestinationAndFacing = 1U << 1U;
  static constexpr std::uint8_t kReachedEndOfPath = 1U << 2U;
  static constexpr std::uint8_t kReachedEndOfPathAndFacing = 1U << 3U;
  static constexpr std::uint8_t kReachedEndOfPart = 1U << 4U;
  static constexpr std::uint8_t kTraversingLastPart = 1U << 5U;

  /// What the follower carries from step to step.
  struct Steering {
    /// The point that it steers for.
    Vec2 goal;
    /// The velocity that it last asked for.
    Vec2 velocity;
    /// For how long it has got no nearer.
    double stalledTime = 0;
    /// Links that have failed in a row.
    int retries = 0;
  };

  Vec2 closestOnGraph;
  /// Where the path next turns, leaves the ground or ends.
  Vec2 nextCorner;
  Vec2 endOfPath;
  double remainingDistanceToEndOfPart = 0;
  std::uint8_t flags = 0;
  /// The agent has a path, and the node that it is on can be used. If not, the two indices are -1.
  bool isOnValidNode = false;
  /// In `World::graphs`.
  int graphIndex = -1;
  /// Nodes that can all reach each other share a region. The numbers change when the links do.
  int regionIndex = -1;
  /// Counts the paths that the agent has had.
  std::uint32_t pathVersion = 0;
  /// The path no longer leads to the destination, and a new one is due.
  bool isPathStale = false;
  Steering steering;
  /// To add when drawing; none of them affects movement. Rotations are radians, positive from +x towards +y.
  Vec2 positionOffset;
  double avoidanceRotation = 0;
  double slopeRotation = 0;

  [[nodiscard]] bool has(std::uint8_t flag) const { return (flags & flag) != 0; }
};

struct MovementRequest {
  enum class Mode : std::uint8_t {
    None,
    /// Move towards `goal`. The agent sees for itself when that is done.
    GoTo,
    /// Stop on `goal` within the tolerances, then call `exactGoToEnded`.
    ExactGoTo,
    /// Play `animation` from `start` to `goal`, then call `animationEnded`.
    Animation,
  };

  Mode mode = Mode::None;
  Vec2 goal;
  double speed = 0;
  /// The points to turn the head and the body towards.
  Vec2 lookTarget;
  Vec2 bodyTarget;
  bool allowStrafing = false;
  double positionTolerance = 0;
  /// In degrees.
  double facingTolerance = 0;
  /// "jump", "fall", "dropThrough", "climb", or the animation of a custom link ("custom" if it has none).
  std::string animation;
  Vec2 start;
  /// How long the plan expects the animation to take.
  double duration = 0;
};

/// A game's character controller. The first two are called during `World::step`, and may answer but not change the
/// world.
class MovementController {
 public:
  MovementController() = default;
  MovementController(const MovementController&) = default;
  MovementController& operator=(const MovementController&) = default;
  virtual ~MovementController() = default;

  /// Replaces the request before it.
  virtual void setMovementRequest(const MovementRequest& request) = 0;
  /// Stay put.
  virtual void clearMovementRequest() = 0;
  /// Links that need an unsupported animation are not planned. It is asked about "ride" too.
  [[nodiscard]] virtual bool isAnimationSupported(std::string_view name) const = 0;
};

}  // namespace ledgenav
