// How the ground agent moves a body that is not its to steer: it asks, and waits for the answer.
#include <algorithm>

#include "agent/follower.hpp"
#include "agent/stage.hpp"
#include "motion/sweep.hpp"

namespace ledgenav {
namespace {

// An answered request has gone as planned if the body is this near to its goal, in cells.
constexpr double kEndReach = 1;

}  // namespace

void Follower::attachController(MovementController* controller) {
  setBodyKind(controller != nullptr ? BodyKind::Controller : BodyKind::BuiltIn);
  controller_ = controller;
}

void Follower::setAnimationSupported(std::string_view name, bool isSupported) {
  const auto found = std::ranges::find(refusedAnimations_, name);
  if (isSupported && found != refusedAnimations_.end()) {
    refusedAnimations_.erase(found);
  } else if (!isSupported && found == refusedAnimations_.end()) {
    refusedAnimations_.emplace_back(name);
  } else {
    return;
  }
  shortenPlan();
  requestPlan();
}

void Follower::pollController() {
  if (controller_ == nullptr) {
    return;
  }
  refusedAnimations_.clear();
  const auto ask = [&](std::string_view name) {
    if (!controller_->isAnimationSupported(name)) {
      refusedAnimations_.emplace_back(name);
    }
  };
  for (std::size_t type = 1; type < kLinkTypeCount; ++type) {
    ask(animationOf(*stage_, static_cast<LinkType>(type), 0));
  }
  for (const std::string& name : mover().profile.animations) {
    ask(name);
  }
}

void Follower::exactGoToEnded() { isAnswered_ = isAnswered_ || requestMode_ == Mode::ExactGoTo; }

void Follower::animationEnded() {
  isAnswered_ = isAnswered_ || requestMode_ == Mode::Animation || (phase_ == Phase::Custom && !isControlled());
}

void Follower::setLookTarget(std::optional<Vec2> target) {
  const Vec2 point = target ? checkedToGrid(frame_, *target, "lookTarget") : Vec2{};
  const bool isNew = hasLookTarget_ != target.has_value() || point != lookTarget_;
  lookTarget_ = point;
  hasLookTarget_ = target.has_value();
  // An animation that is asked for again would start over.
  if (isNew && (requestMode_ == Mode::GoTo || (requestMode_ == Mode::ExactGoTo && !isAnswered_))) {
    announceRequest();
  }
}

// `seconds` is how long an animation should take.
Progress Follower::request(Mode mode, Vec2 goal, double seconds) {
  const double distance = lengthOf(goal - body_.position);
  if (mode != requestMode_ || goal != requestGoal_) {
    requestMode_ = mode;
    requestStart_ = body_.position;
    requestGoal_ = goal;
    requestSeconds_ = seconds;
    isAnswered_ = false;
    if (std::abs(goal.x - body_.position.x) > kEndReach / 8) {
      face(goal.x < body_.position.x ? -1 : 1);
    }
    announceRequest();
    return Progress::Running;
  }
  if (isAnswered_) {
    const double reach =
        kEndReach + (settings_.positionTolerance.inCells ? settings_.positionTolerance.value
                                                         : settings_.positionTolerance.value / frame_.scale.x);
    requestMode_ = distance <= reach ? Mode::GoTo : requestMode_;
    return distance <= reach ? Progress::Done : Progress::Failed;
  }
  if (mode == Mode::Animation) {
    return ++stalledSteps_ * timeStep() > requestSeconds_ + settings_.controllerTimeout ? Progress::Failed
                                                                                        : Progress::Running;
  }
  return watchProgress(std::abs(goal.x - body_.position.x),
                       mode == Mode::GoTo ? settings_.stuckTime : settings_.controllerTimeout);
}

void Follower::announceRequest() {
  stage_->emit({EventType::MovementRequested, id().bits, {}, {}});
  if (controller_ == nullptr) {
    return;
  }
  if (requestMode_ == Mode::None) {
    controller_->clearMovementRequest();
  } else {
    controller_->setMovementRequest(movementRequest());
  }
}

void Follower::clearRequest() {
  if (requestMode_ != Mode::None) {
    requestMode_ = Mode::None;
    announceRequest();
  }
}

MovementRequest Follower::movementRequest() const {
  MovementRequest request;
  if (requestMode_ == Mode::None) {
    return request;
  }
  // An exact go-to ends facing the way that the next link, or the destination, asks for.
  double direction = requestGoal_.x - requestStart_.x;
  if (requestMode_ == Mode::ExactGoTo) {
    direction = legEnd_ >= plan_.size() ? options_.facing : flight_.link().landing.x - requestGoal_.x;
  }
  const Vec2 ahead = requestGoal_ + Vec2{direction < 0 || (direction == 0 && facing() < 0) ? -1.0 : 1.0, 0};
  const bool strafes = settings_.allowStrafing && hasLookTarget_ && requestMode_ == Mode::GoTo;
  const Measure tolerance = settings_.positionTolerance;
  request.mode = requestMode_;
  request.start = frame_.toWorld(requestStart_);
  request.goal = frame_.toWorld(requestGoal_);
  request.speed = mover().runSpeed * settings_.speedScale * frame_.scale.x;
  request.lookTarget = frame_.toWorld(hasLookTarget_ ? lookTarget_ : ahead - Vec2{0, mover().height});
  request.bodyTarget = frame_.toWorld(strafes ? lookTarget_ : ahead);
  request.allowStrafing = settings_.allowStrafing;
  request.positionTolerance = tolerance.value * (tolerance.inCells ? frame_.scale.x : 1);
  request.facingTolerance = settings_.facingTolerance;
  if (requestMode_ == Mode::Animation) {
    const LinkType type = isHanging_ ? LinkType::Climb : flight_.link().type;
    request.animation = animationOf(*stage_, type, plan_.isDone() ? 0 : plan_.to().tag);
    request.duration = requestSeconds_;
  }
  return request;
}

}  // namespace ledgenav
