// The flyer hovers above and beside its target, and dives.
#include "enemy/machine.hpp"

namespace ledgenav {
namespace {

// In cells: it winds up from this near to the hover point.
constexpr double kHoverSlack = 0.5;
// In cells: it changes sides once the target has passed this far beyond it.
constexpr double kSideSlack = 0.5;
// In cells: how far up it looks for a place to wait, and how far the target may move before it takes another.
constexpr int kWaitRise = 8;
constexpr double kWaitSlack = 2;
// The share of the hit radius by which a dive may stop short, where the body does not fit on the target's own place.
constexpr double kShortDive = 0.75;
constexpr double kLongestDive = 5;

// Hover points as shares of the offset and of the height, best first. A target that none of the first kOpenHovers can
// dive at is under cover.
constexpr std::array<Vec2, 8> kHovers{{{1, 1}, {1, 0.7}, {0.5, 1}, {0, 1}, {1, 0.35}, {1, 0.1}, {1, 0}, {0.5, 0}}};
constexpr std::size_t kOpenHovers = 4;

// Where a dive from `from` at a target standing on `feet` ends, if the way is clear.
std::optional<Vec2> findDive(const EnemyMachine& enemy, Vec2 from, Vec2 feet) {
  Agent& agent = enemy.agent();
  const double rise = (enemy.target().size.y - agent.size().y) / 2;
  const Vec2 end = enemy.above(feet, std::max(rise, 0.0));
  if (agent.hasClearLine(from, end)) {
    return end;
  }
  const Vec2 near = end + limited(from - end, kShortDive * enemy.tuning<FlyerSettings>().hitRadius.value);
  const bool reaches = agent.hasClearLine(from, near) && enemy.isOpen(enemy.above(near, agent.size().y / 2),
                                                                      enemy.above(feet, enemy.target().size.y / 2));
  return reaches ? std::optional(near) : std::nullopt;
}

int sideOf(const EnemyMachine& enemy) {
  const double offset = enemy.agent().position().x - enemy.targetFooting().x;
  const bool hasPassed = enemy.memory.side == 0 || std::abs(offset) > kSideSlack * enemy.cellWidth();
  return hasPassed ? (offset < 0 ? -1 : 1) : enemy.memory.side;
}

std::optional<Vec2> findHover(EnemyMachine& enemy) {
  const auto& settings = enemy.tuning<FlyerSettings>();
  const Vec2 footing = enemy.targetFooting();
  const int ownSide = sideOf(enemy);
  for (std::size_t i = 0; i < (settings.coverMode == CoverMode::Follow ? kHovers.size() : kOpenHovers); ++i) {
    for (const int side : {ownSide, -ownSide}) {
      const Vec2 hover = enemy.above(footing + Vec2{side * kHovers[i].x * settings.hoverOffset.value, 0},
                                     kHovers[i].y * settings.hoverHeight.value);
      if (findDive(enemy, hover, footing) && enemy.agent().canReach(hover)) {
        enemy.memory.side = side;
        return hover;
      }
    }
  }
  return std::nullopt;
}

// The first place in open air over the cover, else where it is: a corridor above would send it roaming through a maze.
Vec2 findPerch(const EnemyMachine& enemy, const FlyerSettings& settings) {
  Agent& agent = enemy.agent();
  const Vec2 beside = enemy.targetFooting() + Vec2{sideOf(enemy) * settings.hoverOffset.value, 0};
  for (int rise = 0; rise <= kWaitRise; ++rise) {
    const Vec2 perch = enemy.above(beside, settings.hoverHeight.value + (rise * enemy.graph().frame().cellSize().y));
    if (agent.hasClearLine(perch, enemy.above(perch, settings.hoverHeight.value)) && agent.canReach(perch)) {
      return perch;
    }
  }
  return agent.position();
}

void handleCover(EnemyMachine& enemy, const FlyerSettings& settings) {
  Memory& memory = enemy.memory;
  const Vec2 footing = enemy.targetFooting();
  if (settings.coverMode == CoverMode::Follow) {
    memory.spot = enemy.pursue(footing) ? std::optional(footing) : std::nullopt;
  } else if (settings.coverMode == CoverMode::GiveUp) {
    memory.spot.reset();
    enemy.agent().stop();
    enemy.setTargetReachable(false);
  } else {
    if (!memory.isWaiting || lengthOf(footing - memory.mark) > kWaitSlack * enemy.cellWidth()) {
      memory.mark = footing;
      memory.spot = findPerch(enemy, settings);
      enemy.agent().setDestination(*memory.spot);
    }
    memory.isWaiting = true;
    enemy.setTargetReachable(enemy.agent().canReach(footing));
  }
}

void plan(EnemyMachine& enemy, const FlyerSettings& settings) {
  if (!enemy.isRepathDue()) {
    return;
  }
  if (const auto hover = findHover(enemy)) {
    enemy.memory.spot = hover;
    enemy.memory.isWaiting = false;
    enemy.setTargetReachable(enemy.agent().setDestination(*hover));
  } else {
    handleCover(enemy, settings);
  }
}

void chase(EnemyMachine& enemy, const FlyerSettings& settings) {
  plan(enemy, settings);
  enemy.faceTarget();
  const Vec2 position = enemy.agent().position();
  const Memory& memory = enemy.memory;
  if (memory.spot && !memory.isWaiting && lengthOf(*memory.spot - position) <= kHoverSlack * enemy.cellWidth() &&
      findDive(enemy, position, enemy.targetFooting())) {
    enemy.windUp();
  }
}

// The dive is aimed when it starts and not steered, so a target that keeps moving dodges it.
void hover(EnemyMachine& enemy, const FlyerSettings& settings) {
  enemy.faceTarget();
  if (!enemy.hasElapsed(settings.diveWindup)) {
    return;
  }
  const Vec2 position = enemy.agent().position();
  auto end = findDive(enemy, position, enemy.target().position);
  end = end ? end : findDive(enemy, position, enemy.targetFooting());
  const bool dives =
      end &&
      enemy.distanceToTarget() <= 2 * (settings.hoverHeight.value + settings.hoverOffset.value + enemy.cellWidth()) &&
      enemy.agent().dash(*end, settings.diveSpeed.value);
  enemy.setState(dives ? EnemyState::Attack : EnemyState::Chase);
}

void dive(EnemyMachine& enemy, const FlyerSettings& settings) {
  if (!enemy.memory.hasHit && enemy.touchesTarget(settings.hitRadius.value)) {
    enemy.memory.hasHit = true;
    enemy.hitTarget();
  }
  if (!enemy.agent().isDashing() || enemy.hasElapsed(kLongestDive)) {
    enemy.agent().stop();
    enemy.setState(EnemyState::Recover);
  }
}

void update(EnemyMachine& enemy) {
  const auto& settings = enemy.tuning<FlyerSettings>();
  if (enemy.state() == EnemyState::Chase) {
    chase(enemy, settings);
  } else if (enemy.state() == EnemyState::Windup) {
    hover(enemy, settings);
  } else if (enemy.state() == EnemyState::Attack) {
    dive(enemy, settings);
  } else if (enemy.hasElapsed(settings.diveCooldown)) {
    enemy.setState(EnemyState::Chase);
  } else {
    plan(enemy, settings);
  }
}

bool canEngage(EnemyMachine& enemy) {
  return findHover(enemy) || (enemy.tuning<FlyerSettings>().coverMode != CoverMode::GiveUp &&
                              enemy.agent().canReach(enemy.targetFooting()));
}

}  // namespace

const Tactics kFlyerTactics{update, canEngage, 4};

}  // namespace ledgenav
