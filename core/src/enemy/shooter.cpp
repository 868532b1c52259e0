// The shooter keeps its distance, and fires from wherever it has a clear shot.
#include "enemy/enemy_system.hpp"
#include "enemy/gunnery.hpp"

namespace ledgenav {
namespace {

// In cells: a spot lies this far inside the band if it can, so that a step of the target's does not spoil it.
constexpr double kBandInset = 0.5;
// In cells: a spot this near is where it already stands.
constexpr double kSpotSize = 0.3;
// Beyond this many times its range it just runs at the target, which is cheaper than looking for a spot.
constexpr double kSearchRanges = 2;
// After running for this many seconds from a target that keeps up, it turns and fires.
constexpr double kLongestRetreat = 1.5;

double rangeFrom(const EnemyMachine& enemy, Vec2 feet) { return lengthOf(enemy.targetFooting() - feet); }

// It never retreats through its target.
std::optional<Vec2> findSpot(EnemyMachine& enemy, const Gunnery& gunnery, DistanceBand band) {
  const Vec2 footing = enemy.targetFooting();
  const Vec2 position = enemy.agent().position();
  const bool isRetreating = rangeFrom(enemy, position) < band.min && gunnery.hasShotFrom(position);
  const double size = kSpotSize * enemy.cellWidth();
  return enemy.agent().findStandingSpot(footing, band, [&](Vec2 spot) {
    const bool crosses = std::abs(position.x - footing.x) > size && (spot.x < footing.x) != (position.x < footing.x);
    return !(isRetreating && crosses) && gunnery.hasShotFrom(lengthOf(spot - position) < size ? position : spot);
  });
}

std::optional<Vec2> findSpotInRange(EnemyMachine& enemy, const Gunnery& gunnery, const ShooterSettings& settings) {
  const DistanceBand band{settings.minRange.value, settings.maxRange.value};
  const double inset = std::min(kBandInset * enemy.cellWidth(), (band.max - band.min) / 2);
  // A retreat is one run to the middle of the band, and not a string of single steps.
  const bool isTooNear = rangeFrom(enemy, enemy.agent().position()) < band.min;
  const double nearest = isTooNear ? (band.min + band.max) / 2 : band.min + inset;
  const auto spot = findSpot(enemy, gunnery, {nearest, std::max(nearest, band.max - inset)});
  return spot ? spot : findSpot(enemy, gunnery, band);
}

bool isGoodSpot(const EnemyMachine& enemy, const Gunnery& gunnery, Vec2 feet, double minRange) {
  const double range = rangeFrom(enemy, feet);
  return range >= minRange && range <= enemy.tuning<ShooterSettings>().maxRange.value && gunnery.hasShotFrom(feet);
}

void goTo(EnemyMachine& enemy, std::optional<Vec2> spot) {
  enemy.memory.spot = spot;
  if (spot) {
    enemy.setTargetReachable(enemy.agent().setDestination(*spot));
  }
}

bool isOnItsWay(const EnemyMachine& enemy, const Gunnery& gunnery, double minRange) {
  return enemy.memory.spot && enemy.agent().status() == AgentStatus::Moving &&
         isGoodSpot(enemy, gunnery, *enemy.memory.spot, minRange);
}

void takeAim(EnemyMachine& enemy) {
  enemy.memory.spot = enemy.agent().position();
  enemy.windUp();
}

void plan(EnemyMachine& enemy, const ShooterSettings& settings) {
  const Gunnery gunnery(enemy);
  Agent& agent = enemy.agent();
  const Vec2 position = agent.position();
  const bool canFire = isGoodSpot(enemy, gunnery, position, 0);
  const bool isAtBay = enemy.hasElapsed(kLongestRetreat);
  if (canFire && (isAtBay || rangeFrom(enemy, position) >= settings.minRange.value) && enemy.isSteady()) {
    takeAim(enemy);
    return;
  }
  if (isOnItsWay(enemy, gunnery, settings.minRange.value)) {
    return;
  }
  if (rangeFrom(enemy, position) > kSearchRanges * settings.maxRange.value && agent.canReach(enemy.targetFooting())) {
    enemy.memory.spot.reset();
    enemy.pursue(enemy.targetFooting());
    return;
  }
  auto spot = findSpotInRange(enemy, gunnery, settings);
  const bool isThere = spot && lengthOf(*spot - position) < kSpotSize * enemy.cellWidth();
  const bool isCornered = !spot && canFire;
  if (isThere || isCornered) {
    if (enemy.isSteady()) {
      takeAim(enemy);
    }
    return;
  }
  goTo(enemy, spot ? spot : findSpot(enemy, gunnery, {0, settings.minRange.value}));
  if (!enemy.memory.spot) {
    enemy.pursue(enemy.targetFooting());
  }
}

bool isCrowded(const EnemyMachine& enemy, const ShooterSettings& settings) {
  return rangeFrom(enemy, enemy.agent().position()) < std::min(settings.retreatDistance.value, settings.minRange.value);
}

void chase(EnemyMachine& enemy, const ShooterSettings& settings) {
  if (enemy.memory.spot && enemy.agent().status() == AgentStatus::Arrived) {
    enemy.agent().stop();
    enemy.repathSoon();
  }
  if (enemy.isRepathDue()) {
    plan(enemy, settings);
    enemy.faceTarget();
  }
  if (enemy.state() == EnemyState::Windup && isCrowded(enemy, settings)) {
    enemy.memory.hasFlinched = true;
  }
}

void aim(EnemyMachine& enemy, const ShooterSettings& settings) {
  enemy.faceTarget();
  if (!enemy.memory.hasFlinched && isCrowded(enemy, settings)) {
    enemy.memory.hasFlinched = true;
    enemy.setState(EnemyState::Chase);
  } else if (enemy.hasElapsed(settings.aimTime)) {
    const auto launch = Gunnery(enemy).prepareLaunch();
    enemy.setState(launch ? EnemyState::Attack : EnemyState::Chase);
    if (launch) {
      enemy.memory.hasFlinched = false;
      enemy.system().fire(enemy, *launch);
    }
  }
}

void recover(EnemyMachine& enemy, const ShooterSettings& settings) {
  if (enemy.hasElapsed(settings.cooldown)) {
    enemy.setState(EnemyState::Chase);
  } else if (!isCrowded(enemy, settings)) {
    enemy.faceTarget();
  } else if (enemy.isRepathDue()) {
    const Gunnery gunnery(enemy);
    if (!isOnItsWay(enemy, gunnery, settings.minRange.value)) {
      goTo(enemy, findSpotInRange(enemy, gunnery, settings));
    }
  }
}

void update(EnemyMachine& enemy) {
  const auto& settings = enemy.tuning<ShooterSettings>();
  if (enemy.state() == EnemyState::Chase) {
    chase(enemy, settings);
  } else if (enemy.state() == EnemyState::Windup) {
    aim(enemy, settings);
  } else if (enemy.state() == EnemyState::Recover) {
    recover(enemy, settings);
  } else if (enemy.hasElapsed(settings.attackDuration)) {
    enemy.setState(EnemyState::Recover);
  }
}

bool canEngage(EnemyMachine& enemy) {
  const Gunnery gunnery(enemy);
  return enemy.agent().canReach(enemy.targetFooting()) || isGoodSpot(enemy, gunnery, enemy.agent().position(), 0) ||
         findSpot(enemy, gunnery, {0, enemy.tuning<ShooterSettings>().maxRange.value});
}

}  // namespace

const Tactics kShooterTactics{update, canEngage, 10};

}  // namespace ledgenav
