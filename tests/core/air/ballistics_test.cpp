#include "ledgenav/ballistics.hpp"

#include <gtest/gtest.h>

#include "motion/sweep.hpp"

namespace ledgenav {
namespace {

Vec2 fly(const Gravity& gravity, const Shot& shot) {
  FlightState state{{}, shot.velocity};
  for (std::uint32_t i = 0; i < shot.steps; ++i) {
    state = stepFlight(gravity, state);
  }
  return state.position;
}

TEST(Ballistics, FlightFollowsTheClosedForm) {
  for (const double k : {0.0, 1.0}) {
    const Vec2 end = fly({.acceleration = 20, .timeStep = 0.02, .integrator = k}, {{3, -7}, 50});
    EXPECT_NEAR(end.x, 3, 1e-12);
    EXPECT_NEAR(end.y, -7 + (20 * 0.02 * 0.02 * (2500 + (k * 50)) / 2), 1e-12);
  }
}

TEST(Ballistics, ArcsHitMovingTargetsUnderEveryIntegratorAndDrag) {
  for (const Gravity gravity : {Gravity{.acceleration = 20}, Gravity{.acceleration = -20, .integrator = 0},
                                Gravity{.acceleration = 20, .airDrag = 0.005}}) {
    const ShotQuery query{{5, 1}, 16, {1, 0}};
    const Shot low = *solveArc(gravity, query, ArcHeight::Low);
    const Shot high = *solveArc(gravity, query, ArcHeight::High);
    EXPECT_LT(low.steps * 2, high.steps);
    for (const Shot& shot : {low, high}) {
      EXPECT_LE(lengthOf(shot.velocity), 16);
      EXPECT_LT(lengthOf(fly(gravity, shot) - Vec2{5 + (shot.steps / 60.0), 1}), 1e-9);
    }
  }
}

TEST(Ballistics, LowAndHighAreTheEndsOfWhatTheSpeedAllows) {
  const Gravity gravity{.acceleration = 20};
  const ShotQuery query{{6, 0}, 12, {}};
  EXPECT_GT(lengthOf(velocityForSteps(gravity, query.delta, solveArc(gravity, query, ArcHeight::Low)->steps - 1)), 12);
  EXPECT_GT(lengthOf(velocityForSteps(gravity, query.delta, solveArc(gravity, query, ArcHeight::High)->steps + 1)), 12);
  EXPECT_FALSE(solveArc(gravity, {{7.3, 0}, 12, {}}, ArcHeight::Low));
}

TEST(Ballistics, StraightLeadMeetsTheTargetUnlessItIsOutrun) {
  const Shot shot = *leadStraight({{4, 0}, 5, {0, 3}}, 0.25);
  EXPECT_EQ(shot.velocity, (Vec2{4, 3}));
  EXPECT_EQ(shot.steps, 4U);
  EXPECT_EQ(leadStraight({{4, 0}, 5, {-5, 0}}, 0.1)->velocity, (Vec2{5, 0}));
  EXPECT_FALSE(leadStraight({{4, 0}, 5, {5, 0}}, 0.1));
  EXPECT_FALSE(leadStraight({{4, 0}, 5, {0, 6}}, 0.1));
}

TEST(Ballistics, RefusesBadInput) {
  EXPECT_THROW((void)velocityForSteps({}, {1, 1}, 0), Error);
  EXPECT_THROW((void)solveArc({}, {{kUnset, 0}, 1, {}}, ArcHeight::Low), Error);
  EXPECT_THROW((void)leadStraight({{1, 0}, 0, {}}, 0.1), Error);
}

}  // namespace
}  // namespace ledgenav
