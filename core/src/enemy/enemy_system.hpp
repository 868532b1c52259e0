// Owns a world's enemies, steps them, and shares out what a step may spend on replanning.
#pragma once

#include "agent/projectile_system.hpp"
#include "enemy/machine.hpp"
#include "enemy/shared_routes.hpp"

namespace ledgenav {

class EnemySystem final : public Enemies, public System {
 public:
  /// Attach it after the projectiles, so that it hears of their hits in the same step.
  EnemySystem(Stage& stage, ProjectileSystem& projectiles);

  EnemyId add(AgentId agent, const AnyEnemySettings& settings, TargetId target) override;
  void setBehaviour(EnemyId id, std::unique_ptr<Behaviour> behaviour) override;
  AgentId adopt(std::shared_ptr<Agent> agent, GraphId graph) override;
  void remove(EnemyId id) override;
  [[nodiscard]] EnemyMachine& get(EnemyId id) override;
  [[nodiscard]] std::span<const EnemyId> ids() const override { return pool_.ids(); }
  [[nodiscard]] const CrowdSettings& crowdSettings() const override { return crowd_; }
  void setCrowdSettings(const CrowdSettings& settings) override;
  [[nodiscard]] CrowdStats crowdStats() const override;

  void beforeAgents() override;
  void afterBodies() override;
  void agentRemoved(AgentId agent) override;
  void transfer(Archive& archive) override;

  [[nodiscard]] Stage& stage() const { return *stage_; }
  /// The oldest target tagged "player" that is not attached to this agent.
  [[nodiscard]] TargetId findPlayer(AgentId seeker) const;
  [[nodiscard]] Track& trackOf(TargetId id, const Target& target);
  /// True if the enemy may replan now. If not, it is in the queue.
  [[nodiscard]] bool takeTurn(EnemyMachine& enemy);
  void fire(const EnemyMachine& shooter, const ProjectileLaunch& launch);

 private:
  void updateTrack(Track& track, TargetId id, const Target& target) const;
  void grantTurns();
  void freeRemoved();
  [[nodiscard]] EnemyMachine* driverOf(AgentId agent) const;

  Stage* stage_;
  ProjectileSystem* projectiles_;
  Pool<EnemyId, EnemyMachine> pool_{"enemy"};
  /// Oldest first. One that is removed in a step stays here, and in the pool, until all have had their turn.
  std::vector<EnemyMachine*> order_;
  bool isStepping_ = false;
  bool hasRemoved_ = false;
  /// By the slot of the agent's or the target's handle.
  std::vector<EnemyId> drivers_;
  std::vector<Track> tracks_;
  /// Empty between steps.
  std::vector<std::pair<EnemyId, ProjectileLaunch>> shots_;
  CrowdSettings crowd_;
  /// Those who wait to replan, the longest first.
  std::vector<EnemyId> queue_;
  std::int32_t replansLeft_ = 0;
  double replans_ = 0;
  SharedRoutes routes_;
};

}  // namespace ledgenav
