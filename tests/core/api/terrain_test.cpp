
#include "support/stage.hpp"

namespace ledgenav::test {
namespace {

TEST(Terrain, KeepsCellsAndIsEmptyOutside) {
  const Terrain terrain = drawTerrain({"#=H", "^/m"});
  EXPECT_EQ(terrain.at(0, 0), Cell{kSolid});
  EXPECT_EQ(terrain.at(0, 1).flags, kHazard);
  EXPECT_EQ(terrain.shapeOf(terrain.at(1, 1).fill).heightLeft, 0);
  EXPECT_EQ(terrain.areaNames()[terrain.at(2, 1).area - 1], "mud");
  EXPECT_EQ(terrain.at(-1, 0), Cell{});
  EXPECT_EQ(terrain.at(0, 2), Cell{});
}

TEST(Terrain, OnlyTheTopOfALadderIsAPlatform) {
  Terrain terrain = drawTerrain({".", "H", "H"});
  EXPECT_TRUE(terrain.platforms().test(0, 1));
  EXPECT_FALSE(terrain.platforms().test(0, 2));
  terrain.set({0, 1}, {});
  EXPECT_FALSE(terrain.platforms().test(0, 1));
  EXPECT_TRUE(terrain.platforms().test(0, 2));
}

TEST(Terrain, BitRowsFollowEditsAcrossWords) {
  Terrain terrain(200, 2);
  for (const int col : {0, 63, 64, 127, 199}) {
    terrain.set({col, 1}, {kSolid});
    EXPECT_TRUE(terrain.solids().any({col, 0, col, 1}));
    EXPECT_EQ(terrain.solids().window(col, 1) & 1U, 1U);
    terrain.set({col, 1}, {kOneWay});
    EXPECT_FALSE(terrain.solids().any({0, 0, 199, 1}));
  }
}

TEST(Terrain, RefusesBadInputAndStaysAsItWas) {
  Terrain terrain(2, 2);
  const auto revision = terrain.revision();
  EXPECT_EQ(errorOf([&] { terrain.set({2, 0}, {kSolid}); }), ErrorCode::InvalidArgument);
  EXPECT_EQ(errorOf([&] { terrain.set({0, 0}, {kFirstShape}); }), ErrorCode::InvalidArgument);
  EXPECT_EQ(errorOf([&] { terrain.set({0, 0}, {kEmpty, 0, 1}); }), ErrorCode::InvalidArgument);
  EXPECT_EQ(errorOf([&] { terrain.addShape({0.6, 0.4}); }), ErrorCode::InvalidArgument);
  EXPECT_EQ(terrain.revision(), revision);
  EXPECT_EQ(errorOf([] { return Terrain(0, 1); }), ErrorCode::InvalidArgument);
  EXPECT_EQ(errorOf([] { return Terrain(kMaxLevelSide, kMaxLevelSide); }), ErrorCode::LimitExceeded);
}

TEST(Frame, PutsTheOriginAtTheSmallestCorner) {
  const Frame down = Frame::place({10, 20}, {32, 16}, 4, YAxis::Down);
  const Frame up = Frame::place({10, 20}, {32, 16}, 4, YAxis::Up);
  EXPECT_EQ(down.toWorld({1, 1}), (Vec2{42, 36}));
  EXPECT_EQ(up.toWorld({1, 4}), (Vec2{42, 20}));
  EXPECT_EQ(up.toGrid({42, 84}), (Vec2{1, 0}));
}

}  // namespace
}  // namespace ledgenav::test
