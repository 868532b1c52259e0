#include "agent/actor.hpp"
#include "ledgenav/flyers.hpp"
#include "search/fly_space.hpp"

namespace ledgenav {

Vec2 FreeSpace::centreOf(Vec2 feet, const char* name) const {
  return checkedToGrid(frame_, feet, name) - Vec2{0, space_->shape().hull.half.y};
}

Vec2 FreeSpace::feetOf(Vec2 centre) const { return frame_.toWorld(centre + Vec2{0, space_->shape().hull.half.y}); }

bool FreeSpace::hasClearLine(Vec2 from, Vec2 to) const {
  return space_->hasClearLine(centreOf(from, "from"), centreOf(to, "to"));
}

bool FreeSpace::canReach(Vec2 from, Vec2 to) const {
  return space_->canReach(centreOf(from, "from"), centreOf(to, "to"));
}

PathStatus FreeSpace::findPath(Vec2 from, Vec2 to, FlightPath& path, bool allowPartial) const {
  const Vec2 start = centreOf(from, "from");
  const Vec2 goal = centreOf(to, "to");
  path.status = space_->findPath(start, goal, path.points, {allowPartial, true});
  path.length = 0;
  for (std::size_t i = 0; i < path.points.size(); ++i) {
    Vec2& point = path.points[i];
    // The two ends are given back as they came, with no rounding from the way through grid space.
    point = i == 0 ? from : point == goal ? to : feetOf(point);
    path.length += i == 0 ? 0 : lengthOf(point - path.points[i - 1]);
  }
  return path.status;
}

std::uint32_t FreeSpace::lastExpandedCount() const { return space_->lastExpandedCount(); }

std::vector<Box> FreeSpace::boxes(const Box& view) const {
  const auto ordered = [](Vec2 a, Vec2 b) {
    return Box{{std::min(a.x, b.x), std::min(a.y, b.y)}, {std::max(a.x, b.x), std::max(a.y, b.y)}};
  };
  const Box grid = ordered(centreOf(view.min, "view"), centreOf(view.max, "view"));
  std::vector<FlyRect> rooms;
  space_->listRooms({grid.min.x, grid.max.x, grid.min.y, grid.max.y}, rooms);
  std::vector<Box> boxes;
  boxes.reserve(rooms.size());
  for (const FlyRect& room : rooms) {
    boxes.push_back(ordered(feetOf({room.left, room.top}), feetOf({room.right, room.bottom})));
  }
  return boxes;
}

}  // namespace ledgenav
