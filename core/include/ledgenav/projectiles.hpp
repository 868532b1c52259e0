// Balls that fly by the motion model until they hit the terrain or a target, or expire. Everything is in world space.
#pragma once

#include <span>
#include <string>
#include <vector>

#include "ledgenav/agent.hpp"
#include "ledgenav/settings.hpp"

namespace ledgenav {

using ProjectileId = Handle<struct ProjectileTag>;

struct ProjectileSettings {
  Measure radius = cells(0.15);
  Measure gravity = cells(0);
  double lifetime = 4;
  bool hitsTerrain = true;
  bool passThroughOneWay = true;
  bool rotateToVelocity = true;

  static FieldTable fields();
};

struct ProjectileLaunch {
  /// The centre.
  Vec2 position;
  Vec2 velocity;
  ProjectileSettings settings;
  /// Null means the graph at the position.
  GraphId graph;
  /// What it was fired at, for the game's information: it hits whichever target is in its way.
  TargetId target;
  /// It never hits a target that is attached to this agent.
  AgentId owner;
  std::vector<TargetId> ignore;
  /// If not empty, only targets with one of these tags are hit.
  std::vector<std::string> hitTags;
};

enum class ImpactKind : std::uint8_t { Terrain, Target, Expired, Removed };

/// `position` and `velocity` are the current ones.
struct Projectile : ProjectileLaunch {
  Vec2 previousPosition;
  /// The way it points, at no particular length.
  Vec2 heading{1, 0};
  std::uint32_t stepsLeft = 0;
};

/// A world's projectiles. Each ends with exactly one Impact event, and its handle is stale from then on.
class Projectiles {
 public:
  virtual ProjectileId launch(const ProjectileLaunch& launch) = 0;
  virtual void remove(ProjectileId id) = 0;
  [[nodiscard]] virtual const Projectile& get(ProjectileId id) const = 0;
  /// Null once it has ended.
  [[nodiscard]] virtual const Projectile* find(ProjectileId id) const = 0;
  /// Oldest first.
  [[nodiscard]] virtual std::span<const ProjectileId> ids() const = 0;

 protected:
  ~Projectiles() = default;
};

}  // namespace ledgenav
