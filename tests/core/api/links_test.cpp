
#include "support/stage.hpp"

namespace ledgenav::test {
namespace {

MovementProfile walker() {
  MovementProfile body = shortBody();
  body.jumpHeight = 0;
  return body;
}

/// Whether the body gets from the first column of the row to the last.
bool crosses(const Rows& rows, const MovementProfile& body, int row = 0) {
  Stage stage(rows, body);
  return stage.graph.canReach(stage.profile, feet(0, row), feet(static_cast<int>(rows[0].size()) - 1, row));
}

TEST(Links, OfEachTypeAreBaked) {
  Stage stage({"......", "#=#..H", "#.#..H", "######"});
  EXPECT_EQ(stage.link({0, 0}, {1, 0}).value().type, LinkType::Walk);
  EXPECT_EQ(stage.link({1, 0}, {1, 2}).value().type, LinkType::DropThrough);
  EXPECT_EQ(stage.link({1, 2}, {1, 0}).value().type, LinkType::Jump);
  EXPECT_EQ(stage.link({5, 2}, {5, 1}).value().type, LinkType::Climb);
  EXPECT_FALSE(stage.link({1, 2}, {3, 2}));
  std::array<std::uint32_t, kLinkTypeCount> counts{};
  for (const Link& link : stage.links()) {
    ++counts[static_cast<std::size_t>(link.type)];
  }
  EXPECT_GT(counts[static_cast<std::size_t>(LinkType::Fall)], 0U);
  EXPECT_EQ(stage.graph.countLinksByType(stage.profile), counts);
}

TEST(Links, AreOrderedWithOnePerPairOfNodes) {
  const std::vector<Link> links = Stage(ledgeRows(80, 40, 3)).links();
  for (std::size_t i = 1; i < links.size(); ++i) {
    ASSERT_LT(std::pair(links[i - 1].from, links[i - 1].to), std::pair(links[i].from, links[i].to));
    ASSERT_NE(links[i].from, links[i].to);
  }
}

TEST(Links, CostSecondsTimesAreaCostsPlusPenalties) {
  MovementProfile body = walker();
  body.areaCosts = {{"mud", 3}};
  body.linkPenalties[static_cast<std::size_t>(LinkType::Walk)] = 0.5;
  Stage stage({"..mm.H", "#####H", "#####H", "######"}, body);
  EXPECT_NEAR(stage.link({0, 0}, {1, 0}).value().cost, (1.0 / 6) + 0.5, 1e-4);
  EXPECT_NEAR(stage.link({2, 0}, {3, 0}).value().cost, (3.0 / 6) + 0.5, 1e-4);
  EXPECT_NEAR(stage.link({5, 2}, {5, 1}).value().cost, 1.0 / 4, 1e-4);
}

TEST(Links, AnInfiniteAreaCostKeepsTheBodyOut) {
  MovementProfile body = walker();
  body.areaCosts = {{"mud", kInfinity}};
  EXPECT_FALSE(crosses({"..mm.", "#####"}, body));
}

TEST(Links, AWideBodyWalksOverANarrowGap) {
  MovementProfile body = walker();
  body.runSpeed = 0.5;
  EXPECT_FALSE(crosses({".......", "###.###"}, body));
  body.width = 1.4;
  EXPECT_TRUE(crosses({".......", "###.###"}, body));
}

TEST(Links, StepsAndSlopesAreWalkedUpToTheProfilesLimits) {
  MovementProfile body = walker();
  EXPECT_TRUE(crosses({"./#\\.ab#cd.", "###########"}, body));
  EXPECT_FALSE(crosses({"..__..", "######"}, body));
  body.maxSlope = 30;
  EXPECT_FALSE(crosses({"./#\\.", "#####"}, body));
  EXPECT_TRUE(crosses({".ab#cd.", "#######"}, body));
  body.stepHeight = 0.5;
  EXPECT_TRUE(crosses({"..__..", "######"}, body));
}

TEST(Links, HazardsAreAvoidedOnlyIfTheProfileSaysSo) {
  MovementProfile body = walker();
  EXPECT_FALSE(crosses({"..^..", "#####"}, body));
  EXPECT_FALSE(crosses({".......", "##XXX##"}, body));
  body.avoidHazards = false;
  EXPECT_TRUE(crosses({"..^..", "#####"}, body));
}

TEST(Links, AHangingLadderIsCaughtFromAJumpAndLeftAtAFloor) {
  const Rows rows{"..H..", "..H..", "..H##", "..H..", "..H..", "..H..", ".....", ".....", "#####"};
  MovementProfile body = shortBody();
  EXPECT_TRUE(Stage(rows, body).path(feet(0, 7), feet(4, 1)).found());
  body.canClimb = false;
  EXPECT_FALSE(Stage(rows, body).path(feet(0, 7), feet(4, 1)).found());
}

TEST(Links, AFallZigzagsDownACrookedShaft) {
  const Rows rows{"...", "#.#", "#.#", "..#", "..#", "..#", ".##", "...", "###"};
  EXPECT_TRUE(Stage(rows, walker()).path(feet(0, 0), feet(2, 7)).found());
}

}  // namespace
}  // namespace ledgenav::test
