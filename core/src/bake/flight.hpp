// An airborne link's recipe, packed. Speeds are fractions of the profile's, so rounding never exceeds a top speed.
#pragma once

#include <cstdint>
#include <limits>
#include <span>
#include <vector>

#include "ledgenav/path.hpp"

namespace ledgenav {

struct PackedMove {
  std::uint32_t step = 0;
  /// Sideways speed over runSpeed.
  float run = 0;
  /// Upward speed over Mover::liftSpeed, or NaN to leave it alone.
  float lift = std::numeric_limits<float>::quiet_NaN();
};

/// A position relative to the bottom left corner of a cell, which stays precise on any size of level.
struct CellOffset {
  float x = 0;
  float y = 0;

  [[nodiscard]] static CellOffset of(Vec2 position, CellCoord cell) {
    return {static_cast<float>(position.x - cell.col), static_cast<float>(position.y - (cell.row + 1))};
  }
  [[nodiscard]] Vec2 from(CellCoord cell) const { return {cell.col + double{x}, cell.row + 1 + double{y}}; }
  friend bool operator==(CellOffset, CellOffset) = default;
};

struct Flight {
  /// From the cells of the link's two nodes.
  CellOffset takeoff;
  CellOffset landing;
  std::uint32_t firstMove = 0;
  std::uint16_t moveCount = 0;
  std::uint16_t airSteps = 0;
};

/// A flight before it is packed, in grid space.
struct FlightPlan {
  Vec2 takeoff;
  Vec2 landing;
  std::uint32_t airSteps = 0;
  std::vector<PackedMove> moves;
};

/// How packed moves turn into speeds, and grid space into the space of the result.
struct LinkScale {
  /// The default frame leaves the link in grid space.
  Frame frame;
  double runSpeed = 0;
  double liftSpeed = 0;

  /// Sets the link's takeoff, landing, airSteps, moves, velocity and steerDelay. The two points are in grid space.
  void unpack(Vec2 takeoff, Vec2 landing, std::uint32_t airSteps, std::span<const PackedMove> moves, Link& link) const;
};

[[nodiscard]] constexpr bool isAirborne(LinkType type) {
  return type == LinkType::Jump || type == LinkType::Fall || type == LinkType::DropThrough;
}

}  // namespace ledgenav
