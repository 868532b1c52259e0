// How the ground agent gets a path, keeps it valid, and gives it up.
#include <algorithm>

#include "agent/follower.hpp"
#include "agent/stage.hpp"
#include "motion/sweep.hpp"

namespace ledgenav {
namespace {

// After an edit this many links ahead are checked at once, and the rest within as many steps.
constexpr std::uint32_t kNearHops = 16;
// While the links lag behind edits, no path may just mean not yet. An agent waits this long for them.
constexpr double kSettlingSeconds = 2;
constexpr double kGrudgeSeconds = 10;

FailureReason reasonOf(PathStatus status) {
  switch (status) {
    case PathStatus::NoStart: return FailureReason::NoStart;
    case PathStatus::NoGoal: return FailureReason::NoGoal;
    case PathStatus::LimitReached: return FailureReason::SearchLimit;
    default: return FailureReason::NoPath;
  }
}

}  // namespace

bool Follower::isCommitted() const {
  return phase_ == Phase::Climb ? plan_.from().col != plan_.to().col
                                : phase_ >= Phase::Flight && phase_ <= Phase::Custom && phase_ != Phase::AwaitRide;
}

bool Follower::isSatisfied() const {
  return !isPartial_ || (options_.range > 0 && lengthOf(frame_.vectorToWorld(end_ - destination_)) <= options_.range);
}

bool Follower::isAdrift() const {
  return carrier_ && !isCommitted() &&
         !highestSupport(*terrain_, mover().boxAt(body_.position.x), Span::point(body_.position.y).grown(kFlush),
                         -kInfinity);
}

NodeId Follower::currentNode() const {
  if (isCommitted()) {
    return course_->links().usableAt(plan_.to().col, plan_.to().row);
  }
  return isAirborne() ? course_->bakedNavigator()->goalNode(*terrain_, body_.position)
                      : course_->nodeUnder(body_.position, isHanging_);
}

Restrictions Follower::restrictions() {
  pollController();
  return {*stage_, setbacks_.avoidsAny() ? &setbacks_ : nullptr, refusedAnimations_};
}

bool Follower::canReach(Vec2 destination) {
  const Vec2 point = checkedToGrid(frame_, destination, "destination");
  Navigator& navigator = course_->navigator();
  const NodeId goal = navigator.goalNode(*terrain_, point);
  if (isAdrift()) {
    return findExit(goal, stage_->scratchRoute()) && stage_->scratchRoute().status == PathStatus::Found;
  }
  Restrictions allowed = restrictions();
  allowed.relent();
  return navigator.canReach(currentNode(), goal, allowed.filter());
}

bool Follower::setDestination(Vec2 destination, const DestinationOptions& options) {
  const Vec2 point = checkedToGrid(frame_, destination, "destination");
  if (!(options.range >= 0) || std::abs(options.facing) > 1) {
    fail(ErrorCode::InvalidArgument, "range must be zero or more and facing -1, 0 or 1, not %g and %d", options.range,
         options.facing);
  }
  const bool isSameTrip = hasDestination_ && options == options_ && plan_.exists() && !needsPlan_ &&
                          (status() == AgentStatus::Moving || phase_ == Phase::Rest);
  if (isSameTrip && point == destination_ && seenRevision_ == course_->links().revision()) {
    return isSatisfied();
  }
  const NodeId goal = course_->navigator().goalNode(*terrain_, point);
  destination_ = point;
  options_ = options;
  if (isSameTrip && retarget(goal)) {
    return isSatisfied();
  }
  const std::uint64_t grudge = stage_->stepsFor(kGrudgeSeconds);
  if (status() != AgentStatus::Moving || (goal != kNoNode && course_->links().stand(goal).cell() != goalCell_)) {
    setbacks_.forgive(std::max(stage_->clock(), grudge) - grudge, status() != AgentStatus::Moving);
  }
  phase_ = phase_ == Phase::Driven ? Phase::Rest : phase_;
  hasDestination_ = needsPlan_ = true;
  if (canPlan()) {
    replan();
  }
  if (needsPlan_) {
    setStatus(AgentStatus::Moving);
    return true;
  }
  return status() != AgentStatus::Unreachable && isSatisfied();
}

// A destination that stays on its node only moves the end of the path.
bool Follower::retarget(NodeId goal) {
  if (goal == kNoNode || course_->links().stand(goal).cell() != goalCell_ ||
      (phase_ == Phase::Rest && seenRevision_ != course_->links().revision())) {
    return false;
  }
  if (isPartial_ || isCut_) {
    return isCut_ || options_.range == 0;
  }
  const Vec2 end = course_->spotOn(goal, destination_.x);
  if (phase_ == Phase::Rest && std::abs(end.x - end_.x) <= arrivalTolerance()) {
    return true;
  }
  end_ = end;
  if (phase_ == Phase::Rest || (phase_ == Phase::Approach && legEnd_ == plan_.size())) {
    setStatus(AgentStatus::Moving);
    beginLeg();
  }
  return true;
}

void Follower::replan() {
  Navigator& navigator = course_->navigator();
  const NodeId goal = navigator.goalNode(*terrain_, destination_);
  Route& route = stage_->scratchRoute();
  std::optional<Hop> exit;
  if (isAdrift()) {
    exit = findExit(goal, route);
  } else if (const NodeId start = currentNode();
             (start == kNoNode && isCommitted()) || !findRoute(start, goal, route)) {
    return;
  }
  // A body that an edit has buried on its way is about to be pushed out.
  const bool isBuried = route.status == PathStatus::NoStart && status() == AgentStatus::Moving &&
                        !mover().fitsAt(*terrain_, body_.position);
  if (route.status != PathStatus::Found && (navigator.needsRepair() || isBuried) &&
      ++unsettledSteps_ < stage_->stepsFor(kSettlingSeconds)) {
    shortenPlan();
    return;
  }
  unsettledSteps_ = 0;
  if (!route.exists()) {
    refuseRoute(route.status);
    return;
  }
  if (exit) {
    dropPlan();
    plan_.begin(*exit);
    plan_.add(*exit);
    isImprovised_ = true;
    phase_ = Phase::Aboard;
    waitedSteps_ = 0;
  }
  adoptRoute(route, goal);
}

// False if the answer is put off to a later step.
bool Follower::findRoute(NodeId start, NodeId goal, Route& route) {
  Navigator& navigator = course_->navigator();
  Restrictions allowed = restrictions();
  RouteSource* source = options_.sharesSearch && allowed.filter() == nullptr ? stage_->routeSource() : nullptr;
  if (source != nullptr && navigator.canReach(start, goal)) {
    return source->findRoute({id(), graph(), profile_, start, goal}, navigator, route);
  }
  const bool allowPartial = options_.allowPartial || options_.range > 0;
  // A link that has failed is still better than no way at all.
  if (course_->findRoute(start, goal, route, {allowPartial, 0, allowed.filter()}) != PathStatus::Found &&
      allowed.relent()) {
    course_->findRoute(start, goal, route, {allowPartial, 0, allowed.filter()});
  }
  return true;
}

void Follower::adoptRoute(const Route& route, NodeId goal) {
  const LinkSet& links = course_->links();
  isPartial_ = route.status == PathStatus::Partial;
  isCut_ = !isPartial_ && route.end() != goal;
  const Stand& last = links.stand(route.end());
  const NodeId onward = last.neighbour(destination_.x < last.position().x ? -1 : 1);
  const bool isAtDoor = isPartial_ && onward != kNoNode && links.findEdge(route.end(), onward) == nullptr;
  end_ = isCut_ || isAtDoor ? last.position() : course_->spotOn(route.end(), destination_.x);
  if (!isSatisfied() && !options_.allowPartial) {
    refuseRoute(PathStatus::Unreachable);
    return;
  }
  goalCell_ = links.stand(goal).cell();
  needsPlan_ = isUnverified_ = false;
  seenRevision_ = links.revision();
  const bool keepsLink = isCommitted();
  if (keepsLink) {
    shortenPlan();
  } else {
    plan_.begin(Hop::to(links.stand(route.start)));
    isImprovised_ = false;
  }
  plan_.add(links, route);
  // An agent that is sent to where it stands has arrived all along.
  const bool isThere = phase_ == Phase::Rest && plan_.isDone() && !isCut_ && status() != AgentStatus::Moving &&
                       status() != AgentStatus::Idle && std::abs(end_.x - body_.position.x) <= arrivalTolerance() &&
                       std::abs(end_.y - body_.position.y) < 0.5;
  if (isThere) {
    arrive();
    return;
  }
  setStatus(AgentStatus::Moving);
  if (!keepsLink) {
    beginLeg();
  }
}

void Follower::refuseRoute(PathStatus status) { giveUp(AgentStatus::Unreachable, reasonOf(status)); }

void Follower::watchLinks() {
  const LinkSet& links = course_->links();
  const std::size_t first = plan_.next() + (isCommitted() ? 1 : 0);
  bool isIntact = true;
  if (seenRevision_ != links.revision()) {
    seenRevision_ = links.revision();
    isUnverified_ = true;
    isIntact = !isPartial_ && (!isImprovised_ || first > 1) && plan_.isIntact(links, first, kNearHops);
    if (isIntact && phase_ == Phase::Approach) {
      beginLeg();
      return;
    }
  } else if ((stage_->clock() + id().bits) % kNearHops == 0) {
    isUnverified_ = false;
    isIntact = plan_.isIntact(links, first, plan_.size());
  }
  if (!isIntact) {
    shortenPlan();
    requestPlan();
  }
}

void Follower::shortenPlan() {
  if (isCommitted()) {
    isImprovised_ = isImprovised_ && plan_.next() == 1;
    plan_.keepCurrent();
    legEnd_ = phase_ == Phase::Climb ? 2 : 1;
  } else {
    dropPlan();
  }
}

void Follower::dropPlan() {
  plan_.clear();
  flight_.clear();
  clearRequest();
  legEnd_ = 0;
  isImprovised_ = isUnverified_ = false;
  phase_ = phase_ == Phase::Driven ? phase_ : Phase::Rest;
}

// Something else has moved the body. That is no link's fault, and an agent that had arrived goes back.
void Follower::interrupt() {
  if (isCommitted()) {
    reportLink(false);
  }
  dropPlan();
  if (status() == AgentStatus::Arrived) {
    setStatus(AgentStatus::Moving);
  }
  requestPlan();
}

void Follower::failLink(FailureReason reason) {
  const Hop from = plan_.from();
  const Hop to = plan_.isDone() ? from : plan_.to();
  if (!plan_.isDone()) {
    reportLink(false);
  }
  dropPlan();
  if (status() != AgentStatus::Moving) {
    return;
  }
  // Waiting for these a second time is pointless, so only another way will do.
  const bool isCertain = reason == FailureReason::PlatformJammed || reason == FailureReason::ControllerTimeout;
  bool isHopeless = setbacks_.noteFailure(from, to, stage_->clock(), isCertain) > settings_.maxRetries;
  if (isCertain && !isHopeless) {
    Navigator& navigator = course_->navigator();
    isHopeless =
        reason == FailureReason::ControllerTimeout || isAdrift() ||
        !navigator.canReach(currentNode(), navigator.goalNode(*terrain_, destination_), restrictions().filter());
  }
  if (isHopeless) {
    giveUp(AgentStatus::Failed, reason);
  } else {
    requestPlan();
  }
}

void Follower::giveUp(AgentStatus status, FailureReason reason) {
  shortenPlan();
  needsPlan_ = false;
  setStatus(status, reason);
}

}  // namespace ledgenav
