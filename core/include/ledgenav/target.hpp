// A box that enemies pursue and projectiles hit: a player, a decoy, an escort. Everything is in world space.
#pragma once

#include <string>

#include "ledgenav/agent.hpp"

namespace ledgenav {

struct Target {
  /// The feet.
  Vec2 position;
  /// Width and height.
  Vec2 size;
  /// The body's own if the target is attached to an agent, else measured from how `position` changes between steps.
  Vec2 velocity;
  /// Enemies without a target look for the oldest one tagged "player".
  std::string tag = "player";
  /// If not null, the target is wherever this agent is.
  AgentId agent;
};

}  // namespace ledgenav
