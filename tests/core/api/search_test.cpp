#include "support/allocations.hpp"
#include "support/stage.hpp"

namespace ledgenav::test {
namespace {

Rows corridor() { return {"........#.#", "###########"}; }

MovementProfile walker() {
  MovementProfile body = shortBody();
  body.jumpHeight = 0;
  return body;
}

TEST(Search, ReturnsNodesPointsAndLinksThatOutliveTheWorld) {
  const Path path = Stage(corridor(), walker()).path(feet(0, 0), feet(6, 0));
  ASSERT_EQ(path.status(), PathStatus::Found);
  EXPECT_NEAR(path.cost(), 1, 1e-4);
  ASSERT_EQ(path.nodeCount(), 7U);
  for (std::size_t i = 0; i < path.linkCount(); ++i) {
    EXPECT_EQ(path.point(i), feet(static_cast<int>(i), 0));
    EXPECT_EQ(path.link(i).from, path.node(i));
    EXPECT_EQ(path.link(i).to, path.node(i + 1));
  }
}

TEST(Search, TellsItsOutcomesApart) {
  Stage stage(corridor(), walker());
  EXPECT_EQ(stage.path(feet(2, 0), feet(2, 0)).nodeCount(), 1U);
  EXPECT_EQ(stage.path(feet(0, 0), feet(9, 0)).status(), PathStatus::Unreachable);
  EXPECT_EQ(stage.graph.lastExpandedCount(), 0U);
  EXPECT_EQ(stage.path({-500, 0}, feet(0, 0)).status(), PathStatus::NoStart);
  EXPECT_EQ(stage.path(feet(0, 0), {1e300, -1e300}).status(), PathStatus::NoGoal);
  EXPECT_EQ(errorOf([&] { return stage.path({kUnset, 0}, {}); }), ErrorCode::InvalidArgument);

  const Path partial = stage.path(feet(0, 0), feet(9, 0), {.allowPartial = true});
  ASSERT_EQ(partial.status(), PathStatus::Partial);
  EXPECT_EQ(partial.point(partial.nodeCount() - 1), feet(7, 0));
}

TEST(Search, StopsAtItsLimit) {
  Stage stage(ledgeRows(120, 20, 1));
  stage.graph.setMaxSearchNodes(3);
  EXPECT_EQ(stage.path(feet(0, 18), feet(119, 18)).status(), PathStatus::LimitReached);
  EXPECT_EQ(stage.graph.lastExpandedCount(), 3U);
  EXPECT_TRUE(stage.graph.canReach(stage.profile, feet(0, 18), feet(119, 18)));
  EXPECT_TRUE(stage.path(feet(0, 18), feet(119, 18), {.maxSearchNodes = 5000}).found());
}

TEST(Search, APathIsTruncatedByCost) {
  Path path = Stage(corridor(), walker()).path(feet(0, 0), feet(6, 0));
  path.truncateByCost(path.cost());
  EXPECT_TRUE(path.found());
  path.truncateByCost(0.6);
  EXPECT_EQ(path.status(), PathStatus::Partial);
  EXPECT_EQ(path.linkCount(), 3U);
  EXPECT_NEAR(path.cost(), 0.5, 1e-4);
}

TEST(Search, ListsTheNodesWithinACost) {
  Stage stage(corridor(), walker());
  std::vector<NodeCost> within;
  stage.graph.nodesWithinCost(stage.profile, feet(1, 0), 0.4, within);
  ASSERT_EQ(within.size(), 4U);
  EXPECT_EQ(within.front().node, stage.nodeAt(1, 0));
  EXPECT_EQ(within.back().node, stage.nodeAt(3, 0));
}

TEST(Search, FindsTraps) {
  Stage stage({"...", "##.", "###"}, walker());
  const ReachReport report = stage.graph.analyseReach(stage.profile, feet(0, 0));
  EXPECT_EQ(report.reachable.size(), 3U);
  EXPECT_EQ(report.traps, std::vector{stage.nodeAt(2, 1)});
}

TEST(Search, ResumesAndStartsOverWhenTheLinksChange) {
  Stage stage(ledgeRows(120, 20, 1));
  const SearchId search = stage.world.startSearch(stage.id, stage.profile, feet(0, 18), feet(119, 18));
  Path path;
  std::vector<NodeCost> closed;
  std::vector<NodeCost> open;
  ASSERT_FALSE(stage.world.advanceSearch(search, 5, path));
  stage.world.inspectSearch(search, closed, open);
  EXPECT_EQ(closed.size(), 5U);
  EXPECT_FALSE(open.empty());

  stage.graph.fill({60, 12, 60, 18}, {kSolid});
  stage.graph.catchUp();
  while (!stage.world.advanceSearch(search, 5, path)) {
  }
  ASSERT_TRUE(path.found());
  EXPECT_NEAR(path.cost(), stage.path(feet(0, 18), feet(119, 18)).cost(), 1e-4);
  stage.world.endSearch(search);
  EXPECT_EQ(errorOf([&] { stage.world.advanceSearch(search, 1, path); }), ErrorCode::StaleHandle);
}

TEST(Search, AllocatesNothingOnceWarm) {
  Stage stage(ledgeRows(150, 40, 4));
  stage.graph.prepareSearch(stage.profile);
  const std::uint32_t count = stage.graph.nodeCount();
  Path path;
  std::vector<NodeCost> within;
  const auto runQueries = [&] {
    int found = 0;
    for (std::uint32_t i = 0; i < 100; ++i) {
      const Vec2 from = stage.graph.node(i * 37 % count).position;
      const Vec2 to = stage.graph.node(i * 101 % count).position + Vec2{0.7, -1.2};
      stage.graph.findPath(stage.profile, from, to, path, {.allowPartial = true});
      stage.graph.nodesWithinCost(stage.profile, from, 2, within);
      found += stage.graph.canReach(stage.profile, from, to) ? 1 : 0;
    }
    return found;
  };
  const std::size_t cold = allocationCount();
  runQueries();
  const std::size_t warm = allocationCount();
  ASSERT_GT(warm, cold) << "allocations are not being counted";
  const int found = runQueries();
  EXPECT_EQ(allocationCount(), warm);
  EXPECT_GT(found, 50);
}

}  // namespace
}  // namespace ledgenav::test
