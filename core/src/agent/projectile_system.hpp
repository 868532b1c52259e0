// Owns and moves a world's projectiles.
#pragma once

#include "agent/stage.hpp"
#include "ledgenav/ballistics.hpp"
#include "ledgenav/projectiles.hpp"
#include "motion/sweep.hpp"
#include "terrain/pool.hpp"

namespace ledgenav {

/// How one kind of projectile moves on one graph, in world space. Shooters try their shots with it before they fire.
class ProjectileModel {
 public:
  /// The settings must be in cells.
  ProjectileModel(const ProjectileSettings& settings, const Graph& graph, const Physics& physics);

  [[nodiscard]] const Gravity& gravity() const { return gravity_; }
  /// The fraction of a move at which it meets the terrain, or a box that stands on `feet`.
  [[nodiscard]] std::optional<double> meetTerrain(Vec2 from, Vec2 to) const;
  [[nodiscard]] std::optional<double> meetBox(Vec2 from, Vec2 to, Vec2 feet, Vec2 size) const;

 private:
  const Terrain* terrain_;
  Frame frame_;
  Hull hull_;
  Gravity gravity_;
};

class ProjectileSystem final : public Projectiles, public System {
 public:
  explicit ProjectileSystem(Stage& stage);

  ProjectileId launch(const ProjectileLaunch& launch) override;
  void remove(ProjectileId id) override { end(id, ImpactKind::Removed, {}); }
  [[nodiscard]] const Projectile& get(ProjectileId id) const override { return pool_.get(id); }
  [[nodiscard]] const Projectile* find(ProjectileId id) const override { return pool_.find(id); }
  [[nodiscard]] std::span<const ProjectileId> ids() const override { return pool_.ids(); }
  /// Who fired the projectiles that hit a target in this step.
  struct Hit {
    AgentId owner;
    TargetId target;
    Vec2 point;
  };
  [[nodiscard]] std::span<const Hit> hits() const { return hits_; }

  void afterBodies() override;
  void graphRemoved(GraphId graph) override;
  void transfer(Archive& archive) override;

 private:
  void move(ProjectileId id, Projectile& projectile);
  void end(ProjectileId id, ImpactKind kind, TargetId target);

  Stage* stage_;
  Pool<ProjectileId, Projectile> pool_{"projectile"};
  std::vector<ProjectileId> moving_;
  std::vector<Hit> hits_;
};

}  // namespace ledgenav
