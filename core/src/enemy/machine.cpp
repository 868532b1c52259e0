// An enemy's settings, orders and saved state. `states.cpp` has its step, and `senses.cpp` what it perceives and shows.
#include "enemy/machine.hpp"

#include "agent/target_range.hpp"
#include "enemy/enemy_system.hpp"

namespace ledgenav {

void EnemyMachine::start(Actor& agent, const AnyEnemySettings& settings) {
  if (std::holds_alternative<FlyerSettings>(settings) && !agent.canFly()) {
    fail(ErrorCode::InvalidArgument, "a flyer needs an agent that can fly");
  }
  if (std::holds_alternative<AmbusherSettings>(settings) && agent.canFly()) {
    fail(ErrorCode::InvalidArgument, "an ambusher needs an agent that jumps, not one that flies");
  }
  agent_ = &agent;
  agentId_ = agent.id();
  home_ = agent.position();
  settings_ = settings;
  setSettings(settings);
}

void EnemyMachine::bindGraph() {
  graphId_ = agent_->graph();
  graph_ = &stage_->world().graph(graphId_);
  timeStep_ = physics().timeStep;
  tuning_ = inWorldUnits(settings_, graph_->frame().cellSize());
  common_ = viewOf(tuning_).common;
}

void EnemyMachine::setSettings(const AnyEnemySettings& settings) {
  if (settings.index() != settings_.index()) {
    fail(ErrorCode::InvalidArgument, "the settings are those of another type of enemy");
  }
  validateSettings(settings, stage_->world().graph(agent_->graph()).frame().cellSize());
  settings_ = settings;
  bindGraph();
}

const Physics& EnemyMachine::physics() const { return stage_->world().settings().physics; }

TargetId EnemyMachine::targetId() const {
  const Target* found = stage_->findTarget(targetId_);
  // Between steps, `graph_` may be one that the agent has left and that is gone.
  const Frame& frame = stage_->world().graph(agent_->graph()).frame();
  return found != nullptr && isTargetInRange(frame, found->position, found->size) ? targetId_ : TargetId{};
}

const Target& EnemyMachine::target() const {
  const Target* found = stage_->findTarget(targetId_);
  if (found == nullptr) {
    fail(ErrorCode::InvalidArgument, "this enemy has no target");
  }
  return *found;
}

const Track& EnemyMachine::track() const { return system_->trackOf(targetId_, target()); }

void EnemyMachine::setTarget(TargetId target) {
  if (target) {
    (void)stage_->target(target);
  }
  if (target == targetId_) {
    return;
  }
  targetId_ = target;
  hasGivenUp_ = false;
  isReachable_ = true;
  unreachableSteps_ = outOfRangeSteps_ = 0;
  stepsSinceLookup_ = UINT32_MAX;
  repathSoon();
}

void EnemyMachine::setPatrolPoints(std::span<const Vec2> points) {
  for (const Vec2 point : points) {
    (void)checkedToGrid(stage_->world().graph(agent_->graph()).frame(), point, "a patrol point");
  }
  patrolPoints_ = std::vector(points.begin(), points.end());
  patrolIndex_ = 0;
  isSent_ = false;
}

void EnemyMachine::setSpot(std::optional<Vec2> spot) {
  if (spot) {
    (void)checkedToGrid(stage_->world().graph(agent_->graph()).frame(), *spot, "spot");
  }
  memory.spot = spot;
}

void EnemyMachine::setState(EnemyState state) {
  if (state < EnemyState::Chase || state > EnemyState::Recover) {
    fail(ErrorCode::InvalidArgument, "a behaviour can enter only chase, windup, attack and recover");
  }
  if (state_ == EnemyState::Stunned) {
    agent_->resume();
  }
  enter(state);
}

void EnemyMachine::stun(double seconds) {
  agent_->suspend(seconds);
  agent_->stop();
  // A short stun does not cut a longer one short.
  stunSeconds_ = state_ == EnemyState::Stunned ? std::max(seconds, stunSeconds_ - stateTime()) : seconds;
  agent_->suspend(stunSeconds_);
  enter(EnemyState::Stunned);
}

void EnemyMachine::giveUp() {
  hasGivenUp_ = true;
  stepsSinceGivingUp_ = 0;
  if (state_ != EnemyState::Stunned) {
    enter(EnemyState::Return);
  }
}

void EnemyMachine::windUp() {
  agent_->stop();
  faceTarget();
  memory.mark = targetFooting();
  memory.hasHit = false;
  isReachable_ = true;
  enter(EnemyState::Windup);
}

void EnemyMachine::announceHit(TargetId target, Vec2 point) {
  stage_->emit({EventType::AttackHit, id_.bits, {target.bits, 0}, point});
}

void EnemyMachine::transfer(Archive& archive) {
  EnemyType kind = type();
  archive(kind, agentId_);
  if (archive.isReading()) {
    agent_ = stage_->findActor(agentId_);
    archive.require(kind <= EnemyType::Custom && agent_ != nullptr, "an enemy has no type or no agent");
    settings_ = defaultSettings(kind);
  }
  AnyEnemySettings defaults = defaultSettings(kind);
  archive.changedFields(viewOf(settings_).table, viewOf(settings_).common, viewOf(defaults).common);
  bool hasSpot = memory.spot.has_value();
  Vec2 spot = memory.spot.value_or(Vec2{});
  archive(targetId_, state_, turn, isReachable_, hasGivenUp_, isSent_, stateSteps_, stepsSinceRepath_,
          stepsSinceLookup_, stepsSinceGivingUp_, unreachableSteps_, outOfRangeSteps_, waitedSteps_, patrolIndex_,
          stunSeconds_, home_, patrolPoints_, blockingAreas_, hasSpot, spot, memory.mark, memory.side, memory.hasHit,
          memory.isWaiting, memory.hasFlinched);
  if (archive.isReading()) {
    memory.spot = hasSpot ? std::optional(spot) : std::nullopt;
    setSettings(settings_);
    bool isSound = state_ <= EnemyState::Stunned && turn <= Turn::Granted && stunSeconds_ >= 0 &&
                   patrolIndex_ < std::max<std::size_t>(patrolPoints_.size(), 1) && memory.side >= -1 &&
                   memory.side <= 1;
    const auto isNear = [&](Vec2 point) {
      const Vec2 cell = graph_->frame().toGrid(point);
      return std::abs(cell.x) <= kFarthest && std::abs(cell.y) <= kFarthest;
    };
    isSound = isSound && std::ranges::all_of(patrolPoints_, isNear) && isNear(home_) &&
              std::isfinite(lengthOf(spot) + lengthOf(memory.mark));
    archive.require(isSound, "an enemy is in no known state");
  }
}

}  // namespace ledgenav
