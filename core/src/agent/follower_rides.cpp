// How the ground agent waits for a moving platform, boards it, rides it and gets off.
#include <algorithm>

#include "agent/follower.hpp"
#include "agent/stage.hpp"

namespace ledgenav {
namespace {

// A platform that is this many seconds later than a whole round is jammed.
constexpr double kLateSeconds = 3;
constexpr std::uint32_t kSpareSteps = 2;
constexpr std::uint32_t kContactGrace = 8;

}  // namespace

const Platform* Follower::vehicle() const {
  const Service* service = course_->serviceOf(RideTag::unpack(plan_.to().tag).slot);
  return service != nullptr ? stage_->platforms().find(service->platform) : nullptr;
}

const Dock* Follower::dockOf(const Hop& ride, const Hop& at, bool isExit) const {
  const RideTag tag = RideTag::unpack(ride.tag);
  const Service* service = course_->serviceOf(tag.slot);
  const Dock* dock = service != nullptr ? service->findDock(isExit ? tag.toStop : tag.fromStop, at.cell()) : nullptr;
  return dock != nullptr && (isExit ? dock->leavingSeconds : dock->boardingSeconds) < kInfinity ? dock : nullptr;
}

bool Follower::ride() {
  const Platform* platform = vehicle();
  if (phase_ == Phase::Disembark) {
    return endLink(disembark());
  }
  if (platform == nullptr) {
    interrupt();
    return false;
  }
  if (watchPlatform(*platform) == Progress::Failed) {
    waitedSteps_ = 0;
    failLink(FailureReason::PlatformJammed);
    return false;
  }
  const Phase before = phase_;
  const Progress progress = phase_ == Phase::AwaitRide ? awaitRide(*platform)
                            : phase_ == Phase::Board   ? board(*platform)
                                                       : stayAboard(*platform);
  if (progress == Progress::Failed) {
    return endLink(progress);
  }
  if (phase_ != before) {
    command_ = {};
    waitedSteps_ = 0;
    resetProgress();
  }
  return phase_ == before;
}

Progress Follower::watchPlatform(const Platform& platform) {
  const double patience = (platform.period() * (platform.settings().isExternal ? 1.5 : 1)) + kLateSeconds;
  return ++waitedSteps_ * timeStep() > patience ? Progress::Failed : Progress::Running;
}

// A platform that does not wait for as long as the jump takes is jumped at before it is there.
bool Follower::isTimeToBoard(const Platform& platform, const Dock& dock) const {
  const RideTag tag = RideTag::unpack(plan_.to().tag);
  const int heading = platform.loops() || tag.toStop > tag.fromStop ? 1 : -1;
  const std::uint32_t steps = dock.isLevel ? stepsToWalkAboard(mover(), platform, dock) : dock.boarding.airSteps;
  const std::uint32_t spare = std::min(kSpareSteps, platform.waitSteps() / 2);
  const double arrival = platform.nextVisit(tag.fromStop, heading, steps - 1.0 + spare);
  const bool canSeeItStop = dock.isLevel || steps + (2 * kSpareSteps) <= platform.waitSteps();
  return canSeeItStop ? arrival <= 0 : arrival + std::min(platform.waitSteps() / 2, steps - 1) <= steps - 1;
}

Progress Follower::awaitRide(const Platform& platform) {
  const Dock* dock = dockOf(plan_.to(), plan_.from(), false);
  if (dock == nullptr || !heights_.contains(body_.position.y)) {
    return Progress::Failed;
  }
  if (isTimeToBoard(platform, *dock)) {
    phase_ = Phase::Board;
    flight_.clear();
    goal_ = platform.stop(dock->stop);
    if (!dock->isLevel) {
      flight_.load(dock->boarding, course_->links().scaleTo({}));
      flight_.begin(false);
    }
  } else if (isControlled()) {
    clearRequest();
  } else {
    steer(std::clamp((goal_.x - body_.position.x) / timeStep(), -mover().runSpeed, mover().runSpeed));
  }
  return Progress::Running;
}

Progress Follower::board(const Platform& platform) {
  Progress progress = Progress::Running;
  if (flight_.link().airSteps > 0) {
    progress = fly();
  } else if (carrier_ == platform.id && std::abs(body_.position.x - platform.previous().x) <=
                                            std::max(platform.halfWidth() - mover().halfWidth, 0.15)) {
    progress = Progress::Done;
  } else {
    progress = walkTo(goal_, false);
  }
  if (progress != Progress::Running && carrier_ == platform.id) {
    phase_ = Phase::Aboard;
    flight_.clear();
    return Progress::Running;
  }
  return progress == Progress::Running ? progress : Progress::Failed;
}

Progress Follower::stayAboard(const Platform& platform) {
  const Dock* dock = dockOf(plan_.to(), plan_.to(), true);
  if (dock == nullptr || (carrier_ != platform.id && (body_.isGrounded || airborneSteps_ > kContactGrace))) {
    return Progress::Failed;
  }
  // It rides in the middle, and goes to the takeoff of its jump as the stop comes near.
  const Vec2 stop = platform.stop(dock->stop);
  const bool isDocked = platform.dockedStop() == dock->stop;
  const double offset = dock->isLevel ? 0 : dock->leaving.takeoff.x - stop.x;
  const bool isNear = platform.previous() == stop ||
                      platform.nextVisit(dock->stop) <= (std::abs(offset) / mover().stride()) + (2 * kSpareSteps);
  const Vec2 deck = isExact() ? platform.previous() : platform.position();
  const double dx = deck.x + (isNear ? offset : 0) - body_.position.x;
  // With no wait, the step in which it arrives is the only chance, and the body is carried there first.
  const bool isThere = isDocked ? !isExact() || platform.previous() == stop || platform.settings().isExternal
                                : platform.previous() == stop;
  const bool hasTime =
      !dock->isLevel ||
      platform.stepsLeft() * mover().stride() >= std::abs(dock->stand.x - body_.position.x) - mover().halfWidth ||
      platform.stepsLeft() + kContactGrace >= platform.waitSteps();
  if (isThere && hasTime && (dock->isLevel || isControlled() || std::abs(dx) < 0.05)) {
    phase_ = Phase::Disembark;
    goal_ = dock->stand;
    if (!dock->isLevel) {
      flight_.load(dock->leaving, course_->links().scaleTo({}));
      flight_.begin(false);
    }
  } else if (isControlled()) {
    clearRequest();
  } else {
    goal_ = deck;
    steer(std::abs(dx) < (isExact() ? kSkin : 0.02) ? 0
                                                    : std::clamp(dx / timeStep(), -mover().runSpeed, mover().runSpeed));
  }
  return Progress::Running;
}

Progress Follower::disembark() {
  if (flight_.link().airSteps > 0) {
    return fly();
  }
  if (std::abs(body_.position.y - goal_.y) > 1 + mover().stepHeight) {
    return Progress::Failed;
  }
  // The platform may leave at any moment, so this is no time for a stroll.
  const Progress progress = walkTo(goal_, false);
  if (progress == Progress::Running && !isControlled()) {
    steer(std::clamp((goal_.x - body_.position.x) / timeStep(), -mover().runSpeed, mover().runSpeed));
  }
  return progress;
}

std::optional<Hop> Follower::findExit(NodeId goal, Route& route) {
  const Platform* platform = stage_->platforms().find(carrier_);
  const Service* service = course_->serviceOf(slotOf(carrier_));
  const LinkSet& links = course_->links();
  route.status = PathStatus::NoStart;
  if (platform == nullptr || service == nullptr) {
    return std::nullopt;
  }
  Restrictions allowed = restrictions();
  allowed.relent();
  const RouteOptions options{options_.allowPartial || options_.range > 0, 0, allowed.filter()};
  std::optional<Hop> best;
  double least = kInfinity;
  for (const Dock& dock : service->docks) {
    const NodeId node = links.usableAt(dock.cell.col, dock.cell.row);
    course_->findRoute(node, goal, route, options);
    const double seconds = (std::clamp(platform->nextVisit(dock.stop), 0.0, kFarthest) * timeStep()) +
                           dock.leavingSeconds + route.cost + (route.status == PathStatus::Found ? 0 : kFarthest);
    if (route.exists() && seconds < least) {
      least = seconds;
      best = Hop::to(links.stand(node), LinkType::Ride, RideTag{service->slot, dock.stop, dock.stop}.pack());
    }
  }
  if (best) {
    course_->findRoute(links.usableAt(best->col, best->row), goal, route, options);
  } else if (route.exists()) {
    route.status = PathStatus::Unreachable;
  }
  return best;
}

}  // namespace ledgenav
