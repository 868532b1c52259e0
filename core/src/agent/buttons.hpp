// Turns what an agent wants of its body into presses for a game's player controller, in grid space.
#pragma once

#include "ledgenav/body.hpp"
#include "ledgenav/path.hpp"
#include "motion/mover.hpp"

namespace ledgenav {

/// Presses left, right or neither: whichever brings `speed` nearest to `wanted` in one step. `gain` is as in Mover.
void pressSideways(const Mover& mover, double speed, double wanted, double gain, Buttons& buttons);

/// Jump and dash, and the way of a dash, in one step of a flight.
void pressMoves(const Mover& mover, const Link& link, std::uint32_t step, Buttons& buttons);

/// A wall jump in a link's moves.
struct WallKick {
  /// -1 or 1: where the wall is. Zero for no wall jump.
  int side = 0;
  std::uint32_t step = 0;
  /// The x of the feet when the body touches the wall.
  double contactX = 0;
};

/// The wall jump that comes in `step` or in the next few.
[[nodiscard]] WallKick comingWallKick(const Terrain& terrain, const Mover& mover, const Link& link, std::uint32_t step);

/// A button cannot hold a speed below the top one, so the run-up is moved to reach it in the very step of the launch.
void fitRunUpToButtons(const Mover& mover, Link& link);

}  // namespace ledgenav
