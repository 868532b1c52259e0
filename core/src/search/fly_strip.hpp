// The places where a flying body's centre can be within a few columns of the level, cut into rectangles.
#pragma once

#include <array>
#include <cstdint>
#include <span>
#include <vector>

#include "motion/sweep.hpp"

namespace ledgenav {

/// How far above the level the free space reaches, in rows.
inline constexpr double kSkyHeight = 1 << 19;

struct FlyRect {
  double left = 0;
  double right = 0;
  double top = 0;
  double bottom = 0;

  [[nodiscard]] Vec2 clamp(Vec2 point) const {
    return {std::min(std::max(point.x, left), right), std::min(std::max(point.y, top), bottom)};
  }
};

/// Rooms reach from an obstacle above to one below, so they meet only at their sides, and both ends of every door are
/// corners of obstacles.
struct FlyRoom : FlyRect {
  std::span<FlyRoom* const> neighbours;
  /// Rooms that are connected within their strip share a number.
  std::uint32_t patch = 0;
  std::uint32_t strip = 0;

  /// The search's record: its stamp when seen, one more when settled.
  std::uint32_t stamp = 0;
  const FlyRoom* parent = nullptr;
  Vec2 entry;
  float cost = 0;
  float priority = 0;
  /// How far the room is from each of a few rooms at the edges of its region.
  std::array<float, 8> landmarks{};
  bool hasLandmarks = false;
};

/// A body as the planner sees it.
struct FlyShape {
  Hull hull;
  /// The clearance to keep, in columns and rows. It is given up wherever it could close a gap.
  Vec2 margin;

  /// How many cells an obstacle can be from the places that it affects.
  [[nodiscard]] int reach() const { return ceilToInt(3 * std::max(hull.half.x, hull.half.y)) + 2; }
};

class FlyStrip {
 public:
  static constexpr int kCols = 16;

  /// Two patches that meet: one of this strip and one of the strip to its right.
  struct Joint {
    std::uint32_t own = 0;
    std::uint32_t right = 0;
  };

  /// Afterwards this strip and those beside it need `link`.
  void build(const Terrain& terrain, const FlyShape& shape, std::uint32_t index);
  /// Either neighbour may be null.
  void link(FlyStrip* left, FlyStrip* right);

  /// Ordered by their left edge, then from the top.
  [[nodiscard]] std::span<FlyRoom> rooms() { return rooms_; }
  [[nodiscard]] std::span<const Joint> joints() const { return joints_; }
  [[nodiscard]] std::uint32_t patchCount() const { return patchCount_; }

 private:
  void cutRooms(std::span<const FlyRect> obstacles, FlyRect bounds);
  void numberPatches();

  std::vector<FlyRoom> rooms_;
  /// Pairs of rooms that meet, as indices.
  std::vector<Joint> doors_;
  /// The rooms along the left edge and along the right edge, from the top.
  std::vector<std::uint32_t> leftEdge_;
  std::vector<std::uint32_t> rightEdge_;
  std::vector<FlyRoom*> neighbours_;
  std::vector<Joint> joints_;
  std::uint32_t patchCount_ = 0;
};

/// Union-find over `parents`, in which the smallest member names its set.
[[nodiscard]] std::uint32_t findSet(std::span<std::uint32_t> parents, std::uint32_t member);
void uniteSets(std::span<std::uint32_t> parents, std::uint32_t a, std::uint32_t b);

}  // namespace ledgenav
