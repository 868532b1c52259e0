// One step of the flying agent.
#include "agent/fly_agent.hpp"
#include "agent/stage.hpp"

namespace ledgenav {
namespace {

// The share of the acceleration that braking is planned with; the rest is left for steering.
constexpr double kBraking = 0.75;
constexpr double kStuckTime = 1;
constexpr std::uint32_t kMostRetries = 3;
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
    command_.velocity = body_.velocity + fly_.limit(wanted - body_.velocity, fly_.acceleration * timeStep());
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
  if (isStuck && ++retries_ > kMostRetries) {
    finish(AgentStatus::Failed, FailureReason::Stuck);
  } else if (isStuck || (stalledSteps_ % kDoubtSteps == 0 && space_->isFree(centre()) &&
                         !space_->hasClearLine(centre(), path_[next_]))) {
    plan();
  }
}

// A corner is passed when the body is on it, or is beyond it and sees the next.
void FlyAgent::passWaypoints() {
  const double stride = fly_.length(body_.velocity) * timeStep();
  while (next_ + 1 < path_.size()) {
    const Vec2 rest = path_[next_] - centre();
    const bool isAtCorner = fly_.length(rest) <= stride || dot(rest, path_[next_] - path_[next_ - 1]) <= 0;
    if (fly_.length(rest) > kSkin && !(isAtCorner && space_->hasClearLine(centre(), path_[next_ + 1]))) {
      return;
    }
    ++next_;
    closest_ = kInfinity;
    retries_ = next_ > 2 ? 0 : retries_;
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
    const double there = i + 1 < path_.size() ? fly_.cornerSpeed(path_[i] - path_[i - 1], path_[i + 1] - path_[i]) : 0;
    limit = std::min(limit, std::sqrt(((there + lag) * (there + lag)) + (2 * braking * distance)) - lag);
    if (2 * braking * distance > (limit + lag) * (limit + lag)) {
      break;
    }
  }
  return limit;
}

Vec2 FlyAgent::followPath() {
  if (needsPlan_ || (terrainRevision_ != terrain_->revision() && (fallsShort_ || !isPathClear()))) {
    plan();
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
