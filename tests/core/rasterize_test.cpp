#include "ledgenav/rasterize.hpp"

#include <gtest/gtest.h>

#include <algorithm>
#include <cmath>
#include <random>
#include <string>

namespace ledgenav {
namespace {

using Points = std::vector<Vec2>;

Points box(double left, double top, double right, double bottom) {
  return {{left, top}, {right, top}, {right, bottom}, {left, bottom}};
}

/// A raster loaded into a Terrain, which also checks every shape.
Terrain terrainOf(int width, int height, const std::vector<Outline>& outlines, double snap = 0) {
  const Raster raster = rasterize(width, height, outlines, snap);
  Terrain terrain(width, height);
  for (const Shape& shape : raster.shapes) terrain.addShape(shape);
  terrain.addArea("water");
  terrain.assign(raster.fills, raster.flags, raster.areas);
  return terrain;
}

char symbolOf(Cell cell) {
  if (cell.fill != kEmpty) return std::string("#=s")[std::min(cell.fill, kFirstShape) - 1];
  if (cell.flags != 0) return cell.flags == kLadder ? 'H' : '^';
  return cell.area != 0 ? '~' : '.';
}

std::string picture(const Terrain& terrain) {
  std::string text;
  for (int row = 0; row < terrain.height(); ++row) {
    if (row > 0) text += ' ';
    for (int col = 0; col < terrain.width(); ++col) text += symbolOf(terrain.at(col, row));
  }
  return text;
}

Shape shapeAt(const Terrain& terrain, int col, int row) { return terrain.shapeOf(terrain.at(col, row).fill); }

/// The y of the first surface under the sky at `x`.
double surfaceAt(const Terrain& terrain, double x) {
  const int col = static_cast<int>(x);
  for (int row = 0; row < terrain.height(); ++row) {
    if (terrain.at(col, row).fill == kEmpty) continue;
    const Shape shape = shapeAt(terrain, col, row);
    const double along = (x - col - shape.left) / (shape.right - shape.left);
    if (along >= 0 && along <= 1) return row + 1 - std::lerp(shape.heightLeft, shape.heightRight, along);
  }
  return kInfinity;
}

TEST(Rasterize, BoxOnTheGridIsWholeCellsAndIsCutOffAtTheLevel) {
  EXPECT_EQ(picture(terrainOf(4, 3, {{box(1, 1, 90, 2)}, {box(-5, 2, 1, 70)}})), ".... .### #...");
}

TEST(Rasterize, BoxOffTheGridIsExact) {
  const Terrain terrain = terrainOf(3, 3, {{box(0.25, 0.5, 2.5, 2.25)}});
  EXPECT_EQ(picture(terrain), "sss s#s sss");
  EXPECT_EQ(shapeAt(terrain, 0, 0), (Shape{0.25, 1, 0, 0.5, 0.5}));
  EXPECT_EQ(shapeAt(terrain, 2, 2), (Shape{0, 0.5, 0.75, 1, 1}));
}

TEST(Rasterize, BoxesThatMeetInACellFillIt) {
  EXPECT_EQ(picture(terrainOf(3, 1, {{box(0, 0, 1.3, 1)}, {box(1.3, 0, 3, 1)}})), "###");
}

TEST(Rasterize, SlopesOnTheGridAreTheUsualKinds) {
  const Terrain steep = terrainOf(2, 2, {{Points{{0, 2}, {2, 0}, {2, 2}}}});
  EXPECT_EQ(picture(steep), ".s s#");
  EXPECT_EQ(shapeAt(steep, 0, 1), (Shape{0, 1, 0, 0, 1}));
  EXPECT_EQ(steep.shapes().size(), 1U);
  const Terrain gentle = terrainOf(2, 1, {{Points{{0, 0}, {2, 1}, {0, 1}}}});
  EXPECT_EQ(shapeAt(gentle, 0, 0), (Shape{0, 1, 0, 1, 0.5}));
  EXPECT_EQ(shapeAt(gentle, 1, 0), (Shape{0, 1, 0, 0.5, 0}));
}

TEST(Rasterize, SurfaceOfAnyStraightSlopeIsExact) {
  std::mt19937 random(7);
  const auto between = [&](double low, double high) { return low + ((high - low) * (random() % 10000) / 10000); };
  for (int round = 0; round < 200; ++round) {
    const Vec2 from{between(0, 3), between(1, 9)};
    const Vec2 to{between(9, 12), between(1, 9)};
    const bool closed = round % 2 == 0;
    const Points points = closed ? Points{from, to, {to.x, 10}, {from.x, 10}} : Points{from, to};
    const Terrain terrain = terrainOf(12, 10, {{points, closed}});
    for (int sample = 1; sample < 97; ++sample) {
      const Vec2 expected = from + ((to - from) * (sample / 97.0));
      ASSERT_NEAR(surfaceAt(terrain, expected.x), expected.y, 1e-3) << "round " << round << " at x " << expected.x;
    }
  }
}

TEST(Rasterize, FloorKeepsItsHeightAtTheFootOfAWall) {
  const Terrain terrain = terrainOf(2, 2, {{box(0, 1.5, 2, 2)}, {box(1.75, 0, 2, 2)}});
  EXPECT_EQ(shapeAt(terrain, 1, 1), (Shape{0, 1, 0, 0.5, 0.5}));
  EXPECT_EQ(shapeAt(terrain, 1, 0), (Shape{0.75, 1, 0, 1, 1}));
}

TEST(Rasterize, StepsBevelsAndCeilingSlopesAreNotRamps) {
  EXPECT_EQ(picture(terrainOf(1, 1, {{box(0, 0.5, 1, 1)}, {box(0.5, 0, 1, 1)}})), "#");
  EXPECT_EQ(picture(terrainOf(1, 1, {{Points{{0, 0.2}, {0.2, 0}, {1, 0}, {1, 1}, {0, 1}}}})), "#");
  EXPECT_EQ(picture(terrainOf(1, 1, {{Points{{0, 0}, {1, 0}, {1, 1}}}})), "#");
}

TEST(Rasterize, ConcavePolygonKeepsItsHollow) {
  const Points letterC{{0, 0}, {3, 0}, {3, 1}, {1, 1}, {1, 2}, {3, 2}, {3, 3}, {0, 3}};
  EXPECT_EQ(picture(terrainOf(3, 3, {{letterC}})), "### #.. ###");
}

TEST(Rasterize, LinesAreThinFloorsAndWalls) {
  const Terrain terrain = terrainOf(3, 3, {{Points{{0, 2}, {2, 2}, {2, 0}}, false}});
  EXPECT_EQ(picture(terrain), "..s ..s ss.");
  EXPECT_EQ(shapeAt(terrain, 0, 2), (Shape{0, 1, 0.9375, 1, 1}));
  EXPECT_EQ(shapeAt(terrain, 2, 0), (Shape{0, 0.0625, 0, 1, 1}));
}

TEST(Rasterize, OneWayBoxIsAFloorAlongItsTopAndYieldsToSolids) {
  const Terrain terrain = terrainOf(3, 3, {{box(0, 1, 2.5, 3), true, OutlineRole::OneWay}, {box(0, 1, 1, 2)}});
  EXPECT_EQ(picture(terrain), "... #=s ...");
  EXPECT_EQ(shapeAt(terrain, 2, 1), (Shape{0, 0.5, 0, 1, 1, true}));
}

TEST(Rasterize, LadderTakesOneColumnWhileHazardsAndAreasTakeAllTheyOverlap) {
  EXPECT_EQ(picture(terrainOf(3, 2, {{box(0.7, 0.5, 1.7, 2), true, OutlineRole::Ladder}})), ".H. .H.");
  EXPECT_EQ(picture(terrainOf(3, 2, {{box(2.1, 1, 2.3, 2), true, OutlineRole::Ladder}})), "... ..H");
  EXPECT_EQ(picture(terrainOf(3, 2, {{box(0.7, 1.8, 1.7, 2), true, OutlineRole::Hazard}})), "... ^^.");
  EXPECT_EQ(picture(terrainOf(3, 2, {{box(1, 0, 3, 1), true, OutlineRole::Area, 1}})), ".~~ ...");
}

TEST(Rasterize, SnapsToTheGridWithoutLosingThinShapes) {
  EXPECT_EQ(picture(terrainOf(2, 2, {{box(0.03, 0.97, 1.96, 2)}}, 0.05)), ".. ##");
  EXPECT_EQ(picture(terrainOf(2, 2, {{box(0, 1, 2, 1.04)}}, 0.05)), ".. ss");
}

TEST(Rasterize, AnyScribbleGivesValidShapes) {
  std::mt19937 random(11);
  for (int round = 0; round < 500; ++round) {
    Points points(2 + (random() % 8));
    const double steps = round % 3 == 0 ? 2 : 997;
    const auto coordinate = [&] { return (std::floor(random() % 8000 / 1000.0 * steps) / steps) - 1; };
    for (Vec2& point : points) point = {coordinate(), coordinate()};
    const auto role = static_cast<OutlineRole>(random() % 5);
    EXPECT_NO_THROW(terrainOf(6, 6, {{points, round % 2 == 0, role, 1}}, 0.04)) << "round " << round;
  }
}

TEST(Rasterize, RefusesBadInput) {
  EXPECT_THROW(terrainOf(2, 2, {{box(0, 0, NAN, 1)}}), Error);
  EXPECT_THROW(terrainOf(2, 2, {{box(0, 0, 1e300, 1)}}), Error);
  EXPECT_THROW(terrainOf(0, 2, {}), Error);
  EXPECT_THROW(terrainOf(30000, 30000, {}), Error);
  EXPECT_THROW(terrainOf(2, 2, {}, 0.6), Error);
}

}  // namespace
}  // namespace ledgenav
