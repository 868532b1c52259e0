#include "agent/player_drive.hpp"

#include <algorithm>

namespace ledgenav {
namespace {

constexpr double kForgiveness = 0.08;
constexpr double kDropSeconds = 0.3;
// Letting go of the button keeps this share of the upward speed.
constexpr double kJumpCut = 0.4;
constexpr double kJustBelow = 0.05;

}  // namespace

bool isAtLadder(const Terrain& terrain, Vec2 feet) {
  return (terrain.at(floorToInt(feet.x), floorToInt(feet.y - kSkin)).flags & kLadder) != 0;
}

void PlayerDrive::setInput(const PlayerInput& input) {
  if (!(std::abs(input.run) <= 1 && std::abs(input.climb) <= 1)) {
    fail(ErrorCode::InvalidArgument, "run and climb must be from -1 to 1, not %g and %g", input.run, input.climb);
  }
  isPressed_ = isPressed_ || (input.jump && !input_.jump);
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
  graceTime_ = (body.isGrounded || isHanging) && !isRising_ ? kForgiveness : std::max(graceTime_ - dt, 0.0);
  dropTime_ = std::max(dropTime_ - dt, 0.0);
  if (input_.drop && body.isGrounded && mover.profile.canDropThrough) {
    dropTime_ = kDropSeconds;
    dropLevel_ = feet.y + kJustBelow;
  }

  command = {{input_.run * mover.runSpeed, 0}, true, false, false, dropTime_ > 0, dropLevel_};
  if (bufferTime_ > 0 && graceTime_ > 0 && mover.jumpSpeed > 0) {
    bufferTime_ = graceTime_ = 0;
    isHanging = false;
    isRising_ = command.setsVy = true;
    command.velocity.y = -mover.jumpSpeed;
  } else if (isHanging) {
    climb(terrain, mover, body, command);
  } else if (isRising_ && !input_.jump && mover.profile.variableJump) {
    isRising_ = false;
    command.setsVy = true;
    command.velocity.y = body.velocity.y * kJumpCut;
  }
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

void PlayerDrive::transfer(Archive& archive) {
  archive(input_.run, input_.climb, input_.jump, input_.drop, isPressed_, isRising_, bufferTime_, graceTime_, dropTime_,
          dropLevel_);
  archive.require(std::abs(input_.run) <= 1 && std::abs(input_.climb) <= 1 && std::isfinite(dropLevel_),
                  "a player's input is out of range");
}

}  // namespace ledgenav
