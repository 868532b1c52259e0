#include "search/fly_strip.hpp"

#include <numeric>

namespace ledgenav {
namespace {

// The body is planned this much smaller, so that a gap of exactly its size is a room and not a line.
constexpr double kSqueeze = kSkin / 4;
// A slope is planned as stairs of at most this rise, which lie on its outside.
constexpr double kStairRise = 0.125;

// Between whole cells, a body that is grown up to a whole number of cells passes wherever the body itself does.
double grownHalf(double half, double margin) {
  return std::min(half + margin, std::ceil((2 * half) - kSkin) / 2) - kSqueeze;
}

// The places that the centre cannot be, ordered by their top.
class Obstacles {
 public:
  Obstacles(const Terrain& terrain, const FlyShape& shape, int firstCol, int lastCol)
      : tight_(shape.hull.half - Vec2{kSqueeze, kSqueeze}),
        roomy_{grownHalf(shape.hull.half.x, shape.margin.x), grownHalf(shape.hull.half.y, shape.margin.y)} {
    const int cols = ceilToInt(2 * roomy_.x) + 1;
    const int rows = ceilToInt(2 * roomy_.y) + 1;
    for (int row = 0; row < terrain.height(); ++row) {
      for (int col = std::max(firstCol - cols, 0); col <= std::min(lastCol + cols, terrain.width() - 1); ++col) {
        const Shape* solid = terrain.at(col, row) == Cell{} ? nullptr : obstacleAt(terrain, shape.hull, {col, row});
        if (solid != nullptr) {
          const bool isNearShape =
              terrain.mayHaveShapes() && terrain.shaped().any(CellBox{col, row, col, row}.grown(cols, rows));
          addShape(*solid, {col, row}, isNearShape ? tight_ : roomy_);
        }
      }
    }
  }

  [[nodiscard]] std::span<const FlyRect> rects() const { return rects_; }
  [[nodiscard]] Vec2 tight() const { return tight_; }

 private:
  void addShape(const Shape& shape, CellCoord cell, Vec2 half) {
    const int stairs = std::max(ceilToInt(std::abs(shape.heightRight - shape.heightLeft) / kStairRise), 1);
    const double run = (shape.right - shape.left) / stairs;
    for (int i = 0; i < stairs; ++i) {
      const double left = cell.col + shape.left + (run * i);
      const double top = std::min(surfaceY(shape, cell, left), surfaceY(shape, cell, left + run));
      add({left - half.x, left + run + half.x, top - half.y, cell.row + 1 - shape.underside + half.y});
    }
  }

  void add(FlyRect rect) {
    if (!rects_.empty()) {
      FlyRect& last = rects_.back();
      if (last.top == rect.top && last.bottom == rect.bottom && rect.left >= last.left && rect.left <= last.right) {
        last.right = std::max(last.right, rect.right);
        return;
      }
    }
    // Cells come row by row, so a rectangle is never far from its place.
    rects_.push_back(rect);
    for (std::size_t i = rects_.size() - 1; i > 0 && rects_[i - 1].top > rect.top; --i) {
      std::swap(rects_[i - 1], rects_[i]);
    }
  }

