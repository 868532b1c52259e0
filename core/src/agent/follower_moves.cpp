// The ground agent with momentum, on springs, and pressing buttons.
#include <algorithm>

#include "agent/buttons.hpp"
#include "agent/follower.hpp"
#include "agent/traction.hpp"

namespace ledgenav {
namespace {

// A game's body is over its spring, and low enough to be thrown, within this many cells.
constexpr double kSpringReach = 0.35;

}  // namespace

// Ladders, platforms and custom links hand the body over at rest. What an engine reports is blurred by slopes and
// friction, so its body is taken to have done as it was told.
double Follower::measureFootSpeed() const {
  if (usesButtons()) {
    return body_.velocity.x;
  }
  if (isHanging_ || (phase_ > Phase::Flight && phase_ != Phase::Driven)) {
    return 0;
  }
  return isExact() ? body_.velocity.x : lastVelocity_.x;
}

// A platform does not wait for a body to get up to speed.
double Follower::footGain() const {
  if (phase_ > Phase::Flight) {
    return kInfinity;
  }
  return isBouncing_ && !body_.isGrounded ? mover().airGain : mover().groundGain;
}

void Follower::steer(double vx) {
  command_.velocity.x = usesButtons() ? vx : accelerate(mover(), footSpeed_, vx, footGain());
  command_.setsVx = true;
}

// Buttons move the body by a whole tap at least, and the last tap must not carry it off its floor.
double Follower::tapTolerance(double offset) const {
  const double tap = std::min(footGain(), 1.0) * mover().stride();
  const Span next = mover().boxAt(body_.position.x + std::copysign(tap, offset)).grown(-kSkin);
  const bool hasFloor =
      highestSupport(*terrain_, next, Span::point(body_.position.y).grown(kSpringReach), -kInfinity).has_value();
  return (hasFloor ? tap / 2 : tap) + kSkin;
}

void Follower::throwFromSpring() {
  const double speed = body_.isGrounded && !carrier_ ? springSpeedAt(*terrain_, mover(), body_.position) : 0;
  if (speed > 0) {
    command_.velocity.y = -speed;
    command_.setsVy = true;
  }
}

// A game's spring may fire before the body is on its takeoff. The body then steers there, and goes with a later throw.
bool Follower::isBouncing() const {
  const Hop& last = plan_[legEnd_ - 1];
  return !isExact() && !isControlled() && springAt(*terrain_, last.cell()) > 0 &&
         std::abs(body_.position.x - (last.col + 0.5)) < 1 + mover().halfWidth + brakingReach() &&
         body_.position.y < last.position().y + kSpringReach &&
         (!body_.isGrounded || body_.position.y > last.position().y - kSpringReach);
}

double Follower::brakingReach() const {
  const double gain = std::min(mover().groundGain, mover().airGain);
  return gain > 0 ? mover().stride() / (2 * gain) : 0;
}

// Whether a bouncing body is on its spring, or in the first step of a throw.
bool Follower::isReadyToBeThrown() const {
  const double speed = springSpeedAt(*terrain_, mover(), goal_);
  return body_.isGrounded || body_.velocity.y < -(speed - (1.5 * mover().gravity.acceleration * timeStep()));
}

void Follower::pressButtons() {
  Buttons& buttons = command_.buttons;
  const Vec2 wanted = command_.velocity;
  const bool isChangingFloor = phase_ == Phase::Board || phase_ == Phase::Disembark;
  if (phase_ == Phase::Flight || (isChangingFloor && flight_.link().airSteps > 0)) {
    flight_.press(*terrain_, mover(), body_, buttons);
    buttons.up = command_.isWeightless;
  } else if (command_.isWeightless) {
    const double least = mover().climbSpeed / 2;
    buttons.left = wanted.x < -least;
    buttons.right = wanted.x > least;
    buttons.up = wanted.y < -least;
    buttons.down = wanted.y > least;
    if (body_.isGrounded && (buttons.left || buttons.right)) {
      // The controller still walks, and must take hold as soon as it is at the ladder.
      pressSideways(mover(), footSpeed_, wanted.x, mover().groundGain, buttons);
      buttons.up = !buttons.down;
    }
  } else if (airborneSteps_ % 2 == 1 && body_.velocity.y == 0) {
    // The controller still holds the ladder that the path has left.
    buttons.down = buttons.jump = true;
  } else if (command_.setsVx) {
    pressSideways(mover(), footSpeed_, wanted.x, body_.isGrounded ? mover().groundGain : mover().airGain, buttons);
  }
}

}  // namespace ledgenav
