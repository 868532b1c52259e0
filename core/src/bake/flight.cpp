#include "bake/flight.hpp"

#include <cmath>

namespace ledgenav {

void LinkScale::unpack(Vec2 takeoff, Vec2 landing, std::uint32_t airSteps, std::span<const PackedMove> moves,
                       Link& link) const {
  link.takeoff = frame.toWorld(takeoff);
  link.landing = frame.toWorld(landing);
  link.airSteps = airSteps;
  link.velocity = {};
  link.steerDelay = 0;
  link.moves.clear();
  for (const PackedMove& move : moves) {
    const Vec2 velocity = frame.vectorToWorld({move.run * runSpeed, -move.lift * jumpSpeed});
    link.moves.push_back({move.step, velocity.x, std::isnan(move.lift) ? std::nullopt : std::optional(velocity.y)});
    if (link.velocity.x == 0 && velocity.x != 0) {
      link.velocity.x = velocity.x;
      link.steerDelay = move.step;
    }
  }
  if (!link.moves.empty()) {
    link.velocity.y = link.moves.front().vy.value_or(0);
  }
}

}  // namespace ledgenav
