#include "agent/player_drive.hpp"

#include <algorithm>
#include <utility>

#include "agent/traction.hpp"

namespace ledgenav {
namespace {

constexpr double kForgiveness = 0.08;
constexpr double kDropSeconds = 0.3;
// Letting go of the button keeps this share of the upward speed, unless the profile has a jumpCut.
constexpr double kJumpCut = 0.4;
constexpr double kJustBelow = 0.05;
// A wall can be jumped off from this many columns beyond the margin.
constexpr double kWallReach = 0.05;

}  // namespace

bool isAtLadder(const Terrain& terrain, Vec2 feet) {
  return (terrain.at(floorToInt(feet.x), floorToInt(feet.y - kSkin)).flags & kLadder) != 0;
}

void PlayerDrive::setInput(const PlayerInput& input) {
  if (!(std::abs(input.run) <= 1 && std::abs(input.climb) <= 1)) {
    fail(ErrorCode::InvalidArgument, "run and climb must be from -1 to 1, not %g and %g", input.run, input.climb);
  }
  isPressed_ = isPressed_ || (input.jump && !input_.jump);
  isDashPressed_ = isDashPressed_ || (input.dash && !input_.dash);
  input_ = input;
}

void PlayerDrive::steer(const Terrain& terrain, const Mover& mover, const BodyState& body, bool& isHanging,
                        BodyCommand& command) {
  const double dt = mover.gravity.timeStep;
  const Vec2 feet = body.position;
  const bool isOnRungs = isAtLadder(terrain, feet);
  const bool isAboveRungs = isAtLadder(terrain, feet + Vec2{0, kJustBelow});
  isRising_ = isRising_ && body.velocity.y < 0;
  const bool grabs = input_.climb > 0 ? isOnRungs : input_.climb < 0 && isAboveRungs;
  isHanging = mover.profile.canClimb && !isRising_ && (grabs || (isHanging && isOnRungs && !body.isGrounded));
  bufferTime_ = std::exchange(isPressed_, false) ? kForgiveness : std::max(bufferTime_ - dt, 0.0);
  const bool isHeld = (body.isGrounded || isHanging) && !isRising_;
  const double grace = mover.profile.coyoteTime > 0 ? mover.profile.coyoteTime + (dt / 2) : kForgiveness;
  graceTime_ = isHeld ? grace : std::max(graceTime_ - dt, 0.0);
  airJumpsMade_ = isHeld ? 0 : airJumpsMade_;
  dropTime_ = std::max(dropTime_ - dt, 0.0);
  if (input_.drop && body.isGrounded && mover.profile.canDropThrough) {
    dropTime_ = kDropSeconds;
    dropLevel_ = feet.y + kJustBelow;
  }

  if (dash(mover, isHeld, command)) {
    return;
  }
  const double spring = body.isGrounded && !isRising_ ? springSpeedAt(terrain, mover, feet) : 0;
  const double jump = spring == 0 && bufferTime_ > 0 ? takeJump(terrain, mover, body) : 0;
  command = {{runSpeed(mover, body), 0}, true, false, false, dropTime_ > 0, dropLevel_};
  if (spring > 0 || jump > 0) {
    bufferTime_ = graceTime_ = 0;
    isHanging = false;
    isRising_ = jump > 0;
    command.setsVy = true;
    command.velocity.y = -std::max(spring, jump);
  } else if (isHanging) {
    climb(terrain, mover, body, command);
  } else if (isRising_ && !input_.jump && mover.profile.variableJump) {
    isRising_ = false;
    command.setsVy = true;
    command.velocity.y = body.velocity.y * (std::isnan(mover.profile.jumpCut) ? kJumpCut : mover.profile.jumpCut);
  }
}

double PlayerDrive::takeJump(const Terrain& terrain, const Mover& mover, const BodyState& body) {
  if (graceTime_ > 0) {
    return mover.jumpSpeed;
  }
  if (const int side = mover.canWallJump() ? wallSide(terrain, mover, body.position, kWallReach) : 0; side != 0) {
    direction_ = static_cast<std::int8_t>(-side);
    pushSteps_ = mover.wallJumpSteps;
    return mover.wallJumpSpeed;
  }
  if (std::cmp_less(airJumpsMade_, mover.profile.airJumps)) {
    ++airJumpsMade_;
    return mover.airJumpSpeed;
  }
  return 0;
}

// True while a dash has the body.
bool PlayerDrive::dash(const Mover& mover, bool isHeld, BodyCommand& command) {
  if (dashSteps_ == 0 && pushSteps_ == 0 && input_.run != 0) {
    direction_ = input_.run < 0 ? -1 : 1;
  }
  if (isHeld) {
    hasDashed_ = false;
    dashSteps_ = pushSteps_ = 0;
  }
  if (std::exchange(isDashPressed_, false) && !isHeld && !hasDashed_ && mover.dashSteps > 0) {
    hasDashed_ = true;
    isRising_ = false;
    dashSteps_ = mover.dashSteps;
    pushSteps_ = 0;
    graceTime_ = 0;
  }
  if (dashSteps_ == 0) {
    return false;
  }
  --dashSteps_;
  command = {{direction_ * mover.dashRun * mover.runSpeed, 0}, true, true, true};
  return true;
}

double PlayerDrive::runSpeed(const Mover& mover, const BodyState& body) {
  if (pushSteps_ > 0) {
    --pushSteps_;
    return direction_ * mover.wallJumpRun * mover.runSpeed;
  }
  return accelerate(mover, std::clamp(body.velocity.x, -mover.runSpeed, mover.runSpeed), input_.run * mover.runSpeed,
                    body.isGrounded ? mover.groundGain : mover.airGain);
}

// The body is drawn to the middle of the ladder, so that it fits through a hole in the floor, and stops on its top.
void PlayerDrive::climb(const Terrain& terrain, const Mover& mover, const BodyState& body, BodyCommand& command) const {
  const double dt = mover.gravity.timeStep;
  const Vec2 feet = body.position;
  const double pull = (std::floor(feet.x) + 0.5 - feet.x) / dt;
  const bool isCentring = input_.run == 0 && input_.climb != 0;
  Vec2 velocity{isCentring ? std::clamp(pull, -mover.climbSpeed, mover.climbSpeed) : input_.run * mover.climbSpeed,
                -input_.climb * mover.climbSpeed};
  if (velocity.y < 0 && !isAtLadder(terrain, {feet.x, feet.y + (velocity.y * dt)})) {
    velocity.y = std::max(velocity.y, (std::ceil(feet.y + (velocity.y * dt) - kSkin) - feet.y) / dt);
  }
  const bool goesOnBelow = isAtLadder(terrain, {feet.x, std::ceil(feet.y - kSkin) + kJustBelow});
  command = {velocity, true, true, true, velocity.y > 0 && goesOnBelow, std::ceil(feet.y - kSkin) + kJustBelow};
}

void PlayerDrive::transfer(Archive& archive, const Mover& mover) {
  archive(input_.run, input_.climb, input_.jump, input_.drop, isPressed_, isRising_, bufferTime_, graceTime_, dropTime_,
          dropLevel_);
  if (mover.dashSteps > 0 || mover.canWallJump() || mover.profile.airJumps > 0) {
    archive(input_.dash, isDashPressed_, hasDashed_, airJumpsMade_, dashSteps_, pushSteps_, direction_);
  }
  archive.require(std::abs(input_.run) <= 1 && std::abs(input_.climb) <= 1 && std::isfinite(dropLevel_),
                  "a player's input is out of range");
}

}  // namespace ledgenav
