// Where one size of flying body can be on one terrain, and the ways between. Points are the body's centre, in grid
// space.
#pragma once

#include <vector>

#include "ledgenav/path.hpp"
#include "search/fly_search.hpp"

namespace ledgenav {

struct FlyOptions {
  /// When the goal cannot be reached, lead to the reachable place closest to it.
  bool allowPartial = false;
  /// Landmarks speed up long searches in winding levels. After an edit they are measured again only once searches have
  /// cost as much, so a path that uses them depends on what was asked before. The simulation must not.
  bool mayUseLandmarks = false;
};

/// Builds and repairs itself when it is asked something.
class FlySpace {
 public:
  /// The terrain must outlive the space. `aspect` is the height of a cell over its width.
  FlySpace(const Terrain& terrain, const FlyShape& shape, double aspect);

  [[nodiscard]] const FlyShape& shape() const { return shape_; }
  /// The level's sides and its bottom edge are limits; the sky is open.
  [[nodiscard]] bool isFree(Vec2 centre) const { return hasClearLine(centre, centre); }
  [[nodiscard]] bool hasClearLine(Vec2 from, Vec2 to) const;

  /// Replaces `points` with the path, from `from` on; it is empty unless the status is Found or Partial. An end at
  /// which the body does not fit moves to a free place nearby, but never through solid ground.
  PathStatus findPath(Vec2 from, Vec2 to, std::vector<Vec2>& points, FlyOptions options = {});
  /// Needs no search.
  [[nodiscard]] bool canReach(Vec2 from, Vec2 to);
  /// The free place nearest to a point, whatever lies between.
  [[nodiscard]] std::optional<Vec2> nearestFree(Vec2 centre);
  [[nodiscard]] std::uint32_t lastExpandedCount() const { return lastExpanded_; }
  /// Appends the rooms that overlap `view`.
  void listRooms(FlyRect view, std::vector<FlyRect>& out);

  void markEdited(CellBox cells);

 private:
  static constexpr std::uint32_t kAnyRegion = UINT32_MAX;

  struct Wanted {
    double radius = kInfinity;
    std::uint32_t region = kAnyRegion;
    /// If given, the place must be in sight of this point.
    std::optional<Vec2> eye;
  };

  void repair();
  void joinRegions();
  void measureLandmarks();
  [[nodiscard]] std::uint32_t regionOf(const FlyRoom& room) const {
    return regions_[firstPatches_[room.strip] + room.patch];
  }
  [[nodiscard]] std::size_t stripAt(double x) const;
  [[nodiscard]] FlyPlace nearest(Vec2 point, const Wanted& wanted);
  [[nodiscard]] FlyPlace snap(Vec2 centre);
  void dropIfNeedless(std::vector<Vec2>& points, std::size_t index) const;

  const Terrain* terrain_;
  FlyShape shape_;
  FlySearch search_;
  std::vector<FlyStrip> strips_;
  std::vector<std::uint8_t> isStale_;
  bool needsRepair_ = true;
  /// Per strip, where its patches start in `regions_`.
  std::vector<std::uint32_t> firstPatches_;
  std::vector<std::uint32_t> regions_;
  std::uint32_t lastExpanded_ = 0;
  bool hasLandmarks_ = false;
  /// How many more rooms searches must expand before landmarks are worth measuring.
  std::int64_t landmarkPrice_ = 0;
};

}  // namespace ledgenav
