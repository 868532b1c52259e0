#include "search/fly_space.hpp"

#include <gtest/gtest.h>

#include <random>

namespace ledgenav {
namespace {

class Dice {
 public:
  explicit Dice(unsigned seed) : engine_(seed) {}
  int below(int limit) { return static_cast<int>(engine_() % static_cast<unsigned>(limit)); }
  double upTo(double limit) { return limit * below(1 << 20) / (1 << 20); }

 private:
  std::mt19937 engine_;
};

constexpr int kWidth = 50;
constexpr int kHeight = 20;

Terrain emptyWithShapes() {
  Terrain terrain(kWidth, kHeight);
  for (const Shape& shape : {Shape{0, 1, 0, 0, 1}, Shape{0, 1, 0, 1, 0.5}, Shape{0, 1, 0, 0.5, 0.5},
                             Shape{0.25, 0.5, 0, 1, 1}, Shape{0, 1, 0.5, 1, 1}}) {
    terrain.addShape(shape);
  }
  return terrain;
}

Cell randomCell(Dice& dice, bool hasShapes) {
  const int roll = dice.below(12);
  if (roll < 2) {
    return roll == 0 ? Cell{kOneWay} : Cell{kEmpty, kHazard};
  }
  return {hasShapes && roll < 7 ? static_cast<Fill>(kFirstShape + roll - 2) : kSolid};
}

Terrain scatter(Dice& dice, int count, bool hasShapes) {
  Terrain terrain = emptyWithShapes();
  for (int i = 0; i < count; ++i) {
    terrain.set({dice.below(kWidth), dice.below(kHeight)}, randomCell(dice, hasShapes));
  }
  return terrain;
}

FlyShape bodyOf(double width, double height, OneWayRule oneWays = OneWayRule::Pass) {
  return {{{width / 2, height / 2}, false, oneWays, true}, {0.1, 0.1}};
}

// The slow answer: a flood over every position on a lattice of quarter cells, tested by the ground bodies' geometry.
class Flood {
 public:
  Flood(const Terrain& terrain, Vec2 half) : labels_(kCols * kRows, -1) {
    for (int i = 0; i < kCols * kRows; ++i) {
      const Vec2 at = pointOf(i);
      const bool fits = at.y + half.y <= kHeight &&
                        isFree(terrain, {at.y - half.y, at.y + half.y, true}, Span::point(at.x).grown(half.x));
      labels_[static_cast<std::size_t>(i)] = fits ? 0 : -1;
    }
    for (int i = 0; i < kCols * kRows; ++i) {
      spread(i);
    }
  }
  static constexpr int kCols = kWidth * 4;
  static constexpr int kRows = (kHeight + 4) * 4;
  static Vec2 pointOf(int i) { return {(i % kCols) / 4.0, (std::floor(i / static_cast<double>(kCols)) / 4) - 4}; }
  [[nodiscard]] int labelOf(int i) const { return labels_[static_cast<std::size_t>(i)]; }

