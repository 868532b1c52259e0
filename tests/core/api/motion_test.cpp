
#include "support/stage.hpp"

namespace ledgenav::test {
namespace {

TEST(Gravity, FollowsTheClosedFormOfEveryIntegrator) {
  for (const double k : {0.0, 0.25, 1.0, 2.0}) {
    const Gravity gravity{.integrator = k};
    EXPECT_NEAR(gravity.after({0, -12}, 30).y, (-12.0 * 30 / 60) + (40.0 / 3600 * (900 + (k * 30)) / 2), 1e-9);
  }
}

TEST(Gravity, HasDragAndATerminalSpeed) {
  EXPECT_DOUBLE_EQ((Gravity{.airDrag = 0.1}.step({0, -10}).vy), -9 + (40.0 / 60));
  EXPECT_EQ(Gravity{.maxFallSpeed = 7}.after({}, 100).vy, 7);
}

TEST(Gravity, LaunchSpeedGivesTheApexThatWasAskedFor) {
  for (const Gravity gravity : {Gravity{}, Gravity{.integrator = 0}, Gravity{.integrator = 2, .airDrag = 0.02}}) {
    for (const double height : {0.1, 1.0, 3.6, 40.0}) {
      const double speed = gravity.launchSpeedForApex(height);
      double highest = 0;
      for (Gravity::State state{0, -speed}; state.y <= 0; state = gravity.step(state)) {
        highest = std::max(highest, -state.y);
      }
      EXPECT_NEAR(highest, height, 1e-6);
      EXPECT_NEAR(gravity.apexHeight(speed), height, 1e-6);
    }
  }
}

TEST(Gravity, LandingStepIsTheFirstToComeDownThroughTheHeight) {
  const Gravity gravity;
  for (const double drop : {-1.5, 0.0, 20.0}) {
    const std::uint32_t step = gravity.landingStep(12.1, drop).value();
    EXPECT_LT(gravity.after({0, -12.1}, step - 1).y, drop);
    EXPECT_GE(gravity.after({0, -12.1}, step).y, drop);
  }
  EXPECT_FALSE(gravity.landingStep(12.1, -2));
}

TEST(MotionTools, ASolvedJumpEndsOnItsTargetAndIsTestedAgainstTheTerrain) {
  Stage stage({".....", ".....", ".....", ".....", "#...#"});
  const Link jump = stage.graph.solveJump(stage.profile, feet(0, 3), feet(4, 3)).value();
  const std::vector<Vec2> samples = stage.graph.sampleLink(stage.profile, jump);
  ASSERT_EQ(samples.size(), jump.airSteps + 1);
  EXPECT_EQ(samples.front(), feet(0, 3));
  EXPECT_NEAR(samples.back().x, 4.5, 1e-4);
  EXPECT_NEAR(samples.back().y, 4, 1e-4);
  EXPECT_TRUE(stage.graph.isPathClear(stage.profile, jump));
  stage.graph.fill({2, 0, 2, 4}, {kSolid});
  EXPECT_FALSE(stage.graph.isPathClear(stage.profile, jump));
  EXPECT_FALSE(stage.graph.solveJump(stage.profile, feet(0, 3), feet(1, -1)));
  EXPECT_FALSE(stage.graph.solveJump(stage.profile, feet(0, 3), feet(7, 3)));
}

TEST(MotionTools, ValidateJumpSeesAnEditAtOnce) {
  Stage stage({".....", ".....", ".....", ".....", "#...#"});
  const Link jump = stage.graph.validateJump(stage.profile, feet(0, 3), feet(4, 3)).value();
  EXPECT_EQ(jump.type, LinkType::Jump);
  EXPECT_EQ(jump.to, stage.nodeAt(4, 3));
  stage.graph.fill({2, 0, 2, 4}, {kSolid});
  EXPECT_FALSE(stage.graph.validateJump(stage.profile, feet(0, 3), feet(4, 3)));
}

TEST(MotionTools, EveryBakedFlightIsClearAndEndsOnItsLanding) {
  Stage stage(ledgeRows(40, 14, 1));
  ASSERT_GT(stage.links().size(), 200U);
  for (const Link& link : stage.links()) {
    const Vec2 end = stage.graph.sampleLink(stage.profile, link).back();
    EXPECT_NEAR(end.x, link.landing.x, 1e-3);
    EXPECT_NEAR(end.y, link.landing.y, 1e-3);
    EXPECT_TRUE(link.airSteps == 0 || stage.graph.isPathClear(stage.profile, link));
  }
}

}  // namespace
}  // namespace ledgenav::test
