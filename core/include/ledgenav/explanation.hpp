// Why a trip is impossible, and what would make it possible.
#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "ledgenav/types.hpp"

namespace ledgenav {

enum class Obstacle : std::uint8_t {
  None,
  NoStart,
  NoGoal,
  TooHigh,
  TooFar,
  Blocked,
  BodyTooTall,
  BodyTooWide,
  Hazard,
  FallTooLong,
  TooSteep,
  NeedsLadder,
  NeedsDrop,
  NeedsRunUp,
  AreaForbidden,
  LinkClosed,
  Sealed,
};

/// One setting of the profile and its new value, which a bake has shown to get the body past the obstacle.
struct ProfileFix {
  /// A name in MovementProfile's field table, or "areaCosts", whose infinite costs are to be removed.
  const char* field = "";
  /// In world units; 0 or 1 for a flag.
  double value = 0;
  /// False if, on a level too large to bake for every trial, another obstacle lies further on.
  bool opensTrip = true;
};

struct Explanation {
  Obstacle reason = Obstacle::None;
  /// One or two sentences for a person.
  std::string message;
  /// By how much the body misses, where the reason is a distance.
  double shortfall = 0;
  /// The hop or the walk that fails, and the feet along the body's best try at it.
  Vec2 takeoff;
  Vec2 landing;
  std::vector<Vec2> arc;
  /// What the body runs into.
  std::optional<CellCoord> cell;
  /// The smallest change found. There is none if no single setting helps.
  std::optional<ProfileFix> fix;
  /// Where a jump fails: the moves that would each do in place of `fix`, such as one more air jump or a dash.
  std::vector<ProfileFix> moveFixes;

  [[nodiscard]] bool isReachable() const { return reason == Obstacle::None; }
};

}  // namespace ledgenav
