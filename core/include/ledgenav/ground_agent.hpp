// An agent that walks, jumps, falls, climbs and rides. Everything is in world space.
#pragma once

#include <optional>
#include <string_view>

#include "ledgenav/movement.hpp"
#include "ledgenav/path.hpp"
#include "ledgenav/world_agent.hpp"

namespace ledgenav {

struct AgentSettings {
  std::int32_t maxRetries = 3;
  Measure stopDistance = cells(0.01);
  double speedScale = 1;
  double stuckTime = 1;
  bool avoidance = false;
  Measure avoidanceGap = cells(0.1);
  double positionSmoothing = 0;
  double rotationSmoothing = 0;
  double controllerTimeout = 5;
  Measure positionTolerance = cells(0.05);
  double facingTolerance = 10;
  bool allowStrafing = false;
  bool usesButtons = false;

  static FieldTable fields();
};

/// The buttons of a player. Hold them as a person would: a jump starts when `jump` goes down, and is cut when it goes
/// up.
struct PlayerInput {
  /// From -1, left at full speed, to 1.
  double run = 0;
  /// From -1, down a ladder, to 1.
  double climb = 0;
  bool jump = false;
  bool drop = false;
  bool dash = false;
};

class GroundAgent : public virtual WorldAgent {
 public:
  [[nodiscard]] virtual ProfileId profile() const = 0;
  virtual void setProfile(ProfileId profile) = 0;
  [[nodiscard]] virtual const AgentSettings& settings() const = 0;
  virtual void setSettings(const AgentSettings& settings) = 0;

  /// Neither on the ground nor on a ladder.
  [[nodiscard]] virtual bool isAirborne() const = 0;
  [[nodiscard]] virtual bool isClimbing() const = 0;
  /// On a moving platform between its stops.
  [[nodiscard]] virtual bool isRiding() const = 0;
  [[nodiscard]] virtual PlatformId standingOn() const = 0;

  [[nodiscard]] virtual std::optional<Vec2> destination() const = 0;
  /// Fills `path` and returns the index in it of the link being followed, which is its link count at the end.
  /// Gives nothing if there is no path, or if the graph has lost one of its links.
  virtual std::optional<std::size_t> path(Path& path) = 0;
  [[nodiscard]] virtual std::optional<Link> currentLink() = 0;
  [[nodiscard]] virtual MovementState movementState() = 0;

  /// Drops the destination and moves by these buttons, until `stop` or the next destination.
  virtual void setInput(const PlayerInput& input) = 0;

  /// Hands the agent to a controller, which must outlive it or be replaced; null returns it to the built-in body.
  /// Keep the agent informed with `report`.
  virtual void attachController(MovementController* controller) = 0;
  /// With BodyKind::Controller and no controller object: read the request after each MovementRequested event, and say
  /// beforehand which animations cannot be played.
  [[nodiscard]] virtual MovementRequest movementRequest() const = 0;
  virtual void setAnimationSupported(std::string_view name, bool isSupported) = 0;
  /// Each is ignored unless such a request is open. `animationEnded` also ends a custom link that the game plays
  /// itself.
  virtual void exactGoToEnded() = 0;
  virtual void animationEnded() = 0;
  /// What requests look at; with nothing, they look ahead.
  virtual void setLookTarget(std::optional<Vec2> target) = 0;
};

}  // namespace ledgenav
