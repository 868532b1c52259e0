// Links and paths as results: plain values in world space that outlive the graph they came from.
#pragma once

#include <cstddef>
#include <cstdint>
#include <optional>
#include <span>
#include <vector>

#include "ledgenav/profile.hpp"
#include "ledgenav/terrain.hpp"

namespace ledgenav {

/// Nodes are numbered row by row from the top left, the same for every profile.
using NodeIndex = std::uint32_t;

/// Before physics step `step` (from 0), hold `vx` from then on, and set `vy` once if given.
struct Move {
  std::uint32_t step = 0;
  double vx = 0;
  std::optional<double> vy;
};

/// The steps before the first move that sets vy, or zero if none does.
[[nodiscard]] std::uint32_t countRunUpSteps(std::span<const Move> moves);

struct Link {
  NodeIndex from = 0;
  NodeIndex to = 0;
  LinkType type = LinkType::Walk;
  /// Seconds from node to node, times area costs, plus the profile's penalty for the type.
  double cost = 0;
  /// Where the feet leave and meet the ground. For a link that is not airborne: where the body stands on each node.
  Vec2 takeoff;
  Vec2 landing;
  /// The launch velocity; x is the first sideways speed, which starts after `steerDelay` steps.
  Vec2 velocity;
  /// All the steps from `takeoff` to `landing`. A body with momentum spends the first `runUpSteps` of them on the
  /// ground.
  std::uint32_t airSteps = 0;
  std::uint32_t runUpSteps = 0;
  std::uint32_t steerDelay = 0;
  /// The whole recipe of an airborne link, from rest on `takeoff`. Empty for other links.
  std::vector<Move> moves;
  /// For Ride and Custom links: which one of the graph's it is.
  std::uint32_t tag = 0;
};

enum class PathStatus : std::uint8_t { Found, Partial, Unreachable, LimitReached, NoStart, NoGoal };

struct PathOptions {
  /// When the goal cannot be reached, lead to the reachable node closest to it, with the status Partial.
  bool allowPartial = false;
  /// The most nodes to expand. Zero takes the graph's setting.
  std::uint32_t maxSearchNodes = 0;
};

/// Reuse one Path for many queries, and they allocate nothing. It is kept packed; `link` and `point` unpack.
class Path {
 public:
  Path();

  [[nodiscard]] PathStatus status() const;
  [[nodiscard]] bool found() const { return status() == PathStatus::Found; }
  [[nodiscard]] double cost() const;
  /// Zero unless the status is Found or Partial.
  [[nodiscard]] std::size_t nodeCount() const;
  [[nodiscard]] std::size_t linkCount() const { return nodeCount() == 0 ? 0 : nodeCount() - 1; }
  [[nodiscard]] NodeIndex node(std::size_t i) const;
  /// Where the body stands on node `i`.
  [[nodiscard]] Vec2 point(std::size_t i) const;
  /// The link from node `i` to node `i + 1`.
  [[nodiscard]] Link link(std::size_t i) const;
  /// Keeps the leading links that cost at most `maxCost` together. A path that loses a link becomes Partial.
  void truncateByCost(double maxCost);

  /// The whole path as one block of memory, for copying it out of and back into this build. Not a stored format.
  [[nodiscard]] std::span<const std::byte> bytes() const { return {bytes_.data(), size_}; }
  void assignBytes(std::span<const std::byte> bytes);
  /// Where in those bytes the node indices lie, side by side.
  [[nodiscard]] static std::size_t nodeOffset();

 private:
  friend class PathPacker;
  std::vector<std::byte> bytes_;
  std::size_t size_ = 0;
};

}  // namespace ledgenav
