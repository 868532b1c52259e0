// Enemies: a state machine that drives any Agent after a Target. Everything is in world space.
#pragma once

#include <memory>
#include <span>
#include <string>
#include <vector>

#include "ledgenav/enemy_settings.hpp"
#include "ledgenav/target.hpp"

namespace ledgenav {

using EnemyId = Handle<struct EnemyTag>;

/// Chase, Windup, Attack and Recover are the engaged states, in which the behaviour decides.
enum class EnemyState : std::uint8_t { Patrol, Alert, Chase, Windup, Attack, Recover, Return, Stunned };

struct Telegraph {
  /// The state's colour as 0xRRGGBB, and how much of it shows now, from 0 to 1.
  std::uint32_t color = 0;
  double strength = 0;
  /// The base colour with that much of the state's mixed in.
  std::uint32_t tint = 0;
};

struct SightLine {
  Vec2 from;
  /// The first of the target's head, centre and feet that is in sight, else its centre.
  Vec2 to;
  bool isClear = false;
};

class Enemy {
 public:
  [[nodiscard]] virtual EnemyId id() const = 0;
  [[nodiscard]] virtual EnemyType type() const = 0;
  [[nodiscard]] virtual Agent& agent() const = 0;
  [[nodiscard]] virtual AgentId agentId() const = 0;
  [[nodiscard]] virtual const AnyEnemySettings& settings() const = 0;
  /// They must be those of its type.
  virtual void setSettings(const AnyEnemySettings& settings) = 0;

  /// Null while it has none. It then looks for the one tagged "player" twice a second.
  [[nodiscard]] virtual TargetId targetId() const = 0;
  virtual void setTarget(TargetId target) = 0;
  /// Visited in order. With none, it guards the place where it was added.
  [[nodiscard]] virtual std::span<const Vec2> patrolPoints() const = 0;
  virtual void setPatrolPoints(std::span<const Vec2> points) = 0;
  /// The names of areas, such as smoke or bushes, that it cannot see through.
  [[nodiscard]] virtual std::span<const std::string> sightBlockingAreas() const = 0;
  virtual void setSightBlockingAreas(std::vector<std::string> areas) = 0;

  [[nodiscard]] virtual EnemyState state() const = 0;
  /// Seconds in this state.
  [[nodiscard]] virtual double stateTime() const = 0;
  /// 1 for right, -1 for left.
  [[nodiscard]] virtual int facing() const = 0;
  /// Suspends the agent. Afterwards it chases if the target is in range, and patrols if not.
  virtual void stun(double seconds) = 0;
  [[nodiscard]] virtual Telegraph telegraph() const = 0;
  /// Nothing while it has no target.
  [[nodiscard]] virtual std::optional<SightLine> sightLine() const = 0;
  /// The leap spot, hover point or firing spot that it has chosen, or what a custom behaviour has set.
  [[nodiscard]] virtual std::optional<Vec2> spot() const = 0;
  /// A flyer that waits for its target to leave cover.
  [[nodiscard]] virtual bool isWaiting() const = 0;

  /// The rest is for behaviours, and needs a target.
  [[nodiscard]] virtual const Target& target() const = 0;
  /// Where the target stands, or stood before the jump that it is in. Heading here keeps a path steady.
  [[nodiscard]] virtual Vec2 targetFooting() const = 0;
  [[nodiscard]] virtual double distanceToTarget() const = 0;
  /// True once per `repathInterval`, when the crowd's budget gives this enemy its turn. Ask on each step.
  [[nodiscard]] virtual bool isRepathDue() = 0;
  /// Heads for a point, or as far towards it as can be reached, and reports the outcome to `setTargetReachable`.
  virtual bool pursue(Vec2 point) = 0;
  /// While false, the time to giving up runs.
  virtual void setTargetReachable(bool isReachable) = 0;
  /// Moves between the engaged states.
  virtual void setState(EnemyState state) = 0;
  /// Whether this state has lasted that long, counted in whole steps.
  [[nodiscard]] virtual bool hasElapsed(double seconds) const = 0;
  virtual void setSpot(std::optional<Vec2> spot) = 0;
  virtual void faceTarget() = 0;
  /// Emits AttackHit.
  virtual void hitTarget() = 0;
  virtual void giveUp() = 0;

 protected:
  ~Enemy() = default;
};

/// The engaged states of a custom enemy. Detection, patrol, stuns and giving up are done for it. Its own members are
/// not part of a saved state.
class Behaviour {
 public:
  Behaviour() = default;
  Behaviour(const Behaviour&) = delete;
  Behaviour& operator=(const Behaviour&) = delete;
  virtual ~Behaviour() = default;

  /// Called once a step while the enemy is engaged, before its agent moves. It may remove enemies, its own too.
  virtual void update(Enemy& enemy) = 0;
};

/// Totals since the world began, but for `waiting`, which is how many enemies are in the queue to replan now.
struct CrowdStats {
  double replans = 0;
  double waiting = 0;
  /// The routes that crowds were given, and the searches and the expanded nodes that those took.
  double routes = 0;
  double searches = 0;
  double expandedNodes = 0;
};

/// A world's enemies. An enemy goes when its agent is removed.
class Enemies {
 public:
  /// The settings choose the type. The agent stays the caller's, and can serve one enemy.
  virtual EnemyId add(AgentId agent, const AnyEnemySettings& settings, TargetId target = {}) = 0;
  /// For the type Custom. With no behaviour, the enemy emits EnemyEngaged on each engaged step instead.
  virtual void setBehaviour(EnemyId id, std::unique_ptr<Behaviour> behaviour) = 0;
  /// Makes a game's own agent one of the world's, so that an enemy can drive it. A null graph means the one at its
  /// place.
  virtual AgentId adopt(std::shared_ptr<Agent> agent, GraphId graph = {}) = 0;
  virtual void remove(EnemyId id) = 0;
  /// The reference is valid until the enemy is removed or a state is loaded.
  [[nodiscard]] virtual Enemy& get(EnemyId id) = 0;
  /// Oldest first.
  [[nodiscard]] virtual std::span<const EnemyId> ids() const = 0;

  [[nodiscard]] virtual const CrowdSettings& crowdSettings() const = 0;
  virtual void setCrowdSettings(const CrowdSettings& settings) = 0;
  [[nodiscard]] virtual CrowdStats crowdStats() const = 0;

 protected:
  ~Enemies() = default;
};

}  // namespace ledgenav
