// A body's honest try at a hop that it cannot make, to show what goes wrong. Everything is in grid space.
#pragma once

#include <optional>
#include <vector>

#include "ledgenav/path.hpp"
#include "motion/mover.hpp"

namespace ledgenav {

struct Attempt {
  std::vector<Vec2> feet;
  /// The first cell that the body runs into.
  std::optional<CellCoord> cell;
  bool hitsHead = false;
};

/// Jumps fully, unless the link is a fall or not airborne, and heads for its landing at full speed: at once, or from
/// the apex.
[[nodiscard]] Attempt attemptLink(const Terrain& terrain, const Mover& mover, const Link& link, bool risesFirst);

/// The first cell that the body overlaps when it takes the way that a smaller or bolder one can.
[[nodiscard]] Attempt retraceLink(const Terrain& terrain, const Mover& mover, const std::vector<Vec2>& way);

/// Whether solid cells alone keep the two cells apart, for any body.
[[nodiscard]] bool isWalledOff(const Terrain& terrain, CellCoord from, CellCoord to);

}  // namespace ledgenav
