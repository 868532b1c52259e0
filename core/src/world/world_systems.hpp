// The systems that step and are saved with the stage, in that order.
#pragma once

#include "agent/fly_system.hpp"
#include "enemy/enemy_system.hpp"
#include "world/graph_state.hpp"

namespace ledgenav {

struct WorldSystems {
  explicit WorldSystems(Stage& stage) : flyers(stage), projectiles(stage), enemies(stage, projectiles) {}

  /// Keeps the flyers' free space in step with the graph's edits.
  void observe(GraphState& graph);

  FlySystem flyers;
  ProjectileSystem projectiles;
  EnemySystem enemies;
};

}  // namespace ledgenav
