
#include "support/stage.hpp"

namespace ledgenav::test {
namespace {

TEST(Nodes, DescribeTheirSurface) {
  Stage stage({"#....", "...H.", "..=H/", "#####"});
  const auto node = [&](int col, int row) { return stage.graph.node(stage.nodeAt(col, row)); };
  EXPECT_EQ(node(0, -1).index, 0U);
  EXPECT_EQ(node(0, -1).clearance, kInfinity);
  EXPECT_EQ(node(0, 2).position, feet(0, 2));
  EXPECT_EQ(node(0, 2).clearance, 2);
  EXPECT_TRUE(node(2, 1).isOneWay);
  EXPECT_TRUE(node(3, 0).isOneWay);
  EXPECT_TRUE(node(3, 1).isLadder);
  EXPECT_TRUE(node(4, 2).isSlope);
  EXPECT_EQ(node(4, 2).position, (Vec2{4.5, 2.5}));
  EXPECT_FALSE(stage.graph.nodeAt({1, 1}));
  EXPECT_FALSE(stage.graph.nodeAt({-5, 900}));
  EXPECT_EQ(errorOf([&] { return stage.graph.node(stage.graph.nodeCount()); }), ErrorCode::InvalidArgument);
}

TEST(Nodes, AreNumberedRowByRow) {
  Stage stage(ledgeRows(150, 50, 2));
  for (NodeIndex index = 1; index < stage.graph.nodeCount(); ++index) {
    const CellCoord before = stage.graph.node(index - 1).cell;
    const CellCoord cell = stage.graph.node(index).cell;
    ASSERT_LT(std::pair(before.row, before.col), std::pair(cell.row, cell.col));
    ASSERT_EQ(stage.graph.nodeAt(cell), index);
  }
}

TEST(Snapping, ADestinationPrefersTheGroundBelowAndAStartTheNearestNode) {
  Stage stage({"...", "..#", "...", "...", "###"});
  EXPECT_EQ(stage.graph.nearestNode({1.5, 1}), stage.nodeAt(2, 0));
  EXPECT_EQ(stage.graph.groundNode({1.5, 1}), stage.nodeAt(1, 3));
  EXPECT_EQ(stage.graph.groundNode({1.5, 1}, {}, 2), stage.nodeAt(2, 0));
  EXPECT_FALSE(stage.graph.nearestNode({0.5, 1}, {}, 1));
}

TEST(Snapping, NeverPassesThroughSolidGround) {
  Stage stage({"###", "#.#", "#.#", "#.#", "#.#", "#.#", "###"});
  EXPECT_EQ(stage.graph.nearestNode({1.5, 1.2}), stage.nodeAt(1, 5));
  EXPECT_EQ(stage.graph.groundNode({1.5, -0.5}), stage.nodeAt(1, -1));
}

TEST(Snapping, SkipsNodesThatTheBodyCannotUse) {
  Stage stage({"#..", "#..", "...", "###"}, MovementProfile{});
  EXPECT_FALSE(stage.graph.isUsable(stage.profile, stage.nodeAt(0, 2)));
  EXPECT_EQ(stage.graph.nearestNode(feet(0, 2)), stage.nodeAt(0, 2));
  EXPECT_EQ(stage.graph.nearestNode(feet(0, 2), stage.profile), stage.nodeAt(1, 2));
}

TEST(Graphs, AreFoundByPosition) {
  Stage stage({"..", "##"});
  const GraphId second = stage.world.addGraph(drawTerrain({"..", "##"}), {.origin = {100, 0}, .cellSize = {32, 32}});
  EXPECT_TRUE(stage.world.graph(second).contains({163, 63}));
  EXPECT_FALSE(stage.graph.contains({163, 63}));
  EXPECT_EQ(stage.world.graphAt({163, 63}), second);
  EXPECT_EQ(stage.world.graphAt({-50, 0}), stage.id);
  stage.world.removeGraph(stage.id);
  EXPECT_EQ(stage.world.graphAt({-50, 0}), second);
}

TEST(Graphs, RefuseStaleHandlesEvenAfterTheirSlotIsReused) {
  Stage stage({"..", "##"});
  stage.world.removeProfile(stage.profile);
  stage.world.addProfile({});
  EXPECT_EQ(errorOf([&] { return stage.path({}, {}); }), ErrorCode::StaleHandle);
  stage.world.removeGraph(stage.id);
  stage.world.addGraph(Terrain(1, 1));
  EXPECT_EQ(errorOf([&] { return &stage.world.graph(stage.id); }), ErrorCode::StaleHandle);
}

TEST(Graphs, BakeAProfileOnItsFirstUse) {
  Stage stage({"..", "##"});
  const ProfileId unused = stage.world.addProfile({});
  EXPECT_FALSE(stage.graph.hasLinks(stage.profile));
  EXPECT_TRUE(stage.path(feet(0, 0), feet(1, 0)).found());
  EXPECT_TRUE(stage.graph.hasLinks(stage.profile));
  EXPECT_FALSE(stage.graph.hasLinks(unused));
  EXPECT_EQ(stage.takeEvents(EventType::Baked), 1);
  EXPECT_EQ(stage.graph.stats().nodeCount, 2U);
  EXPECT_EQ(stage.graph.stats().linkCount, 2U);
  EXPECT_EQ(stage.graph.stats().profileCount, 1U);
}

TEST(Graphs, RebakeAChangedProfile) {
  Stage stage({"....", "#..#"});
  EXPECT_TRUE(stage.graph.canReach(stage.profile, feet(0, 0), feet(3, 0)));
  MovementProfile body = shortBody();
  body.jumpHeight = 0;
  stage.world.setProfile(stage.profile, body);
  EXPECT_EQ(stage.takeEvents(EventType::ProfileChanged), 1);
  EXPECT_FALSE(stage.graph.canReach(stage.profile, feet(0, 0), feet(3, 0)));

  body.gravity = -1;
  EXPECT_EQ(errorOf([&] { stage.world.setProfile(stage.profile, body); }), ErrorCode::InvalidArgument);
  EXPECT_EQ(stage.world.profile(stage.profile).gravity, cells(40));
}

}  // namespace
}  // namespace ledgenav::test
