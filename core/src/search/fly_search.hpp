// Finds a chain of rooms between two points, and pulls a string through it.
#pragma once

#include <vector>

#include "search/fly_strip.hpp"

namespace ledgenav {

/// A point and the room that holds it.
struct FlyPlace {
  FlyRoom* room = nullptr;
  Vec2 point;
};

/// The result depends on the rooms alone, never on earlier searches.
class FlySearch {
 public:
  /// `aspect` is the height of a cell over its width.
  explicit FlySearch(double aspect) : aspect_(aspect) {}

  /// Appends the path's corners and its end. The two places must be connected.
  void findPath(FlyPlace from, FlyPlace to, std::vector<Vec2>& points);
  [[nodiscard]] std::uint32_t expandedCount() const { return expanded_; }
  [[nodiscard]] double distance(Vec2 a, Vec2 b) const { return lengthOf({b.x - a.x, (b.y - a.y) * aspect_}); }
  /// True when the rooms' stamps must be set to zero before the next search, which then starts counting again.
  [[nodiscard]] bool takeStampOverflow();

 private:
  struct Waiting {
    double priority = 0;
    FlyRoom* room = nullptr;
  };
  struct Door {
    double x = 0;
    double top = 0;
    double bottom = 0;
  };

  [[nodiscard]] static Door doorBetween(const FlyRoom& a, const FlyRoom& b);
  void push(Waiting waiting);
  FlyRoom* pop();
  void expand(const FlyRoom& room, Vec2 goal);
  void listDoors(const FlyRoom& last, Vec2 goal);
  void pullString(Vec2 apex, std::vector<Vec2>& points) const;

  double aspect_;
  std::uint32_t stamp_ = 0;
  std::uint32_t expanded_ = 0;
  std::vector<Waiting> open_;
  /// From the goal back to the start.
  std::vector<Door> doors_;
};

}  // namespace ledgenav