 private:
  void spread(int seed) {
    for (std::vector<int> stack{seed}; !stack.empty();) {
      const int i = stack.back();
      stack.pop_back();
      if (i >= 0 && i < kCols * kRows && labelOf(i) == 0) {
        labels_[static_cast<std::size_t>(i)] = seed + 1;
        stack.insert(stack.end(), {i - 1, i + 1, i - kCols, i + kCols});
      }
    }
  }
  std::vector<int> labels_;
};

void expectFlyable(const Terrain& terrain, Vec2 half, const std::vector<Vec2>& points) {
  for (std::size_t i = 1; i < points.size(); ++i) {
    const int samples = 1 + static_cast<int>(lengthOf(points[i] - points[i - 1]) * 8);
    for (int n = 0; n <= samples; ++n) {
      const Vec2 at = points[i - 1] + ((points[i] - points[i - 1]) * (n / static_cast<double>(samples)));
      ASSERT_TRUE(isFree(terrain, {at.y - half.y, at.y + half.y, true}, Span::point(at.x).grown(half.x - kSkin)))
          << at.x << ", " << at.y;
    }
  }
}

TEST(FlySpace, AgreesWithAFloodAndItsPathsAreFlyable) {
  int found = 0;
  int unreachable = 0;
  std::vector<Vec2> points;
  for (unsigned seed = 0; seed < 24; ++seed) {
    Dice dice(seed);
    const bool hasShapes = seed % 2 == 1;
    const FlyShape shape = std::array{bodyOf(0.8, 0.8), bodyOf(1, 1), bodyOf(1.5, 0.5), bodyOf(0.5, 2)}[seed / 2 % 4];
    const Terrain terrain = scatter(dice, 150 + (static_cast<int>(seed) * 14), hasShapes);
    const Flood flood(terrain, shape.hull.half);
    FlySpace space(terrain, shape, 1);
    for (int query = 0; query < 200; ++query) {
      const int a = dice.below(Flood::kCols * Flood::kRows);
      const int b = dice.below(Flood::kCols * Flood::kRows);
      ASSERT_EQ(space.isFree(Flood::pointOf(a)), flood.labelOf(a) > 0) << seed << " " << a;
      if (flood.labelOf(a) < 0 || flood.labelOf(b) < 0) {
        continue;
      }
      const PathStatus status =
          space.findPath(Flood::pointOf(a), Flood::pointOf(b), points, {.mayUseLandmarks = query % 2 == 0});
      ASSERT_EQ(status == PathStatus::Found, space.canReach(Flood::pointOf(a), Flood::pointOf(b)));
      if (!hasShapes) {
        ASSERT_EQ(status == PathStatus::Found, flood.labelOf(a) == flood.labelOf(b)) << seed;
      }
      if (status == PathStatus::Found) {
        ++found;
        expectFlyable(terrain, shape.hull.half, points);
        EXPECT_TRUE(hasShapes || points.back() == Flood::pointOf(b));
      } else {
        ++unreachable;
        EXPECT_EQ(space.lastExpandedCount(), 0U);
      }
    }
  }
  EXPECT_GT(found, 500);
  EXPECT_GT(unreachable, 50);
}

TEST(FlySpace, AfterEditsItAnswersAsAFreshOne) {
  Dice dice(5);
  Terrain terrain = scatter(dice, 250, true);
  const FlyShape shape = bodyOf(1.2, 0.7, OneWayRule::Solid);
  FlySpace edited(terrain, shape, 1);
  std::vector<Vec2> actual;
  std::vector<Vec2> expected;
  for (int edit = 0; edit < 120; ++edit) {
    const CellCoord at{dice.below(kWidth), dice.below(kHeight)};
    terrain.set(at, dice.below(3) == 0 ? randomCell(dice, true) : Cell{});
    edited.markEdited({at.col, at.row, at.col, at.row});
    FlySpace fresh(terrain, shape, 1);
    for (int query = 0; query < 5; ++query) {
      const Vec2 from{dice.upTo(kWidth), dice.upTo(kHeight)};
      const Vec2 to{dice.upTo(kWidth), dice.upTo(kHeight)};
      ASSERT_EQ(edited.findPath(from, to, actual, {.allowPartial = true}),
                fresh.findPath(from, to, expected, {.allowPartial = true}));
      ASSERT_EQ(actual, expected);
    }
  }
}

Terrain wallWithGap(Cell above, Cell below) {
  Terrain terrain = emptyWithShapes();
  for (int i = 0; i < kWidth; ++i) {
    terrain.set({i, 0}, {kSolid});
    terrain.set({20, i % kHeight}, {kSolid});
  }
  terrain.set({20, 9}, above);
  terrain.set({20, 10}, below);
  return terrain;
}

bool passes(const Terrain& terrain, const FlyShape& shape) {
  return FlySpace(terrain, shape, 1).canReach({5, 5}, {40, 5});
}

TEST(FlySpace, FitsThroughGapsOffTheGrid) {
  const Terrain halves = wallWithGap({kFirstShape + 4}, {kFirstShape + 2});
  EXPECT_TRUE(passes(halves, bodyOf(0.8, 1)));
  EXPECT_FALSE(passes(halves, bodyOf(0.8, 1.01)));
  const Terrain underHalf = wallWithGap({kSolid}, {kFirstShape + 2});
  EXPECT_TRUE(passes(underHalf, bodyOf(0.8, 0.49)));
  EXPECT_FALSE(passes(underHalf, bodyOf(0.8, 0.51)));
}

TEST(FlySpace, OneWaysAndHazardsBlockOnlyWhenAsked) {
  const Terrain oneWay = wallWithGap({kSolid}, {kOneWay});
  EXPECT_TRUE(passes(oneWay, bodyOf(0.8, 0.8)));
  EXPECT_FALSE(passes(oneWay, bodyOf(0.8, 0.8, OneWayRule::Solid)));
  const Terrain hazard = wallWithGap({kSolid}, {kEmpty, kHazard});
  FlyShape reckless = bodyOf(0.8, 0.8);
  EXPECT_FALSE(passes(hazard, reckless));
  reckless.hull.hitsHazards = false;
  EXPECT_TRUE(passes(hazard, reckless));
}

TEST(FlySpace, CrossesAWallThroughTheSkyByItsTwoCorners) {
  Terrain terrain = wallWithGap({kSolid}, {kSolid});
  std::vector<Vec2> points;
  FlySpace space(terrain, bodyOf(0.8, 0.8), 1);
  EXPECT_EQ(space.findPath({5, 5}, {40, 5}, points), PathStatus::Unreachable);
  EXPECT_EQ(space.findPath({5, 5}, {40, 5}, points, {.allowPartial = true}), PathStatus::Partial);
  EXPECT_NEAR(points.back().x, 19.5, 1e-5);
  for (int col = 0; col < kWidth; ++col) {
    terrain.set({col, 0}, col == 20 ? Cell{kSolid} : Cell{});
  }
  space.markEdited({0, 0, kWidth, 0});
  ASSERT_EQ(space.findPath({5, 5}, {40, 5}, points), PathStatus::Found);
  ASSERT_EQ(points.size(), 4U);
  EXPECT_LT(lengthOf(points[1] - Vec2{19.5, -0.5}), 1e-5);
  EXPECT_LT(lengthOf(points[2] - Vec2{21.5, -0.5}), 1e-5);
}

TEST(FlySpace, AGoalAgainstAWallSnapsToItsOwnSide) {
  const Terrain terrain = wallWithGap({kSolid}, {kSolid});
  FlySpace space(terrain, bodyOf(3, 3), 1);
  EXPECT_TRUE(space.canReach({5, 5}, {19.9, 5}));
  EXPECT_FALSE(space.canReach({5, 5}, {21.1, 5}));
  EXPECT_FALSE(space.canReach({5, 5}, {20.4, 5}));
}

}  // namespace
}  // namespace ledgenav
