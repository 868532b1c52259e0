#include "search/fly_search.hpp"

#include <bit>
#include <utility>

namespace ledgenav {
namespace {

// Costs are measured along a line that dodges each obstacle at the last moment, which is longer than the pulled string.
// Weighting the estimate makes up for that; without it the search would try every way round every obstacle.
constexpr double kEstimateWeight = 1.5;
// Landmark distances are measured along such lines too, and to one point of a room, so they are rough.
constexpr double kLandmarkTrust = 0.8;
// Landmarks are used where ways are this many times as long as straight lines. In the open they would only mislead.
constexpr double kWindingRatio = 1.6;

// The bits of a float that is not negative order as it does.
std::uint64_t rankOf(const FlyRoom& room) { return std::uint64_t{std::bit_cast<std::uint32_t>(room.priority)} << 32U; }

}  // namespace

bool FlySearch::takeStampOverflow() {
  const bool hasOverflowed = stamp_ > UINT32_MAX / 2;
  stamp_ = hasOverflowed ? 0 : stamp_;
  return hasOverflowed;
}

FlySearch::Door FlySearch::doorBetween(const FlyRoom& a, const FlyRoom& b) {
  return {std::max(a.left, b.left), std::max(a.top, b.top), std::min(a.bottom, b.bottom)};
}

void FlySearch::push(FlyRoom& room) {
  open_.push(rankOf(room) | queued_.size());
  queued_.push_back(&room);
}

void FlySearch::run(FlyPlace from, FlyPlace to) {
  stamp_ += 2;
  expanded_ = 0;
  open_.clear();
  queued_.clear();
  from.room->parent = nullptr;
  from.room->entry = from.point;
  from.room->cost = 0;
  for (FlyRoom* room = from.room; room != to.room;) {
    room->stamp = stamp_ + 1;
    room = expand(*room, to);
    if (room != nullptr && !open_.isEmpty() && open_.top() < rankOf(*room)) {
      push(*std::exchange(room, nullptr));
    }
    while (room == nullptr || room->stamp > stamp_) {
      if (open_.isEmpty()) {
        return;
      }
      room = queued_[static_cast<std::uint32_t>(open_.pop())];
    }
  }
}

void FlySearch::findPath(FlyPlace from, FlyPlace to, bool usesLandmarks, std::vector<Vec2>& points) {
  usesLandmarks_ = usesLandmarks && to.room->hasLandmarks;
  run(from, to);
  listDoors(*to.room, to.point);
  pullString(from.point, points);
}

bool FlySearch::wasWinding(std::span<FlyRoom* const> region, Vec2 start) const {
  double excess = 0;
  for (const FlyRoom* room : region) {
    excess += room->cost - (kWindingRatio * distance(start, room->entry));
  }
  return excess > 0;
}

// Each landmark is the room furthest from those before it.
void FlySearch::measureLandmarks(std::span<FlyRoom* const> region) {
  FlyRoom* landmark = region.front();
  for (std::size_t i = 0; i < landmark->landmarks.size(); ++i) {
    const Vec2 start{landmark->left, landmark->bottom};
    run({landmark, start}, {});
    const bool isWinding = i > 0 || wasWinding(region, start);
    float furthest = 0;
    for (FlyRoom* room : region) {
      room->hasLandmarks = isWinding;
      room->landmarks[i] = room->cost;
      const float nearest = *std::min_element(room->landmarks.begin(), room->landmarks.begin() + i + 1);
      landmark = nearest > furthest ? room : landmark;
      furthest = std::max(furthest, nearest);
    }
    if (!isWinding) {
      return;
    }
  }
}

[[gnu::always_inline]] inline double FlySearch::estimate(const FlyRoom& room, Vec2 point, FlyPlace goal) const {
  const double straight = distance(point, goal.point);
  if (!usesLandmarks_) {
    return kEstimateWeight * straight;
  }
  using Floats = float __attribute__((vector_size(16)));
  const auto larger = [](Floats a, Floats b) { return a < b ? b : a; };
  const auto own = std::bit_cast<std::array<Floats, 2>>(room.landmarks);
  const auto wanted = std::bit_cast<std::array<Floats, 2>>(goal.room->landmarks);
  const Floats gaps =
      larger(larger(own[0] - wanted[0], wanted[0] - own[0]), larger(own[1] - wanted[1], wanted[1] - own[1]));
  const double winding = std::max({gaps[0], gaps[1], gaps[2], gaps[3]});
  return kEstimateWeight * std::max(straight, winding * kLandmarkTrust);
}

// Each door is crossed where the way from the room's entry through it to the goal is shortest.
[[gnu::always_inline]] inline FlyRoom* FlySearch::expand(const FlyRoom& room, FlyPlace goal) {
  ++expanded_;
  FlyRoom* best = nullptr;
  for (FlyRoom* next : room.neighbours) {
    const bool isDeadEnd = next->neighbours.size() == 1 && next != goal.room && goal.room != nullptr;
    if (next->stamp > stamp_ || isDeadEnd) {
      continue;
    }
    const Door door = doorBetween(room, *next);
    const double before = std::abs(door.x - room.entry.x);
    const double along = goal.room == nullptr ? 0 : before / (before + std::abs(goal.point.x - door.x) + kSkin);
    const double y = room.entry.y + ((goal.point.y - room.entry.y) * along);
    const Vec2 entry{door.x, std::min(std::max(y, door.top), door.bottom)};
    const double cost = room.cost + distance(room.entry, entry);
    const auto priority = static_cast<float>(cost + (goal.room == nullptr ? 0 : estimate(*next, entry, goal)));
    if (next->stamp < stamp_ || priority < next->priority) {
      next->stamp = stamp_;
      next->parent = &room;
      next->entry = entry;
      next->cost = static_cast<float>(cost);
      next->priority = priority;
      if (best == nullptr) {
        best = next;
      } else {
        push(priority < best->priority ? *std::exchange(best, next) : *next);
      }
    }
  }
  return best;
}

// Where the chain leaves a room on the side by which it came in, the string wraps the wall between the two doors.
// Narrowing both to those corners leaves stretches that each run one way in x.
void FlySearch::listDoors(const FlyRoom& last, Vec2 goal) {
  doors_.clear();
  doors_.push_back({goal.x, goal.y, goal.y});
  for (const FlyRoom* room = &last; room->parent != nullptr; room = room->parent) {
    Door door = doorBetween(*room, *room->parent);
    const Door later = doors_.back();
    if (doors_.size() > 1 && later.x == door.x) {
      const bool isAbove = door.top < later.top;
      const double laterCorner = isAbove ? later.top : later.bottom;
      doors_.back() = {later.x, laterCorner, laterCorner};
      door.top = door.bottom = isAbove ? door.bottom : door.top;
    }
    doors_.push_back(door);
  }
}

// Keeps the range of slopes from the last corner that pass every door so far. A door outside it makes a new corner.
void FlySearch::pullString(Vec2 apex, std::vector<Vec2>& points) const {
  double lowest = -kInfinity;
  double highest = kInfinity;
  std::size_t lowestDoor = 0;
  std::size_t highestDoor = 0;
  const auto turnAt = [&](Vec2 corner) {
    if (corner != apex) {
      points.push_back(corner);
    }
    apex = corner;
    lowest = -kInfinity;
    highest = kInfinity;
  };
  for (std::size_t i = doors_.size(); i-- > 0;) {
    const Door& door = doors_[i];
    const double run = std::abs(door.x - apex.x);
    if (run == 0) {
      turnAt({door.x, std::min(std::max(apex.y, door.top), door.bottom)});
      continue;
    }
    const double toTop = (door.top - apex.y) / run;
    const double toBottom = (door.bottom - apex.y) / run;
    if (toTop > highest) {
      i = highestDoor;
      turnAt({doors_[i].x, doors_[i].bottom});
    } else if (toBottom < lowest) {
      i = lowestDoor;
      turnAt({doors_[i].x, doors_[i].top});
    } else if (door.top == door.bottom) {
      turnAt({door.x, door.top});
    } else {
      lowestDoor = toTop >= lowest ? i : lowestDoor;
      highestDoor = toBottom <= highest ? i : highestDoor;
      lowest = std::max(lowest, toTop);
      highest = std::min(highest, toBottom);
    }
  }
}

}  // namespace ledgenav
