// The ground agent's step: which phase acts, resting, and walking a leg of the plan.
#include <algorithm>

#include "agent/follower.hpp"
#include "agent/stage.hpp"
#include "agent/traction.hpp"

namespace ledgenav {
namespace {

// One step can land, finish a leg and take off again.
constexpr int kMostTurns = 6;
constexpr double kOffPath = 0.6;
// A game's body is placed to within this many columns, and less exactly the longer that takes.
constexpr double kEngineTolerance = 0.01;
constexpr double kLoosestTolerance = 0.15;
constexpr std::uint32_t kContactGrace = 4;
constexpr double kLongestHover = 4;
// Buttons plan to brake with this share of what they can, since their steps are coarse.
constexpr double kButtonBraking = 0.7;
// A cut plan is renewed when this few links are left.
constexpr std::size_t kCutReserve = 3;

}  // namespace

void Follower::decide() {
  const bool wasWeightless = isHanging_ || phase_ == Phase::Custom;
  footSpeed_ = measureFootSpeed();
  isBouncing_ = false;
  airborneSteps_ = isAirborne() ? airborneSteps_ + 1 : 0;
  if (!isExact()) {
    findCarrier();
    const double jump = std::abs(body_.position.x - previousPosition().x);
    if (phase_ == Phase::Approach && !isControlled() && jump > 1 + (2 * mover().stride())) {
      interrupt();
    }
  }
  if (airborneSteps_ > 0) {
    watchFall();
  }
  if (isSuspended()) {
    coast();
  } else if (phase_ == Phase::Driven) {
    drive_.steer(*terrain_, mover(), body_, isHanging_, command_);
  } else {
    if (plan_.exists() && (isUnverified_ || seenRevision_ != course_->links().revision())) {
      watchLinks();
    }
    bool mayPlan = true;
    for (int turn = 0; turn < kMostTurns; ++turn) {
      if (needsPlan_ && mayPlan && canPlan()) {
        replan();
        mayPlan = !needsPlan_;
      }
      if (act()) {
        break;
      }
    }
  }
  // Stepping off a ladder must not be a hop.
  command_.setsVy = command_.setsVy || (wasWeightless && !isHanging_ && !isControlled());
  if (phase_ == Phase::Rest && !isControlled()) {
    throwFromSpring();
  }
  if (usesButtons()) {
    pressButtons();
  }
  finishCommand();
}

// A body that never comes down again ends the trip, whether it falls for ever or is caught on something.
void Follower::watchFall() {
  if (status() != AgentStatus::Moving || phase_ == Phase::Custom) {
    return;
  }
  const bool hasFallenOut = body_.position.y > terrain_->height() + mover().height + 1;
  const bool isCaught = airborneSteps_ * timeStep() > kLongestHover + settings_.stuckTime && !isSuspended() &&
                        requestMode_ != Mode::Animation && body_.position.y == previousPosition().y;
  if (hasFallenOut || isCaught) {
    interrupt();
    giveUp(AgentStatus::Failed, hasFallenOut ? FailureReason::FellOut : FailureReason::Stuck);
  }
}

bool Follower::act() {
  switch (phase_) {
    case Phase::Approach: return isHanging_ ? approachOnLadder() : approach();
    case Phase::Climb: return climb();
    case Phase::Flight: return endLink(fly());
    case Phase::Custom: return endLink(cross());
    case Phase::Rest:
    case Phase::Driven: return rest();
    default: return ride();
  }
}

// Suspended. A link that cannot be left half-way is finished, unless the game has knocked the body off it.
void Follower::coast() {
  const bool isUntouched = std::abs(body_.velocity.x - lastVelocity_.x) <= mover().runSpeed / 4;
  if (isCommitted() && phase_ != Phase::Aboard && (isExact() || isControlled() || isUntouched)) {
    if (act()) {
      return;
    }
  }
  if (phase_ != Phase::Rest && phase_ != Phase::Driven) {
    interrupt();
  }
  if (isHanging_) {
    hang({});
  } else if (body_.isGrounded && isUntouched) {
    steer(0);
  }
}

void Follower::finishCommand() {
  const double vx = command_.velocity.x;
  if (command_.setsVx && std::abs(vx) * 8 > mover().runSpeed * settings_.speedScale && phase_ != Phase::Rest &&
      (vx < 0) != (facing() < 0) && (isExact() || std::abs(vx) * timeStep() > 2 * kEngineTolerance)) {
    face(vx < 0 ? -1 : 1);
  }
  const double vy = command_.setsVy ? command_.velocity.y : body_.velocity.y;
  const bool isWalking = isControlled() ? requestMode_ != Mode::None : std::abs(vx) * 100 > mover().runSpeed;
  if (phase_ == Phase::Custom) {
    setAnimation(Animation::Custom);
  } else if (isHanging_) {
    setAnimation(Animation::Climb);
  } else if (phase_ == Phase::Flight || airborneSteps_ > (isExact() ? 0 : kContactGrace) ||
             (command_.setsVy && vy < 0)) {
    setAnimation(vy < 0 ? Animation::Jump : Animation::Fall);
  } else {
    setAnimation(isWalking ? Animation::Run : carrier_ && isRiding() ? Animation::Ride : Animation::Idle);
  }
  lastVelocity_ = phase_ == Phase::Custom || command_.setsVx ? command_.velocity : Vec2{};
  if (!body_.isCarried && !isExact() && carrier_ && command_.setsVx && !command_.setsVy && phase_ != Phase::Flight) {
    const Vec2 carry = stage_->platforms().get(carrier_).velocity();
    command_.velocity = {vx + carry.x, carry.y};
    command_.setsVy = carry.y != 0;
  }
  if (isSmoothed_ && !isExact()) {
    smooth();
  }
}

bool Follower::rest() {
  const Vec2 drift = body_.position - restingAt_;
  const bool keepsPlace = plan_.exists() || status() == AgentStatus::Arrived;
  if (keepsPlace &&
      (std::abs(drift.x) + std::abs(drift.y) > kOffPath || airborneSteps_ > (isExact() ? 0 : kContactGrace)) &&
      (std::abs(drift.x) > kOffPath || drift.y > kOffPath || springSpeedAt(*terrain_, mover(), restingAt_) == 0)) {
    interrupt();
    return false;
  }
  if (isHanging_) {
    isHanging_ = isControlled() || isAtLadder(*terrain_, body_.position) ||
                 isAtLadder(*terrain_, body_.position + Vec2{0, kOffPath / 2}) ||
                 isAtLadder(*terrain_, body_.position - Vec2{0, kOffPath});
    if (isHanging_) {
      hang({});
    }
    return true;
  }
  if (!body_.isGrounded) {
    return true;
  }
  double vx = 0;
  if (pressure_ != 0 && !carrier_) {
    // It gives way only as far as its middle stays over safe, level ground.
    vx = std::clamp(pressure_, -1.0, 1.0) * mover().runSpeed / 2;
    const double steps = 1 + (std::abs(vx) / (2 * mover().groundGain * mover().runSpeed));
    const Vec2 next{body_.position.x + (vx * timeStep() * steps), body_.position.y};
    const Span middle = Span::point(next.x + std::copysign(mover().halfWidth / 2, vx)).grown(2 * kSkin);
    const double reach = isExact() ? kSkin : kLoosestTolerance;
    const bool isSafe = highestSupport(*terrain_, middle, Span::point(next.y).grown(reach), -kInfinity) &&
                        !mover().isEndangeredAt(*terrain_, next);
    vx = isSafe ? vx : 0;
    restingAt_.x = body_.position.x;
  } else if (!isExact() && !usesButtons() && !carrier_ && terrain_->mayHaveShapes() &&
             std::abs(drift.x) < kLoosestTolerance) {
    // A body without friction would creep down a slope.
    vx = std::abs(drift.x) > kEngineTolerance ? speedToStopAt(mover(), -drift.x, footGain()) : 0;
  } else if (!keepsPlace) {
    restingAt_ = body_.position;
  }
  steer(vx);
  return true;
}

// A leg runs to the start of the next link that is not a walk, and so takes no notice of the nodes on the way.
void Follower::beginLeg() {
  const Vec2 before = goal_;
  const bool wasApproaching = phase_ == Phase::Approach;
  const std::size_t next = plan_.next();
  phase_ = Phase::Approach;
  legEnd_ = static_cast<std::uint32_t>(plan_.endOfRun(next, LinkType::Walk));
  const bool hasWalks = legEnd_ > next;
  legDirection_ = hasWalks && plan_.to().col < plan_.from().col ? -1 : 1;
  if (legEnd_ == plan_.size()) {
    goal_ = end_;
  } else if (plan_[legEnd_].type == LinkType::Walk) {
    goal_ = plan_[legEnd_ - 1].position();
  } else if (isImprovised_ && legEnd_ == 1) {
    goal_ = flight_.entry();
  } else if (const auto entry = entryOf(legEnd_, flight_.link())) {
    // After a failure it keeps to the nodes, in case the short cut was the cause.
    const bool isDirect = !hasWalks || (setbacks_.retries() == 0 && plan_.canCutTo(*entry, legEnd_));
    goal_ = isDirect ? *entry : plan_[legEnd_ - 1].position();
  } else {
    dropPlan();
    requestPlan();
    return;
  }
  if (!wasApproaching) {
    resetProgress();
  } else if (goal_ != before) {
    // A goal that keeps moving must not hide that the body does not.
    nearestDistance_ = std::abs(goal_.x - body_.position.x) + (isHanging_ ? std::abs(goal_.y - body_.position.y) : 0);
  }
  aimAtHop();
}

void Follower::aimAtHop() {
  const Vec2 from = plan_.from().position();
  const bool hasWalks = plan_.next() < legEnd_;
  const Vec2 to = hasWalks ? plan_.to().position() : from;
  const double slope = terrain_->mayHaveShapes() ? std::min(mover().maxSteepness, 8.0) : 0;
  hopX_ = hasWalks ? to.x : legDirection_ * kInfinity;
  heights_ = (Span::point(from.y) | Span::point(to.y)).grown((kOffPath * (1 + slope)) + mover().stepHeight);
}

bool Follower::approach() {
  while ((body_.position.x - hopX_) * legDirection_ >= 0) {
    completeHop();
    aimAtHop();
  }
  isBouncing_ = isBouncing();
  const bool isTurning = footGain() != kInfinity && body_.isGrounded && footSpeed_ * legDirection_ < 0;
  if (!isBouncing_ && !isTurning && (!heights_.contains(body_.position.y) || (isExact() && airborneSteps_ > 1))) {
    failLink(FailureReason::LinkFailed);
    return false;
  }
  const bool isEnd = legEnd_ == plan_.size();
  const Progress progress =
      walkTo(goal_, isEnd ? options_.facing != 0 && !isCut_ : plan_[legEnd_].type != LinkType::Walk);
  if (isBouncing_ && progress == Progress::Done) {
    if (!isReadyToBeThrown()) {
      steer(0);
      return true;
    }
    airborneSteps_ = 0;
  }
  if (progress == Progress::Failed) {
    failLink(requestMode_ == Mode::ExactGoTo ? FailureReason::ControllerTimeout : FailureReason::Stuck);
  }
  return progress == Progress::Running || (progress == Progress::Done && endLeg());
}

bool Follower::endLeg() {
  while (plan_.next() < legEnd_) {
    completeHop();
  }
  aimAtHop();
  if (plan_.isDone()) {
    if (airborneSteps_ > 0) {
      steer(0);
      return true;
    }
    // A one-way ramp can carry a walk to the right x on the wrong floor.
    const double leeway = std::max({(1 + mover().maxSteepness) / 2, mover().stepDown(kGroundProbe), 1.0});
    if (isExact() && terrain_->mayHaveShapes() && std::abs(body_.position.y - plan_.from().position().y) > leeway) {
      failLink(FailureReason::LinkFailed);
      return false;
    }
    arrive();
    return false;
  }
  if (const Vec2 reached = goal_; reached == plan_.from().position()) {
    resetProgress();
    beginLeg();
    if (phase_ != Phase::Approach || goal_ != reached || plan_.to().type == LinkType::Walk) {
      return false;
    }
  }
  return beginLink();
}

void Follower::arrive() {
  restingAt_ = body_.position;
  if (needsPlan_ || isCut_ || status() == AgentStatus::Idle) {
    dropPlan();
    requestPlan();
    return;
  }
  clearRequest();
  phase_ = Phase::Rest;
  legEnd_ = static_cast<std::uint32_t>(plan_.size());
  face(options_.facing);
  if (isSatisfied()) {
    setStatus(AgentStatus::Arrived);
  } else {
    setStatus(AgentStatus::Unreachable, FailureReason::NoPath);
  }
}

void Follower::completeHop() {
  if (isWatched(kLinkEvents)) {
    reportLink(true);
  }
  if (plan_.to().type != LinkType::Walk) {
    setbacks_.noteSuccess(plan_.from(), plan_.to());
  }
  plan_.advance();
  needsPlan_ = needsPlan_ || (isCut_ && status() == AgentStatus::Moving && plan_.size() - plan_.next() == kCutReserve);
}

double Follower::arrivalTolerance() const {
  return std::max(stopDistance_, isExact() ? kSkin : isControlled() ? kLoosestTolerance : 2 * kEngineTolerance);
}

// `isPrecise` is for the start of a link, or an end with a facing.
Progress Follower::walkTo(Vec2 goal, bool isPrecise) {
  const double dx = goal.x - body_.position.x;
  const double distance = std::abs(dx);
  const bool isEnd = phase_ == Phase::Approach && legEnd_ == plan_.size() && !isCut_;
  // Just short of its end, a body that takes steps can still hang on the step before.
  const bool isAStepAway = isExact() && mover().stepHeight > 0 &&
                           std::abs(goal.y - body_.position.y) > arrivalTolerance() * (1 + mover().maxSteepness);
  double tolerance = isEnd && !isAStepAway ? arrivalTolerance() : kSkin / 4;
  if (isControlled()) {
    if (isPrecise) {
      return request(Mode::ExactGoTo, goal);
    }
    const bool hasPassed = requestMode_ == Mode::GoTo && requestGoal_ == goal && dx * (goal.x - requestStart_.x) < 0;
    return hasPassed || distance <= std::max(tolerance, kLoosestTolerance) ? Progress::Done : request(Mode::GoTo, goal);
  }
  if (!isExact() || stalledSteps_ > 1) {
    tolerance = std::max(tolerance, std::min(kEngineTolerance * (1 + (stalledSteps_ / 2.0)), kLoosestTolerance));
  }
  tolerance = usesButtons() ? std::max(tolerance, tapTolerance(dx)) : tolerance;
  // A body with momentum is not stuck while it rolls, even the wrong way, and is not there until it has stopped.
  const bool isRolling = footGain() != kInfinity && std::abs(footSpeed_) > kSkin;
  // A controller that brakes worse than it speeds up can rock to and fro over the goal, which is no progress.
  const bool mayRock = usesButtons() && distance < 2 * kLoosestTolerance;
  if (isRolling && !mayRock &&
      std::abs(body_.position.x - previousPosition().x) * 4 > std::abs(footSpeed_) * timeStep()) {
    resetProgress();
  }
  if (distance <= tolerance) {
    if (isRolling) {
      steer(0);
    }
    return isRolling ? Progress::Running : Progress::Done;
  }
  // In a queue it slows, and never stops or turns.
  const double crowding = std::clamp(dx < 0 ? pressure_ : -pressure_, 0.0, 1.0);
  const double speed = mover().runSpeed * settings_.speedScale * (1 - (crowding / 2));
  steer(std::clamp(speedToStopAt(mover(), dx, footGain() * (usesButtons() ? kButtonBraking : 1)), -speed, speed));
  if (airborneSteps_ == 1 && !isBouncing_ && body_.velocity.y < 0 &&
      -body_.velocity.y <= speed * mover().maxSteepness && terrain_->mayHaveShapes()) {
    // An engine's body would shoot off the top of a slope.
    command_.setsVy = true;
  }
  return watchProgress(distance, settings_.stuckTime);
}

Progress Follower::watchProgress(double distance, double seconds) {
  if (distance < nearestDistance_ - (mover().stride() * settings_.speedScale / 8)) {
    nearestDistance_ = distance;
    stalledSteps_ = 0;
    return Progress::Running;
  }
  return ++stalledSteps_ * timeStep() > seconds ? Progress::Failed : Progress::Running;
}

void Follower::resetProgress() {
  nearestDistance_ = kInfinity;
  stalledSteps_ = 0;
}

}  // namespace ledgenav
