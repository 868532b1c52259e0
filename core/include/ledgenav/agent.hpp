// What a behaviour, or a game, asks of anything that finds its own way. Positions are feet, in world space.
#pragma once

#include <cstdint>
#include <functional>
#include <optional>

#include "ledgenav/body.hpp"

namespace ledgenav {

using AgentId = Handle<struct AgentTag>;
using TargetId = Handle<struct TargetTag>;

enum class AgentStatus : std::uint8_t { Idle, Moving, Arrived, Unreachable, Failed };

/// Why the status is Unreachable or Failed.
enum class FailureReason : std::uint8_t {
  None,
  NoStart,
  NoGoal,
  NoPath,
  SearchLimit,
  LinkFailed,
  Stuck,
  FellOut,
  PlatformJammed,
  ControllerTimeout,
};

/// What a sprite should show.
enum class Animation : std::uint8_t { Idle, Run, Jump, Fall, Climb, Ride, Custom, Fly };

struct DestinationOptions {
  /// When the destination cannot be reached, go as near as possible. The status there is Unreachable.
  bool allowPartial = false;
  /// When the destination cannot be reached, any spot this near to it counts as arriving.
  double range = 0;
  /// Which way to face on arrival: 1 for right, -1 for left, 0 for either.
  int facing = 0;
  /// Many agents with this profile head for the same place, so one search from there should serve them all.
  bool sharesSearch = false;

  friend constexpr bool operator==(const DestinationOptions&, const DestinationOptions&) = default;
};

/// A ring around a point, by straight-line distance.
struct DistanceBand {
  double min = 0;
  double max = 0;
};

using SpotFilter = std::function<bool(Vec2 spot)>;

/// Ground agents and flyers implement this, and so can a game's own agent, for the enemy behaviours to drive.
class Agent {
 public:
  Agent() = default;
  Agent(const Agent&) = delete;
  Agent& operator=(const Agent&) = delete;
  virtual ~Agent() = default;

  [[nodiscard]] virtual Vec2 position() const = 0;
  [[nodiscard]] virtual Vec2 velocity() const = 0;
  /// The body's width and height.
  [[nodiscard]] virtual Vec2 size() const = 0;
  [[nodiscard]] virtual bool isGrounded() const = 0;
  [[nodiscard]] virtual AgentStatus status() const = 0;

  /// False if the destination cannot be reached. Cheap to call on every step; a jump in progress is finished first.
  bool setDestination(Vec2 destination) { return setDestination(destination, {}); }
  virtual bool setDestination(Vec2 destination, const DestinationOptions& options) = 0;
  [[nodiscard]] virtual bool canReach(Vec2 destination) = 0;
  /// Drops the destination. A jump in progress is finished first.
  virtual void stop() = 0;

  /// Stops steering for a time, which may be infinite. The destination is kept.
  virtual void suspend(double seconds) = 0;
  virtual void resume() = 0;
  [[nodiscard]] virtual bool isSuspended() const = 0;
  /// Sets the velocity, and suspends.
  virtual void applyKnockback(Vec2 /*velocity*/, double seconds) { suspend(seconds); }

  /// One jump from here to the ground at `target`. False, with nothing changed, if there is none.
  virtual bool jumpTo(Vec2 /*target*/) { return false; }
  /// The spot within the band that is cheapest to reach, of those from which one jump lands on the target.
  [[nodiscard]] virtual std::optional<Vec2> findJumpSpot(Vec2 /*target*/, DistanceBand /*band*/) { return {}; }
  /// The spot within the band that is cheapest to reach, of those that `accept` takes. An empty filter takes any.
  [[nodiscard]] virtual std::optional<Vec2> findStandingSpot(Vec2 /*around*/, DistanceBand /*band*/,
                                                             const SpotFilter& /*accept*/) {
    return {};
  }

  /// The calls below are for flyers.
  [[nodiscard]] virtual bool canFly() const { return false; }
  /// Flies straight at `target`, with no pathfinding.
  virtual bool dash(Vec2 /*target*/, double /*speed*/) { return false; }
  [[nodiscard]] virtual bool isDashing() const { return false; }
  /// Whether the body can fly straight between two positions.
  [[nodiscard]] virtual bool hasClearLine(Vec2 /*from*/, Vec2 /*to*/) { return false; }
};

}  // namespace ledgenav
