// The chaser runs at its target and strikes from close by.
#include "enemy/machine.hpp"

namespace ledgenav {
namespace {

// An arm reaches over a low step or under a low beam, but not through a wall.
bool isInReach(const EnemyMachine& enemy, Vec2 feet, double range) {
  const Vec2 offset = feet - enemy.agent().position();
  if (std::abs(offset.x) > range || std::abs(offset.y) > enemy.tuning<ChaserSettings>().attackHeightTolerance.value) {
    return false;
  }
  return std::ranges::any_of(std::array{0.5, 0.9, 0.1}, [&](double level) {
    return enemy.isOpen(enemy.centre(), enemy.above(feet, enemy.target().size.y * level));
  });
}

void chase(EnemyMachine& enemy, const ChaserSettings& settings) {
  if (isInReach(enemy, enemy.target().position, settings.attackRange.value) && enemy.isSteady()) {
    enemy.windUp();
    return;
  }
  // It waits beside a target that jumps on the spot. Running in underneath would only leave it turning to and fro.
  if (enemy.track().isHopping && !enemy.agent().canFly() && enemy.isSteady() &&
      isInReach(enemy, enemy.targetFooting(), settings.attackRange.value)) {
    enemy.agent().stop();
    enemy.setTargetReachable(true);
    enemy.repathSoon();
  } else if (enemy.isRepathDue()) {
    enemy.pursue(enemy.agent().canFly() ? enemy.target().position : enemy.targetFooting());
  }
  enemy.faceTarget();
}

void update(EnemyMachine& enemy) {
  const auto& settings = enemy.tuning<ChaserSettings>();
  const EnemyState state = enemy.state();
  if (state == EnemyState::Chase) {
    chase(enemy, settings);
  } else if (state == EnemyState::Windup) {
    enemy.faceTarget();
    if (enemy.hasElapsed(settings.attackWindup)) {
      enemy.setState(EnemyState::Attack);
      if (isInReach(enemy, enemy.target().position, settings.attackHitRange.value)) {
        enemy.hitTarget();
      }
    }
  } else if (enemy.hasElapsed(state == EnemyState::Attack ? settings.attackDuration : settings.attackCooldown)) {
    enemy.setState(state == EnemyState::Attack ? EnemyState::Recover : EnemyState::Chase);
  }
}

bool canEngage(EnemyMachine& enemy) {
  return enemy.agent().canReach(enemy.targetFooting()) ||
         isInReach(enemy, enemy.target().position, enemy.tuning<ChaserSettings>().attackRange.value);
}

}  // namespace

const Tactics kChaserTactics{update, canEngage, 1};

}  // namespace ledgenav
