// The states that every enemy shares: patrol, noticing, stuns and giving up.
#include "enemy/adopted_agent.hpp"
#include "enemy/enemy_system.hpp"
#include "enemy/machine.hpp"

namespace ledgenav {
namespace {

constexpr double kLookupInterval = 0.5;
// The way towards a point that cannot be reached is probed once a cell, in at most this many places.
constexpr int kMostProbes = 64;
// In rows: how far from that line a walker may stand.
constexpr double kProbeReach = 1;

void count(std::uint32_t& steps) { steps += steps < UINT32_MAX ? 1 : 0; }

void updateCustom(EnemyMachine& enemy) {
  if (const std::shared_ptr<Behaviour> behaviour = enemy.behaviour) {
    behaviour->update(enemy);
  } else {
    enemy.system().stage().emit({EventType::EnemyEngaged, enemy.id().bits, {}, {}});
  }
}

constexpr Tactics kCustomTactics{updateCustom,
                                 [](EnemyMachine& enemy) { return enemy.agent().canReach(enemy.targetFooting()); }, 1};

}  // namespace

const Tactics& tacticsOf(EnemyType type) {
  static constexpr std::array kAll{&kChaserTactics, &kAmbusherTactics, &kFlyerTactics, &kShooterTactics,
                                   &kCustomTactics};
  return *kAll[static_cast<std::size_t>(type)];
}

void EnemyMachine::enter(EnemyState state) {
  if (state != state_) {
    const std::array details{static_cast<std::uint32_t>(state), static_cast<std::uint32_t>(state_)};
    stage_->emit({EventType::EnemyStateChanged, id_.bits, details, {}});
  }
  state_ = state;
  stateSteps_ = 0;
  if (state == EnemyState::Chase || state == EnemyState::Recover) {
    repathSoon();
  } else if (!isEngaged()) {
    memory = {};
    isSent_ = false;
    isReachable_ = true;
    unreachableSteps_ = outOfRangeSteps_ = 0;
  }
}

void EnemyMachine::lookForTarget() {
  targetId_ = {};
  count(stepsSinceLookup_);
  if (isOver(stepsSinceLookup_, kLookupInterval)) {
    stepsSinceLookup_ = 0;
    targetId_ = system_->findPlayer(agentId_);
  }
}

void EnemyMachine::step() {
  if (agent_->graph() != graphId_) {
    bindGraph();
  }
  if (agent_->kind() == Actor::Kind::Scripted) {
    static_cast<AdoptedAgent*>(agent_)->refresh();
  }
  count(stateSteps_);
  count(stepsSinceRepath_);
  count(stepsSinceGivingUp_);
  if (!targetId()) {
    if (isEngaged() || state_ == EnemyState::Alert) {
      enter(EnemyState::Return);
    }
    lookForTarget();
  }
  if (state_ == EnemyState::Stunned && hasElapsed(stunSeconds_)) {
    agent_->resume();
    enter(targetId() && isInRange() ? EnemyState::Chase : EnemyState::Patrol);
  } else if (state_ == EnemyState::Alert) {
    faceTarget();
    if (hasElapsed(common().reactionTime)) {
      enter(EnemyState::Chase);
    }
  } else if (isEngaged()) {
    fight();
  } else if (state_ != EnemyState::Stunned && notices()) {
    hasGivenUp_ = false;
    agent_->stop();
    enter(EnemyState::Alert);
  } else if (state_ != EnemyState::Stunned) {
    patrol();
  }
}

bool EnemyMachine::notices() {
  if (!targetId() || !isInRange() || (hasGivenUp_ && !isOver(stepsSinceGivingUp_, common().reengageCooldown))) {
    return false;
  }
  return (!common().requireLineOfSight || sightLine()->isClear) &&
         (!hasGivenUp_ || (isRepathDue() && tacticsOf(type()).canEngage(*this)));
}

void EnemyMachine::patrol() {
  if (!isSent_) {
    isSent_ = true;
    waitedSteps_ = 0;
    approach(patrolPoints_.empty() ? home_ : patrolPoints_[patrolIndex_], {});
  } else if (agent_->status() == AgentStatus::Moving) {
    return;
  } else if (state_ == EnemyState::Return) {
    enter(EnemyState::Patrol);
    isSent_ = true;
  } else if (count(waitedSteps_); isOver(waitedSteps_, common().patrolWaitTime)) {
    // A guard goes again too, in case it has been pushed away or a wall has opened.
    patrolIndex_ = patrolIndex_ + 1 < patrolPoints_.size() ? patrolIndex_ + 1 : 0;
    isSent_ = false;
    patrol();
  }
}

// A walker takes only ground that lies on the line, so that it stops at a gap and does not jump into the pit.
bool EnemyMachine::approach(Vec2 point, const DestinationOptions& options) {
  if (agent_->canReach(point)) {
    return agent_->setDestination(point, options);
  }
  const Vec2 back = agent_->position() - point;
  const double distance = lengthOf(back);
  const double spacing = std::max(cellWidth(), distance / kMostProbes);
  for (int i = 1; (i + 0.5) * spacing < distance; ++i) {
    const Vec2 probe = point + (back * (i * spacing / distance));
    const auto place = agent_->canFly() ? probe : groundNear(*graph_, probe, agent_->size().x / 2, kProbeReach);
    if (place && agent_->canReach(*place) && (!agent_->canFly() || agent_->hasClearLine(probe, probe))) {
      agent_->setDestination(*place, options);
      return false;
    }
  }
  agent_->stop();
  return false;
}

bool EnemyMachine::pursue(Vec2 point) {
  (void)checkedToGrid(graph_->frame(), point, "point");
  const bool isCrowd = targetId() && track().hunters > 1 && point == targetFooting();
  isReachable_ = approach(point, {.sharesSearch = isCrowd});
  return isReachable_;
}

bool EnemyMachine::isRepathDue() {
  if (!isOver(stepsSinceRepath_, common().repathInterval) || !system_->takeTurn(*this)) {
    return false;
  }
  stepsSinceRepath_ = 0;
  return true;
}

void EnemyMachine::fight() {
  ++system_->trackOf(targetId_, target()).huntersNow;
  unreachableSteps_ = isReachable_ ? 0 : unreachableSteps_ + 1;
  outOfRangeSteps_ = isInRange() ? 0 : outOfRangeSteps_ + 1;
  const bool isHopeless = (unreachableSteps_ > 0 && isOver(unreachableSteps_, common().giveUpWhenUnreachable)) ||
                          (outOfRangeSteps_ > 0 && isOver(outOfRangeSteps_, common().giveUpWhenOutOfRange));
  if (isHopeless && state_ == EnemyState::Chase) {
    giveUp();
  } else {
    tacticsOf(type()).update(*this);
  }
}

}  // namespace ledgenav
