// Finds a chain of rooms between two points, and pulls a string through it.
#pragma once

#include <vector>

#include "search/fly_strip.hpp"
#include "search/open_list.hpp"

namespace ledgenav {

/// A point and the room that holds it.
struct FlyPlace {
  FlyRoom* room = nullptr;
  Vec2 point;
};

/// The result depends on the rooms and on whether landmarks are used, never on earlier searches.
class FlySearch {
 public:
  /// `aspect` is the height of a cell over its width.
  explicit FlySearch(double aspect) : aspect_(aspect) {}

  /// Appends the path's corners and its end. The two places must be connected.
  void findPath(FlyPlace from, FlyPlace to, bool usesLandmarks, std::vector<Vec2>& points);
  /// Fills in the landmarks of all the rooms of one region, if it winds enough to need them.
  void measureLandmarks(std::span<FlyRoom* const> region);
  [[nodiscard]] std::uint32_t expandedCount() const { return expanded_; }
  [[nodiscard]] double distance(Vec2 a, Vec2 b) const { return lengthOf({b.x - a.x, (b.y - a.y) * aspect_}); }
  /// True when the rooms' stamps must be set to zero before the next search, which then starts counting again.
  [[nodiscard]] bool takeStampOverflow();

 private:
  struct Door {
    double x = 0;
    double top = 0;
    double bottom = 0;
  };

  [[nodiscard]] static Door doorBetween(const FlyRoom& a, const FlyRoom& b);
  void push(FlyRoom& room);
  /// With no room to go to, it settles the whole region.
  void run(FlyPlace from, FlyPlace to);
  [[nodiscard]] double estimate(const FlyRoom& room, Vec2 point, FlyPlace goal) const;
  /// Returns the most promising neighbour, or null, and queues the others.
  FlyRoom* expand(const FlyRoom& room, FlyPlace goal);
  [[nodiscard]] bool wasWinding(std::span<FlyRoom* const> region, Vec2 start) const;
  void listDoors(const FlyRoom& last, Vec2 goal);
  void pullString(Vec2 apex, std::vector<Vec2>& points) const;

  double aspect_;
  std::uint32_t stamp_ = 0;
  std::uint32_t expanded_ = 0;
  bool usesLandmarks_ = false;
  /// Its keys hold a priority above an index into `queued_`.
  OpenList open_;
  std::vector<FlyRoom*> queued_;
  /// From the goal back to the start.
  std::vector<Door> doors_;
};

}  // namespace ledgenav
