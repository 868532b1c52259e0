#include "enemy/enemy_system.hpp"

#include "enemy/adopted_agent.hpp"

namespace ledgenav {
namespace {

template <class Item, class Id>
Item& itemOf(std::vector<Item>& items, Id id) {
  const std::size_t slot = slotOf(id);
  if (slot >= items.size()) {
    items.resize(slot + 1);
  }
  return items[slot];
}

}  // namespace

EnemySystem::EnemySystem(Stage& stage, ProjectileSystem& projectiles)
    : stage_(&stage), projectiles_(&projectiles), routes_(stage) {
  stage.attach(*this);
  stage.setRouteSource(&routes_);
  stage.setActorFactory(Actor::Kind::Scripted,
                        [](Stage& owner) { return std::make_unique<AdoptedAgent>(owner, nullptr); });
  routes_.startStep(static_cast<std::uint32_t>(crowd_.searchNodesPerStep));
}

EnemyMachine* EnemySystem::driverOf(AgentId agent) const {
  const std::size_t slot = slotOf(agent);
  EnemyMachine* enemy = slot < drivers_.size() ? pool_.find(drivers_[slot]) : nullptr;
  return enemy != nullptr && !enemy->isRemoved && enemy->agentId() == agent ? enemy : nullptr;
}

EnemyId EnemySystem::add(AgentId agent, const AnyEnemySettings& settings, TargetId target) {
  auto owned = std::make_unique<EnemyMachine>(*this, *stage_);
  EnemyMachine& enemy = *owned;
  enemy.start(stage_->actor(agent), settings);
  enemy.setTarget(target);
  if (driverOf(agent) != nullptr) {
    fail(ErrorCode::InvalidArgument, "this agent already serves an enemy");
  }
  enemy.setId(pool_.add(std::move(owned)));
  order_.push_back(&enemy);
  itemOf(drivers_, agent) = enemy.id();
  return enemy.id();
}

void EnemySystem::setBehaviour(EnemyId id, std::unique_ptr<Behaviour> behaviour) {
  if (get(id).type() != EnemyType::Custom) {
    fail(ErrorCode::InvalidArgument, "only an enemy of the type custom takes a behaviour");
  }
  get(id).behaviour = std::move(behaviour);
}

AgentId EnemySystem::adopt(std::shared_ptr<Agent> agent, GraphId graph) {
  if (!agent) {
    fail(ErrorCode::InvalidArgument, "agent must not be null");
  }
  const Vec2 position = agent->position();
  return stage_->add(std::make_unique<AdoptedAgent>(*stage_, std::move(agent)), graph, position);
}

EnemyMachine& EnemySystem::get(EnemyId id) { return pool_.get(pool_.get(id).isRemoved ? EnemyId{} : id); }

void EnemySystem::remove(EnemyId id) {
  EnemyMachine& enemy = get(id);
  enemy.isRemoved = true;
  hasRemoved_ = true;
  if (!isStepping_) {
    freeRemoved();
  }
}

void EnemySystem::freeRemoved() {
  if (std::exchange(hasRemoved_, false)) {
    std::erase_if(order_, [&](EnemyMachine* enemy) {
      const bool isRemoved = enemy->isRemoved;
      if (isRemoved) {
        pool_.remove(enemy->id());
      }
      return isRemoved;
    });
  }
}

void EnemySystem::agentRemoved(AgentId agent) {
  if (const EnemyMachine* enemy = driverOf(agent)) {
    remove(enemy->id());
  }
}

void EnemySystem::setCrowdSettings(const CrowdSettings& settings) {
  validateFields(CrowdSettings::fields(), &settings);
  crowd_ = settings;
}

CrowdStats EnemySystem::crowdStats() const {
  const SharedRoutes::Counts& counts = routes_.counts();
  return {replans_, static_cast<double>(queue_.size()), counts.routes, counts.searches, counts.expandedNodes};
}

TargetId EnemySystem::findPlayer(AgentId seeker) const {
  for (const TargetId id : stage_->targets()) {
    if (const Target& target = stage_->target(id); target.tag == "player" && target.agent != seeker) {
      return id;
    }
  }
  return {};
}

void EnemySystem::updateTrack(Track& track, TargetId id, const Target& target) const {
  World& world = stage_->world();
  const GraphId graph = world.graphAt(target.position);
  track.update(id, target, graph ? &world.graph(graph) : nullptr, world.settings().physics.timeStep);
}

Track& EnemySystem::trackOf(TargetId id, const Target& target) {
  Track& track = itemOf(tracks_, id);
  if (track.target != id) {
    updateTrack(track, id, target);
  }
  return track;
}

// The last grant of a step may overdraw the budget, so that a small one still serves everybody in the end.
bool EnemySystem::takeTurn(EnemyMachine& enemy) {
  using enum EnemyMachine::Turn;
  if (enemy.turn == None && replansLeft_ > 0) {
    replansLeft_ -= tacticsOf(enemy.type()).replanCost;
    enemy.turn = Granted;
  } else if (enemy.turn == None) {
    queue_.push_back(enemy.id());
    enemy.turn = Queued;
  }
  if (enemy.turn == Queued) {
    return false;
  }
  enemy.turn = None;
  ++replans_;
  return true;
}

void EnemySystem::grantTurns() {
  replansLeft_ = crowd_.replansPerStep;
  auto next = queue_.begin();
  for (; next != queue_.end() && replansLeft_ > 0; ++next) {
    if (EnemyMachine* enemy = pool_.find(*next)) {
      enemy->turn = EnemyMachine::Turn::Granted;
      replansLeft_ -= tacticsOf(enemy->type()).replanCost;
    }
  }
  queue_.erase(queue_.begin(), next);
}

void EnemySystem::beforeAgents() {
  routes_.startStep(static_cast<std::uint32_t>(crowd_.searchNodesPerStep));
  // Only targets that have been hunted have a track.
  for (Track& track : tracks_) {
    if (const Target* target = stage_->findTarget(track.target)) {
      updateTrack(track, track.target, *target);
    } else {
      track = {};
    }
  }
  grantTurns();
  // Also when a behaviour throws.
  const auto endStep = [](EnemySystem* system) {
    system->isStepping_ = false;
    system->freeRemoved();
  };
  const std::unique_ptr<EnemySystem, decltype(endStep)> guard(this, endStep);
  isStepping_ = true;
  // NOLINTNEXTLINE(modernize-loop-convert): a behaviour may add enemies, which start in the next step.
  for (std::size_t i = 0, count = order_.size(); i < count; ++i) {
    if (!order_[i]->isRemoved) {
      order_[i]->step();
    }
  }
}

void EnemySystem::fire(const EnemyMachine& shooter, const ProjectileLaunch& launch) {
  shots_.emplace_back(shooter.id(), launch);
}

// Shots are launched last, so that whoever hears of one finds it at the muzzle.
void EnemySystem::afterBodies() {
  for (const auto& [shooter, launch] : std::exchange(shots_, {})) {
    if (pool_.find(shooter) != nullptr) {
      stage_->emit({EventType::Fired, shooter.bits, {projectiles_->launch(launch).bits, 0}, launch.position});
    }
  }
  for (const ProjectileSystem::Hit& hit : projectiles_->hits()) {
    if (EnemyMachine* shooter = driverOf(hit.owner)) {
      shooter->announceHit(hit.target, hit.point);
    }
  }
}

void EnemySystem::transfer(Archive& archive) {
  std::vector<std::pair<EnemyId, std::shared_ptr<Behaviour>>> behaviours;
  if (archive.isReading()) {
    for (const EnemyMachine* enemy : order_) {
      if (enemy->behaviour) {
        behaviours.emplace_back(enemy->id(), enemy->behaviour);
      }
    }
    order_.clear();
    drivers_.clear();
  }
  pool_.transfer(archive, [&](EnemyId id, std::unique_ptr<EnemyMachine>& slot) {
    if (!slot) {
      slot = std::make_unique<EnemyMachine>(*this, *stage_);
      slot->setId(id);
    }
    slot->transfer(archive);
    if (archive.isReading()) {
      archive.require(!itemOf(drivers_, slot->agentId()), "two enemies have one agent");
      itemOf(drivers_, slot->agentId()) = id;
      order_.push_back(slot.get());
    }
  });
  for (const auto& [id, behaviour] : behaviours) {
    if (EnemyMachine* enemy = pool_.find(id)) {
      enemy->behaviour = behaviour;
    }
  }
  const CrowdSettings defaults;
  if (archive.isReading()) {
    crowd_ = defaults;
  }
  archive.changedFields(CrowdSettings::fields(), &crowd_, &defaults);
  archive(tracks_, queue_, replansLeft_);
  routes_.transfer(archive);
}

}  // namespace ledgenav