  Vec2 tight_;
  Vec2 roomy_;
  std::vector<FlyRect> rects_;
};

// Replaces `gaps` with the free ranges of y just right of `bounds.left`, and returns the x up to which they hold.
double findGaps(std::span<const FlyRect> obstacles, FlyRect bounds, std::vector<FlyRect>& gaps) {
  gaps.clear();
  double y = bounds.top;
  const auto addGapTo = [&](double bottom) {
    if (bottom > y) {
      gaps.push_back({bounds.left, 0, y, bottom});
    }
  };
  for (const FlyRect& obstacle : obstacles) {
    if (obstacle.left > bounds.left) {
      bounds.right = std::min(bounds.right, obstacle.left);
    } else if (obstacle.right > bounds.left) {
      bounds.right = std::min(bounds.right, obstacle.right);
      addGapTo(std::min(obstacle.top, bounds.bottom));
      y = std::max(y, obstacle.bottom);
    }
  }
  addGapTo(bounds.bottom);
  return bounds.right;
}

// Both lists are rooms along one vertical line, from the top. Adds the pairs of different rooms that share some of it.
void findDoors(std::span<const FlyRoom> leftRooms, std::span<const std::uint32_t> lefts,
               std::span<const FlyRoom> rightRooms, std::span<const std::uint32_t> rights,
               std::vector<FlyStrip::Joint>& doors) {
  for (std::size_t i = 0, j = 0; i < lefts.size() && j < rights.size();) {
    const FlyRoom& a = leftRooms[lefts[i]];
    const FlyRoom& b = rightRooms[rights[j]];
    if (&a != &b && std::max(a.top, b.top) < std::min(a.bottom, b.bottom)) {
      doors.push_back({lefts[i], rights[j]});
    }
    ++(a.bottom < b.bottom ? i : j);
  }
}

}  // namespace

std::uint32_t findSet(std::span<std::uint32_t> parents, std::uint32_t member) {
  while (parents[member] != member) {
    member = parents[member] = parents[parents[member]];
  }
  return member;
}

void uniteSets(std::span<std::uint32_t> parents, std::uint32_t a, std::uint32_t b) {
  a = findSet(parents, a);
  b = findSet(parents, b);
  parents[std::max(a, b)] = std::min(a, b);
}

void FlyStrip::build(const Terrain& terrain, const FlyShape& shape, std::uint32_t index) {
  const int firstCol = static_cast<int>(index) * kCols;
  const Obstacles obstacles(terrain, shape, firstCol, firstCol + kCols - 1);
  const Vec2 half = obstacles.tight();
  cutRooms(obstacles.rects(),
           {std::max<double>(firstCol, half.x), std::min<double>(firstCol + kCols, terrain.width() - half.x),
            -kSkyHeight, terrain.height() - half.y});
  for (FlyRoom& room : rooms_) {
    room.strip = index;
  }
  numberPatches();
}

// Sweeps from left to right. A room goes on for as long as its range of y stays the same.
void FlyStrip::cutRooms(std::span<const FlyRect> obstacles, FlyRect bounds) {
  rooms_.clear();
  doors_.clear();
  leftEdge_.clear();
  rightEdge_.clear();
  std::vector<FlyRect> gaps;
  std::vector<std::uint32_t> before;
  for (bool isFirst = true; bounds.left < bounds.right; isFirst = false) {
    bounds.left = findGaps(obstacles, bounds, gaps);
    before.swap(rightEdge_);
    rightEdge_.clear();
    std::size_t i = 0;
    for (const FlyRect& gap : gaps) {
      while (i < before.size() && rooms_[before[i]].top < gap.top) {
        ++i;
      }
      if (i < before.size() && rooms_[before[i]].top == gap.top && rooms_[before[i]].bottom == gap.bottom) {
        rightEdge_.push_back(before[i]);
      } else {
        rightEdge_.push_back(static_cast<std::uint32_t>(rooms_.size()));
        static_cast<FlyRect&>(rooms_.emplace_back()) = gap;
      }
      rooms_[rightEdge_.back()].right = bounds.left;
    }
    findDoors(rooms_, before, rooms_, rightEdge_, doors_);
    if (isFirst) {
      leftEdge_ = rightEdge_;
    }
  }
}

void FlyStrip::numberPatches() {
  std::vector<std::uint32_t> parents(rooms_.size());
  std::iota(parents.begin(), parents.end(), 0U);
  for (const Joint door : doors_) {
    uniteSets(parents, door.own, door.right);
  }
  patchCount_ = 0;
  for (std::uint32_t i = 0; i < rooms_.size(); ++i) {
    const std::uint32_t first = findSet(parents, i);
    rooms_[i].patch = first == i ? patchCount_++ : rooms_[first].patch;
  }
}

void FlyStrip::link(FlyStrip* left, FlyStrip* right) {
  std::vector<Joint> leftDoors;
  joints_.clear();
  if (left != nullptr) {
    findDoors(left->rooms_, left->rightEdge_, rooms_, leftEdge_, leftDoors);
  }
  if (right != nullptr) {
    findDoors(rooms_, rightEdge_, right->rooms_, right->leftEdge_, joints_);
  }
  // The first pass counts each room's doors, and the second puts them in their places.
  std::vector<std::uint32_t> ends(rooms_.size() + 1);
  neighbours_.resize((2 * doors_.size()) + leftDoors.size() + joints_.size());
  for (const bool isCounting : {true, false}) {
    const auto add = [&](std::uint32_t room, FlyRoom& other) {
      if (isCounting) {
        ++ends[room + 1];
      } else {
        neighbours_[ends[room]++] = &other;
      }
    };
    for (const Joint door : doors_) {
      add(door.own, rooms_[door.right]);
      add(door.right, rooms_[door.own]);
    }
    for (std::size_t i = 0; left != nullptr && i < leftDoors.size(); ++i) {
      add(leftDoors[i].right, left->rooms_[leftDoors[i].own]);
    }
    for (std::size_t i = 0; right != nullptr && i < joints_.size(); ++i) {
      add(joints_[i].own, right->rooms_[joints_[i].right]);
    }
    if (isCounting) {
      std::partial_sum(ends.begin(), ends.end(), ends.begin());
    }
  }
  for (std::uint32_t i = 0, start = 0; i < rooms_.size(); start = ends[i++]) {
    rooms_[i].neighbours = std::span(neighbours_).subspan(start, ends[i] - start);
  }
  for (std::size_t i = 0; right != nullptr && i < joints_.size(); ++i) {
    joints_[i] = {rooms_[joints_[i].own].patch, right->rooms_[joints_[i].right].patch};
  }
}

}  // namespace ledgenav
