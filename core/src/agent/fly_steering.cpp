// One step of the flying agent.
#include "agent/fly_agent.hpp"
#include "agent/stage.hpp"

namespace ledgenav {
namespace {

// The share of the acceleration that braking is planned with; the rest is left for steering.
constexpr double kBraking = 0.75;
constexpr double kStuckTime = 1;
// Every replan that it needs adds to `retries_`, and getting well past the place clears them.
constexpr std::uint32_t kStuckRetries = 16;
constexpr std::uint32_t kMostRetries = 3 * kStuckRetries;
// In columns: how far is well past, and how much of the way out of a corner must be clear of the swing.
constexpr double kProgressDistance = 1;
constexpr double kCornerExit = 0.5;
// Steps without getting closer after which it checks that it has not been pushed behind something.
constexpr std::uint32_t kDoubtSteps = 4;
// It turns round only for a sideways speed above this share of its top speed.
constexpr double kTurnSpeed = 0.15;

}  // namespace

void FlyAgent::decide() {
  command_.setsVx = command_.setsVy = command_.isWeightless = true;
  if (isDashing()) {
    command_.velocity = continueDash();
  } else {
    const Vec2 wanted = hasDestination_ && !isSuspended() ? followPath() : Vec2{};
    command_.velocity = fly_.steer(body_.velocity, wanted, timeStep());
  }
  // Paths keep off one-way platforms if they must, and lead through the tops of ladders in any case.
  command_.dropsThrough = profile_.passThroughOneWay || (hasDestination_ && !isSuspended());
  command_.dropLevel = terrain_->height() + 1;
  if (status() == AgentStatus::Moving && !isSuspended() && std::abs(command_.velocity.x) > kTurnSpeed * fly_.speed) {
    face(command_.velocity.x > 0 ? 1 : -1);
  }
  setAnimation(status() == AgentStatus::Moving ? Animation::Fly : Animation::Idle);
}

// A dash ends at its target, or as soon as something holds it back.
Vec2 FlyAgent::continueDash() {
  const Vec2 rest = dashEnd_ - centre();
  const double distance = fly_.length(rest);
  stalledSteps_ = closest_ - distance < dashSpeed_ * timeStep() / 2 ? stalledSteps_ + 1 : 0;
  closest_ = distance;
  if (distance <= kArrivalDistance || stalledSteps_ > 1) {
    finish(distance <= kArrivalDistance ? AgentStatus::Arrived : AgentStatus::Idle);
    return {};
  }
  return fly_.limit(rest * (1 / timeStep()), dashSpeed_);
}

bool FlyAgent::isPathClear() const {
  Vec2 from = centre();
  for (std::size_t i = next_; i < path_.size(); from = path_[i++]) {
    if (!space_->hasClearLine(from, path_[i])) {
      return false;
    }
  }
  return true;
}

void FlyAgent::checkProgress() {
  const double distance = fly_.length(path_[next_] - centre());
  if (distance < closest_ - kSkin) {
    closest_ = distance;
    stalledSteps_ = 0;
    return;
  }
  // A body with little acceleration takes this long to turn round and come back.
  const double patience = kStuckTime + (3 * fly_.speed / fly_.acceleration);
  const bool isStuck = ++stalledSteps_ * timeStep() >= patience;
  if (!isStuck &&
      (stalledSteps_ % kDoubtSteps != 0 || !space_->isFree(centre()) || space_->hasClearLine(centre(), path_[next_]))) {
    return;
  }
  retries_ += isStuck ? kStuckRetries : 1;
  if (retries_ > kMostRetries) {
    finish(AgentStatus::Failed, FailureReason::Stuck);
  } else {
    plan();
  }
}

// A new path that heads for the same point is no progress, so the wait for some goes on.
void FlyAgent::replanAfterEdit() {
  const Vec2 heading = path_[next_];
  const double closest = closest_;
  const std::uint32_t stalledSteps = stalledSteps_;
  plan();
  if (hasDestination_ && path_[next_] == heading) {
    closest_ = closest;
    stalledSteps_ = stalledSteps;
  }
}

// It stops at a corner that has no room to swing out, and at every corner once it has missed one.
bool FlyAgent::mustStopAt(std::size_t corner) const {
  if (retries_ > 0 || corner + 1 == path_.size()) {
    return true;
  }
  const Vec2 in = path_[corner] - path_[corner - 1];
  const Vec2 wide = path_[corner] + (in * (fly_.swing() / (fly_.length(in) + kSkin)));
  return !space_->hasClearLine(wide, wide + fly_.limit(path_[corner + 1] - wide, kCornerExit));
}

// A corner is passed when the body is on it, or is beyond it and sees the next.
void FlyAgent::passWaypoints() {
  const double stride = fly_.length(body_.velocity) * timeStep();
  const bool isSlow = fly_.length(body_.velocity) <= fly_.acceleration * timeStep();
  while (next_ + 1 < path_.size()) {
    const Vec2 rest = path_[next_] - centre();
    const bool isAtCorner = fly_.length(rest) <= stride || dot(rest, path_[next_] - path_[next_ - 1]) <= 0;
    const bool canTurn = isAtCorner && (isSlow || !mustStopAt(next_));
    if (fly_.length(rest) > kSkin && !(canTurn && space_->hasClearLine(centre(), path_[next_ + 1]))) {
      return;
    }
    retries_ = next_ > 1 && fly_.length(path_[next_] - path_[0]) > kProgressDistance ? 0 : retries_;
    ++next_;
    closest_ = kInfinity;
  }
}

// The fastest from which it can still slow down for every corner ahead, and stop at the end.
double FlyAgent::speedLimit() const {
  const double braking = kBraking * fly_.acceleration;
  const double lag = braking * timeStep() / 2;
  double limit = fly_.speed;
  double distance = 0;
  Vec2 from = centre();
  for (std::size_t i = next_; i < path_.size(); from = path_[i++]) {
    distance += fly_.length(path_[i] - from);
    if (2 * braking * distance > (limit + lag) * (limit + lag)) {
      break;
    }
    const double there = mustStopAt(i) ? 0 : fly_.cornerSpeed(path_[i] - path_[i - 1], path_[i + 1] - path_[i]);
    limit = std::min(limit, std::sqrt(((there + lag) * (there + lag)) + (2 * braking * distance)) - lag);
  }
  return limit;
}

Vec2 FlyAgent::followPath() {
  if (needsPlan_) {
    plan();
  } else if (terrainRevision_ != terrain_->revision() && (fallsShort_ || !isPathClear())) {
    replanAfterEdit();
  }
  terrainRevision_ = terrain_->revision();
  if (hasDestination_) {
    passWaypoints();
    checkProgress();
  }
  if (!hasDestination_) {
    return {};
  }
  const Vec2 rest = path_[next_] - centre();
  if (next_ + 1 == path_.size() && fly_.length(rest) <= kArrivalDistance &&
      fly_.length(body_.velocity) <= fly_.acceleration * timeStep()) {
    face(fallsShort_ ? 0 : options_.facing);
    finish(fallsShort_ ? AgentStatus::Unreachable : AgentStatus::Arrived,
           fallsShort_ ? FailureReason::NoPath : FailureReason::None);
    return {};
  }
  return fly_.limit(rest * (1 / timeStep()), speedLimit());
}

void FlyAgent::moveBody() {
  Vec2 middle = centre();
  Vec2 velocity = command_.velocity;
  Hull hull = fly_.shape.hull;
  // Hazards hold back its own flight, but it can be thrown into them, and fly out again.
  hull.hitsHazards = hull.hitsHazards && !isSuspended();
  bool hasMoved = slide(*terrain_, hull, middle, velocity, timeStep());
  if (!hasMoved && hull.hitsHazards) {
    hull.hitsHazards = false;
    hasMoved = slide(*terrain_, hull, middle, velocity, timeStep());
  }
  if (!hasMoved) {
    // Terrain has appeared on top of it, so it drifts out by the shortest way.
    middle = middle + fly_.limit(space_->nearestFree(middle).value_or(middle) - middle, fly_.speed * timeStep());
    velocity = {};
    needsPlan_ = true;
  }
  body_.position = body_.position + (middle - centre());
  body_.velocity = velocity;
}

}  // namespace ledgenav
