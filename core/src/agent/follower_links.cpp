// How the ground agent enters and leaves links other than walks, climbs, and crosses custom links.
#include <algorithm>

#include "agent/buttons.hpp"
#include "agent/follower.hpp"
#include "agent/stage.hpp"
#include "agent/tile_body.hpp"
#include "motion/sweep.hpp"

namespace ledgenav {
namespace {

// A game's body leaves a ladder this far above the floor, so that it comes down on a one-way floor from above.
constexpr double kDismountHeight = 0.04;
constexpr double kLadderTolerance = 0.02;
constexpr std::uint32_t kContactGrace = 4;
// A link that the game plays has ended well if the body is this near to its end, in cells.
constexpr double kEndReach = 1;
constexpr double kLeastAnimatedDistance = 0.5;

}  // namespace

// Where the body must be to start a hop. It fills `link` for a flight or a custom link; nothing if the link has gone.
std::optional<Vec2> Follower::entryOf(std::size_t hop, Link& link) const {
  const LinkSet& links = course_->links();
  const Edge* edge = plan_.edgeOf(links, hop);
  if (edge == nullptr) {
    return std::nullopt;
  }
  links.unpack(plan_.nodeOf(links, hop - 1), *edge, link);
  if (usesButtons()) {
    fitRunUpToButtons(mover(), link);
  }
  return link.takeoff;
}

bool Follower::beginLink() {
  const Hop& hop = plan_.to();
  const NodeId node = course_->links().usableAt(plan_.from().col, plan_.from().row);
  const bool isSettled = node != kNoNode && course_->bakedNavigator()->isSettled(node);
  if (!isSettled || airborneSteps_ > kContactGrace) {
    if (isHanging_) {
      hang({});
    } else {
      steer(0);
    }
    return true;
  }
  if (!isControlled() && !isBouncing_ && hop.type <= LinkType::DropThrough && !flight_.isAtHeight(body_, isExact())) {
    failLink(FailureReason::LinkFailed);
    return false;
  }
  resetProgress();
  if (hop.type == LinkType::Climb) {
    phase_ = Phase::Climb;
    legEnd_ = static_cast<std::uint32_t>(plan_.endOfRun(plan_.next(), LinkType::Climb));
    goal_ = plan_[legEnd_ - 1].position();
    isHanging_ = true;
  } else if (hop.type == LinkType::Ride) {
    phase_ = Phase::AwaitRide;
    flight_.clear();
  } else {
    phase_ = hop.type == LinkType::Custom ? Phase::Custom : Phase::Flight;
    goal_ = flight_.link().landing;
    flight_.begin(!hop.isGround);
    flight_.setStart(isBouncing_ && !body_.isGrounded, isHanging_ && usesButtons());
    isHanging_ = false;
    waitedSteps_ = 0;
  }
  return false;
}

bool Follower::endLink(Progress progress) {
  if (progress == Progress::Running) {
    return true;
  }
  command_ = {};
  if (progress == Progress::Failed) {
    const bool isUnanswered = phase_ == Phase::Custom ? waitedSteps_ == UINT32_MAX : false;
    failLink(isUnanswered || (requestMode_ >= Mode::ExactGoTo && !isAnswered_) ? FailureReason::ControllerTimeout
                                                                               : FailureReason::LinkFailed);
    return false;
  }
  isHanging_ = !plan_.to().isGround;
  footSpeed_ = isHanging_ && !usesButtons() ? 0 : footSpeed_;
  airborneSteps_ = 0;
  waitedSteps_ = 0;
  completeHop();
  if (status() == AgentStatus::Moving) {
    phase_ = Phase::Rest;
    beginLeg();
  } else {
    dropPlan();
  }
  return false;
}

// A new path can start anywhere on a ladder, and a jump can catch one anywhere.
bool Follower::approachOnLadder() {
  const Hop& from = plan_.from();
  const bool hasLink = !plan_.isDone() && plan_.to().type != LinkType::Walk;
  if (hasLink && plan_.to().type == LinkType::Climb && plan_.to().col == from.col &&
      std::abs(body_.position.x - from.position().x) <= kLadderTolerance) {
    return beginLink();
  }
  const bool isAtGoal = !from.isGround && (hasLink || plan_.isDone());
  const Progress progress = climbTo(isAtGoal ? goal_ : from.position(), from.isGround);
  if (progress == Progress::Failed) {
    failLink(FailureReason::Stuck);
  } else if (progress == Progress::Done) {
    resetProgress();
    isHanging_ = isAtGoal;
    return isAtGoal && endLeg();
  }
  return progress == Progress::Running;
}

bool Follower::climb() {
  const double direction = goal_.y < plan_.from().position().y ? -1 : 1;
  while (plan_.next() + 1 < legEnd_ && (body_.position.y - plan_.to().position().y) * direction >= 0) {
    completeHop();
  }
  const Progress progress = climbTo(goal_, plan_[legEnd_ - 1].isGround);
  while (progress == Progress::Done && plan_.next() + 1 < legEnd_) {
    completeHop();
  }
  return endLink(progress);
}

Progress Follower::climbTo(Vec2 goal, bool isOnGround) {
  const Vec2 feet = body_.position;
  if (isControlled()) {
    const double distance = lengthOf(goal - feet);
    return requestMode_ != Mode::Animation && phase_ != Phase::Climb && distance < kLeastAnimatedDistance
               ? Progress::Done
               : request(Mode::Animation, goal, distance / mover().climbSpeed);
  }
  const bool isLifted = isOnGround && !isExact() && mover().fitsAt(*terrain_, goal - Vec2{0, kDismountHeight});
  const Vec2 delta = goal - feet - Vec2{0, isLifted ? kDismountHeight : 0};
  const double distance = std::abs(delta.x) + std::abs(delta.y);
  const double slack = kLadderTolerance * std::min(stalledSteps_, 6U);
  // Buttons cannot climb beside a ladder, so the rest of the way to a floor is walked.
  const bool hasLeft = usesButtons() && isOnGround && floorToInt(feet.x) == floorToInt(goal.x) &&
                       !isAtLadder(*terrain_, feet) && std::abs(delta.y) < kLeastAnimatedDistance / 4;
  if (hasLeft || distance <= slack + (isExact() ? kSkin / 4 : kLadderTolerance)) {
    if (isExact() && isOnGround) {
      TileBody(*terrain_, mover(), body_).settle();
    }
    return Progress::Done;
  }
  const double reach = mover().climbSpeed * timeStep();
  Vec2 move{std::clamp(delta.x, -reach, reach), std::clamp(delta.y, -reach, reach)};
  if (move.x != 0 && move.y != 0 && !mover().fitsAt(*terrain_, feet + move) && mover().fitsAt(*terrain_, feet)) {
    (mover().fitsAt(*terrain_, {feet.x, feet.y + move.y}) ? move.x : move.y) = 0;
  }
  hang(move * (1 / timeStep()));
  command_.dropsThrough = delta.y > 0;
  command_.dropLevel = goal.y - kLadderTolerance;
  return watchProgress(distance, settings_.stuckTime);
}

void Follower::hang(Vec2 velocity) { command_ = {velocity, true, true, true}; }

Progress Follower::fly() {
  const Link& link = flight_.link();
  if (usesButtons() && flight_.waitsForBody(*terrain_, mover(), body_)) {
    return Progress::Running;
  }
  return isControlled() ? request(Mode::Animation, link.landing, link.airSteps * timeStep())
                        : flight_.steer(mover(), body_, isExact(), usesButtons(), command_);
}

Progress Follower::cross() {
  const Link& link = flight_.link();
  const CustomLink* custom = stage_->customLinks().find({plan_.to().tag});
  const CustomLinkSettings settings = custom != nullptr ? custom->settings : CustomLinkSettings();
  const double seconds = durationOf(settings, mover(), frame_, link.landing - link.takeoff);
  if (isControlled()) {
    return request(Mode::Animation, link.landing, seconds);
  }
  if (waitedSteps_++ == 0) {
    isAnswered_ = false;
    stage_->emit({EventType::CustomLinkStarted, id().bits, {plan_.to().tag, 0}, frame_.toWorld(link.landing)});
  }
  const Vec2 delta = link.landing - Vec2{0, isExact() ? 0 : kDismountHeight} - body_.position;
  const double stepsLeft = std::ceil(seconds / timeStep()) + 1 - waitedSteps_;
  const bool isLate = -stepsLeft * timeStep() > settings_.controllerTimeout;
  const bool isPlayedByGame =
      settings.traversal == Traversal::Manual || (settings.traversal == Traversal::Teleport && !isExact());
  const bool isOver = isPlayedByGame ? isAnswered_ : stepsLeft <= 0;
  if (isExact() && isOver) {
    body_ = {link.landing, {}, false, true};
    TileBody(*terrain_, mover(), body_).settle();
    skipInterpolation();
    return Progress::Done;
  }
  if (!isExact() && waitedSteps_ > 1 && lengthOf(delta) <= (isOver ? kEndReach : kLadderTolerance * 4)) {
    return Progress::Done;
  }
  if (isPlayedByGame && isLate) {
    waitedSteps_ = UINT32_MAX;
  }
  if (isPlayedByGame ? isLate || isOver : -stepsLeft * timeStep() > settings_.stuckTime) {
    return Progress::Failed;
  }
  if (settings.traversal == Traversal::Glide) {
    hang(delta * (1 / (std::max(stepsLeft, 1.0) * timeStep())));
    command_.dropsThrough = true;
    command_.dropLevel = link.landing.y - kLadderTolerance;
  } else if (waitedSteps_ == 1) {
    steer(0);
  }
  return Progress::Running;
}

}  // namespace ledgenav
