#include "bake/flight.hpp"

#include <algorithm>
#include <cmath>

namespace ledgenav {
namespace {

auto firstLift(std::span<const Move> moves) {
  return std::ranges::find_if(moves, [](const Move& move) { return move.vy.has_value(); });
}

}  // namespace

std::uint32_t countRunUpSteps(std::span<const Move> moves) {
  const auto launch = firstLift(moves);
  return launch == moves.end() ? 0 : launch->step;
}

void LinkScale::unpack(Vec2 takeoff, Vec2 landing, std::uint32_t airSteps, std::span<const PackedMove> moves,
                       Link& link) const {
  link.takeoff = frame.toWorld(takeoff);
  link.landing = frame.toWorld(landing);
  link.airSteps = airSteps;
  link.velocity = {};
  link.steerDelay = 0;
  link.moves.clear();
  for (const PackedMove& move : moves) {
    const Vec2 velocity = frame.vectorToWorld({move.run * runSpeed, -move.lift * liftSpeed});
    link.moves.push_back({move.step, velocity.x, std::isnan(move.lift) ? std::nullopt : std::optional(velocity.y)});
    if (link.velocity.x == 0 && velocity.x != 0) {
      link.velocity.x = velocity.x;
      link.steerDelay = move.step;
    }
  }
  link.runUpSteps = countRunUpSteps(link.moves);
  if (const auto launch = firstLift(link.moves); launch != std::span<const Move>(link.moves).end()) {
    link.velocity = {link.runUpSteps > 0 ? launch->vx : link.velocity.x, launch->vy.value_or(0)};
  }
}

}  // namespace ledgenav
