// The ambusher goes to a spot from which one jump lands on its target, crouches, and leaps.
#include "enemy/machine.hpp"

namespace ledgenav {
namespace {

// In cells: a spot is kept until the target has moved this far, and counts as reached from this near.
constexpr double kSpotSlack = 0.5;
constexpr double kArrivalSlack = 0.45;
// Beyond this many leaps it just runs at the target, which is cheaper than looking for a spot.
constexpr double kSearchLeaps = 3;
// A leap that has not ended after this many seconds never will: the body is stuck or falling out of the level.
constexpr double kLongestLeap = 5;

// In a cramped place a short hop is better than no attack.
std::optional<Vec2> findSpot(EnemyMachine& enemy) {
  const auto& settings = enemy.tuning<AmbusherSettings>();
  const double nearest = settings.minLeapDistance.value;
  const auto spot = enemy.agent().findJumpSpot(enemy.targetFooting(), {nearest, settings.maxLeapDistance.value});
  return spot ? spot : enemy.agent().findJumpSpot(enemy.targetFooting(), {nearest / 3, nearest});
}

// A body that has halted beside the spot leaps from there. Shuffling onto it would turn it round twice.
bool isAtSpot(const EnemyMachine& enemy) {
  const Agent& agent = enemy.agent();
  return enemy.memory.spot && agent.isGrounded() && agent.status() != AgentStatus::Moving &&
         lengthOf(*enemy.memory.spot - agent.position()) <= kArrivalSlack * enemy.cellWidth();
}

// A target that no jump lands on, as on a ladder or a lone block, is approached and struck from close by.
bool canStrike(const EnemyMachine& enemy, double radius) {
  return !enemy.memory.spot && enemy.isSteady() && enemy.touchesTarget(radius);
}

void plan(EnemyMachine& enemy, const AmbusherSettings& settings) {
  Memory& memory = enemy.memory;
  Agent& agent = enemy.agent();
  const Vec2 footing = enemy.targetFooting();
  if (memory.spot && agent.status() == AgentStatus::Moving &&
      lengthOf(footing - memory.mark) <= kSpotSlack * enemy.cellWidth()) {
    return;
  }
  const double distance = lengthOf(footing - agent.position());
  const bool isFar = distance > kSearchLeaps * settings.maxLeapDistance.value && agent.canReach(footing);
  memory.mark = footing;
  memory.spot = isFar ? std::nullopt : findSpot(enemy);
  if (isAtSpot(enemy)) {
    agent.stop();
    enemy.setTargetReachable(true);
  } else if (memory.spot) {
    enemy.setTargetReachable(agent.setDestination(*memory.spot));
  } else {
    enemy.pursue(footing);
  }
}

bool hasDrifted(const EnemyMachine& enemy, double limit) {
  return lengthOf(enemy.targetFooting() - enemy.memory.mark) > limit;
}

void chase(EnemyMachine& enemy, const AmbusherSettings& settings) {
  if (enemy.isRepathDue()) {
    plan(enemy, settings);
  }
  // A crouch that the target's speed is sure to cancel would only make it stutter.
  const double slack = settings.maxTargetDrift.value;
  const bool willStay = std::abs(enemy.track().velocity.x) * settings.leapWindup <= slack;
  const bool isPlaced = isAtSpot(enemy) || (enemy.memory.spot && enemy.agent().status() == AgentStatus::Arrived) ||
                        canStrike(enemy, settings.hitRadius.value);
  if (isPlaced && willStay && !hasDrifted(enemy, std::min(slack, enemy.cellWidth()))) {
    enemy.windUp();
  } else if (willStay) {
    enemy.faceTarget();
  }
}

void crouch(EnemyMachine& enemy, const AmbusherSettings& settings) {
  enemy.faceTarget();
  const bool isCancelled = hasDrifted(enemy, settings.maxTargetDrift.value);
  if (isCancelled || enemy.hasElapsed(settings.leapWindup)) {
    const bool leaps =
        !isCancelled && (canStrike(enemy, settings.hitRadius.value) || enemy.agent().jumpTo(enemy.targetFooting()) ||
                         enemy.agent().jumpTo(enemy.memory.mark));
    enemy.memory.spot = leaps ? enemy.memory.spot : std::nullopt;
    enemy.setState(leaps ? EnemyState::Attack : EnemyState::Chase);
  }
}

void leap(EnemyMachine& enemy, const AmbusherSettings& settings) {
  if (!enemy.memory.hasHit && enemy.touchesTarget(settings.hitRadius.value)) {
    enemy.memory.hasHit = true;
    enemy.hitTarget();
  }
  if (enemy.agent().status() != AgentStatus::Moving || enemy.hasElapsed(kLongestLeap)) {
    enemy.agent().stop();
    enemy.memory.spot.reset();
    enemy.setState(EnemyState::Recover);
  }
}

void update(EnemyMachine& enemy) {
  const auto& settings = enemy.tuning<AmbusherSettings>();
  if (enemy.state() == EnemyState::Chase) {
    chase(enemy, settings);
  } else if (enemy.state() == EnemyState::Windup) {
    crouch(enemy, settings);
  } else if (enemy.state() == EnemyState::Attack) {
    leap(enemy, settings);
  } else if (enemy.hasElapsed(settings.leapCooldown)) {
    enemy.setState(EnemyState::Chase);
  }
}

bool canEngage(EnemyMachine& enemy) { return enemy.agent().canReach(enemy.targetFooting()) || findSpot(enemy); }

}  // namespace

const Tactics kAmbusherTactics{update, canEngage, 10};

}  // namespace ledgenav
