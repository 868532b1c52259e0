// What an enemy perceives, and what it shows.
#include "enemy/machine.hpp"

namespace ledgenav {
namespace {

// In cells: how far inside a body, or under a ceiling, a sight line ends.
constexpr double kSightInset = 0.05;
// In cells: a target this nearly above or below does not turn it round.
constexpr double kFacingSlack = 0.25;

std::uint32_t mix(std::uint32_t base, std::uint32_t color, double strength) {
  std::uint32_t mixed = 0;
  for (const unsigned shift : {0U, 8U, 16U}) {
    const double from = (base >> shift) & 0xffU;
    const double to = (color >> shift) & 0xffU;
    mixed |= static_cast<std::uint32_t>(std::round(from + ((to - from) * strength))) << shift;
  }
  return mixed;
}

// Starts full, so that the first frame of a wind-up already shows.
double blink(double seconds, double rate) {
  const double cycles = seconds * rate;
  return std::abs(1 - (2 * (cycles - std::floor(cycles))));
}

}  // namespace

bool EnemyMachine::isOpen(Vec2 from, Vec2 to) const {
  return isLineClear(graph_->terrain(), graph_->frame().toGrid(from), graph_->frame().toGrid(to));
}

bool EnemyMachine::canSee(Vec2 eye, Vec2 point) const {
  if (!isOpen(eye, point)) {
    return false;
  }
  if (!common().oneWaysBlockSight && !common().hazardsBlockSight && blockingAreas_.empty()) {
    return true;
  }
  std::bitset<256> areas;
  const auto names = graph_->terrain().areaNames();
  for (std::size_t i = 0; i < names.size(); ++i) {
    areas[i + 1] = std::ranges::find(blockingAreas_, names[i]) != blockingAreas_.end();
  }
  const Hull ray{.half = {4 * kSkin, 4 * kSkin},
                 .oneWays = common().oneWaysBlockSight ? OneWayRule::Solid : OneWayRule::Pass,
                 .hitsHazards = common().hazardsBlockSight,
                 .solidAreas = &areas};
  return !sweep(graph_->terrain(), ray, graph_->frame().toGrid(eye), graph_->frame().vectorToGrid(point - eye));
}

std::optional<SightLine> EnemyMachine::sightLine() const {
  if (!targetId() || agent_->graph() != graphId_) {
    return std::nullopt;
  }
  const double cellHeight = graph_->frame().cellSize().y;
  const double inset = kSightInset * cellHeight;
  const Vec2 feet = agent_->position();
  Vec2 eye = above(feet, std::max(common().eyeHeight.value, inset));
  if (common().eyeHeight.value > agent_->size().y - inset && !isOpen(centre(), eye)) {
    eye = above(feet, agent_->size().y - inset);
  }
  const double height = target().size.y;
  const double edge = std::min(inset, height / 2);
  for (const double level : {height - edge, height / 2, edge}) {
    const Vec2 point = above(target().position, level);
    if (canSee(eye, point)) {
      return SightLine{eye, point, true};
    }
  }
  return SightLine{eye, targetCentre(), false};
}

bool EnemyMachine::touchesTarget(double radius) const {
  const Vec2 move = agent_->velocity() * timeStep_;
  const Vec2 offset = targetCentre() - centre();
  const double back = move == Vec2{} ? 0 : std::clamp(dot(offset, move) / dot(move, move), -1.0, 0.0);
  return lengthOf(offset - (move * back)) <= radius && isOpen(centre(), targetCentre());
}

bool EnemyMachine::isSteady() const {
  return agent_->isGrounded() || agent_->canFly() || agent_->animation() == Animation::Climb;
}

void EnemyMachine::faceTarget() {
  const double offset = target().position.x - agent_->position().x;
  if (std::abs(offset) > kFacingSlack * cellWidth() && agent_->status() != AgentStatus::Moving) {
    agent_->face(offset > 0 ? 1 : -1);
  }
}

Telegraph EnemyMachine::telegraph() const {
  const EnemySettings& look = common();
  const auto show = [&](std::int32_t color, double strength) {
    const auto bits = static_cast<std::uint32_t>(color);
    return Telegraph{bits, strength, mix(static_cast<std::uint32_t>(look.baseColor), bits, strength)};
  };
  switch (state_) {
    case EnemyState::Windup: return show(look.windupColor, blink(stateTime(), look.windupBlinkRate));
    case EnemyState::Attack: return show(look.attackColor, 1);
    case EnemyState::Stunned: return show(look.stunColor, blink(stateTime(), look.stunBlinkRate));
    default: return show(look.baseColor, 0);
  }
}

}  // namespace ledgenav
