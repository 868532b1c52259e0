#include "agent/buttons.hpp"

#include "agent/traction.hpp"

namespace ledgenav {
namespace {

// Speeds that differ by less than this share are the same but for rounding.
constexpr double kRounding = 1e-3;
// A body closes its margin to a wall in this many steps before it jumps off.
constexpr std::uint32_t kWallLead = 2;
// How far, in columns, the rounding of a link's speeds may leave its wall jump beyond the margin.
constexpr double kWallSlack = 0.03;

enum class Action : std::uint8_t { None, Jump, Cut, Dash };

Action actionOf(const Mover& mover, const Move& move, double vyBefore) {
  if (!move.vy) {
    return Action::None;
  }
  const double drift = 2 * mover.gravity.acceleration * mover.gravity.timeStep;
  const double dashSpeed = mover.dashRun * mover.runSpeed;
  if (*move.vy < std::min(vyBefore, 0.0) - drift) {
    return Action::Jump;
  }
  if (mover.dashSteps > 0 && *move.vy >= -drift && std::abs(std::abs(move.vx) - dashSpeed) <= dashSpeed * kRounding) {
    return Action::Dash;
  }
  return std::abs(*move.vy - (vyBefore * mover.profile.jumpCut)) <= -vyBefore * kRounding ? Action::Cut : Action::None;
}

}  // namespace

void pressSideways(const Mover& mover, double speed, double wanted, double gain, Buttons& buttons) {
  const double from = std::clamp(speed, -mover.runSpeed, mover.runSpeed);
  const auto missOf = [&](int direction) {
    return std::abs(accelerate(mover, from, direction * mover.runSpeed, gain) - wanted);
  };
  const int direction = missOf(-1) < missOf(1) ? -1 : 1;
  const bool isWorthPressing = missOf(direction) < missOf(0) - (kRounding * kRounding);
  buttons.left = isWorthPressing && direction < 0;
  buttons.right = isWorthPressing && direction > 0;
}

// Jump stays down through a rise, and is up for a step before the next press.
void pressMoves(const Mover& mover, const Link& link, std::uint32_t step, Buttons& buttons) {
  auto move = link.moves.begin();
  double vy = 0;
  bool hasDashed = false;
  for (std::uint32_t at = 0; at <= step + 1; ++at) {
    const Move* now = move != link.moves.end() && move->step == at ? &*move++ : nullptr;
    const Action action = now != nullptr ? actionOf(mover, *now, vy) : Action::None;
    if (at > step) {
      buttons.jump = buttons.jump && action != Action::Jump;
      return;
    }
    vy = now != nullptr ? now->vy.value_or(vy) : vy;
    buttons.jump = action == Action::Jump || (buttons.jump && action == Action::None && vy < 0);
    const bool startsDash = action == Action::Dash && !hasDashed && at > link.runUpSteps + 1;
    hasDashed = hasDashed || startsDash;
    if (startsDash && at == step) {
      buttons.dash = true;
      buttons.left = now->vx < 0;
      buttons.right = now->vx > 0;
    }
    vy = at < link.runUpSteps ? 0 : mover.gravity.step({0, vy}).vy;
  }
}

WallKick comingWallKick(const Terrain& terrain, const Mover& mover, const Link& link, std::uint32_t step) {
  if (!mover.canWallJump()) {
    return {};
  }
  auto move = link.moves.begin();
  auto [x, y] = link.takeoff;
  Vec2 velocity;
  for (std::uint32_t at = 0; at <= step + kWallLead && move != link.moves.end(); ++at) {
    if (move->step == at) {
      if (at >= step && at > link.runUpSteps && actionOf(mover, *move, velocity.y) == Action::Jump) {
        const int side = wallSide(terrain, mover, {x, y}, kWallSlack);
        return {side, at, std::round(x + (side * mover.halfWidth)) - (side * mover.halfWidth)};
      }
      velocity = {move->vx, move->vy.value_or(velocity.y)};
      ++move;
    }
    const Gravity::State next = mover.gravity.step({0, velocity.y});
    x += velocity.x * mover.gravity.timeStep;
    y += at < link.runUpSteps ? 0 : next.y;
    velocity.y = at < link.runUpSteps ? 0 : next.vy;
  }
  return {};
}

void fitRunUpToButtons(const Mover& mover, Link& link) {
  const std::uint32_t count = link.runUpSteps;
  if (count == 0 || link.moves.size() <= count) {
    return;
  }
  const double launch = link.moves[count].vx;
  const double change = mover.groundGain * mover.runSpeed;
  const double presses = std::ceil((std::abs(launch) / change) - kRounding);
  for (std::uint32_t step = 0; step < count; ++step) {
    const double vx = std::copysign(std::max(presses - (count - step), 0.0) * change, launch);
    link.takeoff.x += (link.moves[step].vx - vx) * mover.gravity.timeStep;
    link.moves[step].vx = vx;
  }
}

}  // namespace ledgenav
