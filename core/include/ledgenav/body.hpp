// An agent decides and a body moves. These two structs are all that passes between them, once a step.
#pragma once

#include <cstdint>

#include "ledgenav/types.hpp"

namespace ledgenav {

using PlatformId = Handle<struct PlatformTag>;

/// What a body reports before a physics step.
struct BodyState {
  /// The feet.
  Vec2 position;
  Vec2 velocity;
  /// Touches a floor. The contact may be a step stale.
  bool isGrounded = false;
  /// Whether the body moves with the platform under it by itself. If not, the agent adds the platform's velocity.
  bool isCarried = true;
};

/// The buttons of a game's player controller that are down.
struct Buttons {
  bool left = false;
  bool right = false;
  bool up = false;
  /// Climbs down, drops through a one-way floor and, together with `jump`, lets go of a ladder.
  bool down = false;
  bool jump = false;
  bool dash = false;
};

/// What a body is to do during one physics step.
struct BodyCommand {
  Vec2 velocity;
  /// Which parts of `velocity` to set. The body keeps its own for the others, so gravity and knockback go on.
  bool setsVx = false;
  bool setsVy = false;
  /// Gravity is off: on a ladder, in flight, on a custom link.
  bool isWeightless = false;
  /// Pass through one-way floors and the tops of ladders whose surface is at `dropLevel` or above it.
  bool dropsThrough = false;
  double dropLevel = 0;
  /// For an agent with `usesButtons`, these stand in for all of the above.
  Buttons buttons{};
};

/// A body that the game's own physics moves, in world space. Each `World::step` reads it and then gives it a command,
/// so step the world just before the physics.
class Body {
 public:
  Body() = default;
  Body(const Body&) = default;
  Body& operator=(const Body&) = default;
  virtual ~Body() = default;

  [[nodiscard]] virtual BodyState read() const = 0;
  virtual void apply(const BodyCommand& command) = 0;
};

/// Who moves an agent.
enum class BodyKind : std::uint8_t {
  /// The library's own box against the tiles.
  BuiltIn,
  /// The game's physics, through a Body or through `WorldAgent::report` and `command`.
  External,
  /// The game's character controller, which is told where to go by movement requests.
  Controller,
};

}  // namespace ledgenav
