#include "motion/mover.hpp"

#include <numbers>

namespace ledgenav {
namespace {

// With no margin at all, rounding would decide whether a flight grazes a wall.
constexpr double kLeastMargin = 0.001;
// A drop this small is walked down by any body: it is over before a fall could clear the edge.
constexpr double kLeastStepDown = 0.0625;
// A slope that was drawn at the limit may have been rounded to just over it.
constexpr double kSlopeTolerance = 1.002;
constexpr double kHighestJump = 64;

// Lambert's continued fraction: libm's tangent differs between platforms in its last bits.
double tangent(double degrees) {
  const double x = degrees * std::numbers::pi / 180;
  double tail = 0;
  for (int odd = 25; odd >= 3; odd -= 2) {
    tail = x * x / (odd - tail);
  }
  return x / (1 - tail);
}

double inRows(Measure measure, double cellHeight) {
  return measure.inCells ? measure.value : measure.value / cellHeight;
}

double valueOr(Measure measure, double usual) { return std::isnan(measure.value) ? usual : measure.value; }

double launchSpeedOr(const Gravity& gravity, Measure height, double usual) {
  return std::isnan(height.value) ? usual : gravity.launchSpeedForApex(height.value);
}

// To the nearest whole step.
std::uint32_t stepsIn(double seconds, const Physics& physics) {
  return static_cast<std::uint32_t>(std::max(floorToInt((seconds / physics.timeStep) + 0.5), 0));
}

}  // namespace

Mover::Mover(const MovementProfile& source, const Physics& physics, Vec2 cellSize)
    : profile(convertToCells(source, cellSize)),
      gravity{profile.gravity.value, profile.maxFallSpeed.value, physics.timeStep, physics.integrator, physics.airDrag},
      halfWidth(profile.width.value / 2),
      height(profile.height.value),
      runSpeed(profile.runSpeed.value),
      climbSpeed(profile.climbSpeed.value),
      jumpSpeed(std::isnan(profile.jumpSpeed.value) ? gravity.launchSpeedForApex(profile.jumpHeight.value)
                                                    : profile.jumpSpeed.value),
      jumpHeight(gravity.apexHeight(jumpSpeed)),
      maxFallDistance(profile.maxFallDistance.value),
      stepHeight(profile.stepHeight.value),
      maxSteepness(tangent(profile.maxSlope) * kSlopeTolerance * cellSize.x / cellSize.y),
      margin{std::max(profile.margin.value, kLeastMargin), std::max(inRows(source.margin, cellSize.y), kLeastMargin)},
      oneWaySnap(inRows(physics.oneWaySnap, cellSize.y)),
      movesXFirst(!physics.movesYFirst),
      liftSpeed(jumpSpeed > 0 ? jumpSpeed : 1),
      groundGain(profile.acceleration.value * physics.timeStep / runSpeed),
      airGain(valueOr(profile.airAcceleration, profile.acceleration.value) * physics.timeStep / runSpeed),
      airJumpSpeed(launchSpeedOr(gravity, profile.airJumpHeight, jumpSpeed)),
      wallJumpSpeed(launchSpeedOr(gravity, profile.wallJumpHeight, jumpSpeed)),
      wallJumpRun(valueOr(profile.wallJumpSpeed, runSpeed) / runSpeed),
      wallJumpSteps(stepsIn(profile.wallJumpTime, physics)),
      dashRun(profile.dashSpeed.value / runSpeed),
      dashSteps(profile.dash ? std::max(stepsIn(profile.dashTime, physics), 1U) : 0),
      // The last whole step of the grace is left unused, as games differ by one in how they count it.
      coyoteSteps(std::max(stepsIn(profile.coyoteTime - (physics.timeStep * 0.499), physics), 1U) - 1) {
  if (jumpHeight > kHighestJump + 0.001) {
    fail(ErrorCode::LimitExceeded, "jumpSpeed rises %g cells under this gravity; the limit is %g", jumpHeight,
         kHighestJump);
  }
}

double Mover::stepDown(double run) const { return std::max(stepHeight, kLeastStepDown) + (run * maxSteepness); }

GroundStep followGround(const Terrain& terrain, const Mover& mover, double x, double y, double run) {
  using enum GroundStep::Outcome;
  const double slope = run * mover.maxSteepness;
  const Span ys(y - mover.stepHeight - slope, y + mover.stepDown(run));
  auto support = highestSupport(terrain, mover.boxAt(x), ys, y - slope);
  if (support && support->y < y - slope - kSkin && mover.fitsAt(terrain, {x, y})) {
    // A body that steps higher than it is tall passes under what it fits under.
    support = highestSupport(terrain, mover.boxAt(x), {y - slope, ys.hi()}, y - slope);
  }
  if (!support) {
    return {mover.fitsAt(terrain, {x, y}) ? Airborne : Blocked, {}};
  }
  return {mover.canStandOn(*support) && mover.fitsAt(terrain, {x, support->y}) ? Grounded : Blocked, *support};
}

}  // namespace ledgenav
