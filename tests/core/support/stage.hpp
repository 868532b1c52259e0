// A world to try drawn levels in.
#pragma once

#include <gtest/gtest.h>

#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "ledgenav/world.hpp"
#include "support/drawn_terrain.hpp"

namespace ledgenav::test {

/// Seeded solid and one-way ledges on every third row, above a floor.
Rows ledgeRows(int width, int height, std::uint32_t seed);

/// The feet of a body standing in a cell, at cell size 1.
constexpr Vec2 feet(int col, int row) { return {col + 0.5, row + 1.0}; }

/// The default profile with a body that fits into one cell.
MovementProfile shortBody();

/// A world with one graph and one profile.
struct Stage {
  explicit Stage(const Rows& rows, const MovementProfile& body = shortBody(), const WorldSettings& settings = {},
                 const GraphSettings& placement = {});

  /// Throws if there is no node in the cell.
  NodeIndex nodeAt(int col, int row) { return graph.nodeAt({col, row}).value(); }
  std::optional<Link> link(CellCoord from, CellCoord to);
  std::vector<Link> links();
  Path path(Vec2 from, Vec2 to, const PathOptions& options = {});
  /// How many events of the type are waiting. Clears all.
  int takeEvents(EventType type);

  World world;
  GraphId id;
  Graph& graph;
  ProfileId profile;
};

/// The code of the Error that `call` throws, if it throws one.
template <class Call>
std::optional<ErrorCode> errorOf(Call call) {
  try {
    call();
  } catch (const Error& error) {
    return error.code();
  }
  return std::nullopt;
}

}  // namespace ledgenav::test
