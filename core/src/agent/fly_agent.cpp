// The flying agent's orders and state. `fly_steering.cpp` has its step.
#include "agent/fly_agent.hpp"

#include "agent/fly_system.hpp"

namespace ledgenav {
namespace {

constexpr double kFastestDash = 1000;
// Spots are tried on a lattice of whole cells, or a coarser one that has this many across the band.
constexpr double kMostSpotsAcross = 32;

}  // namespace

FlyAgent::FlyAgent(Stage& stage, FlySystem& system, FlyingProfileId profile)
    : Actor(stage, Kind::Flying),
      system_(&system),
      profileId_(profile),
      profile_(profile ? system.profile(profile) : FlyingProfile{}) {}

Vec2 FlyAgent::size() const {
  const Vec2 cell = frame_.cellSize();
  return {2 * fly_.shape.hull.half.x * cell.x, 2 * fly_.shape.hull.half.y * cell.y};
}

Vec2 FlyAgent::centreAt(Vec2 position, const char* name) const {
  return fly_.centreOf(checkedToGrid(frame_, position, name));
}

double FlyAgent::timeStep() const { return stage_->timeStep(); }

void FlyAgent::bindSpace() {
  fly_ = FlyBody(profile_, frame_.cellSize());
  space_ = system_->spaceFor(graph(), fly_);
}

void FlyAgent::place(GraphId graph, Vec2 position) {
  (void)FlyBody(profile_, stage_->world().graph(graph).frame().cellSize());
  Actor::place(graph, position);
  bindSpace();
  dashSpeed_ = 0;
  path_.clear();
  next_ = 0;
  needsPlan_ = true;
}

void FlyAgent::setProfile(FlyingProfileId profile) {
  (void)FlyBody(system_->profile(profile), frame_.cellSize());
  profileId_ = profile;
  profile_ = system_->profile(profile);
  bindSpace();
  needsPlan_ = true;
}

bool FlyAgent::setDestination(Vec2 destination, const DestinationOptions& options) {
  (void)centreAt(destination, "destination");
  if (!(options.range >= 0)) {
    fail(ErrorCode::InvalidArgument, "range must be zero or more, not %g", options.range);
  }
  if (!hasDestination_ || destination != destination_ || options != options_ || isDashing()) {
    destination_ = destination;
    options_ = options;
    hasDestination_ = true;
    dashSpeed_ = 0;
    retries_ = 0;
    plan();
  }
  return hasDestination_ ? !fallsShort_ : status() == AgentStatus::Arrived;
}

void FlyAgent::plan() {
  needsPlan_ = false;
  terrainRevision_ = terrain_->revision();
  closest_ = kInfinity;
  stalledSteps_ = 0;
  const Vec2 goal = fly_.centreOf(frame_.toGrid(destination_));
  const PathStatus found = space_->findPath(centre(), goal, path_, {options_.allowPartial || options_.range > 0});
  next_ = path_.size() > 1 ? 1 : 0;
  fallsShort_ = found == PathStatus::Partial && fly_.length(path_.back() - goal) * frame_.scale.x > options_.range;
  if (path_.empty() || (fallsShort_ && !options_.allowPartial)) {
    using enum FailureReason;
    finish(AgentStatus::Unreachable, found == PathStatus::NoStart  ? NoStart
                                     : found == PathStatus::NoGoal ? NoGoal
                                                                   : NoPath);
  } else if (fallsShort_ || status() != AgentStatus::Arrived || path_.size() > 2 ||
             fly_.length(path_.back() - centre()) > kArrivalDistance) {
    setStatus(AgentStatus::Moving);
  } else {
    finish(AgentStatus::Arrived);
  }
}

void FlyAgent::finish(AgentStatus status, FailureReason reason) {
  hasDestination_ = false;
  dashSpeed_ = 0;
  path_.clear();
  next_ = 0;
  setStatus(status, reason);
}

bool FlyAgent::canReach(Vec2 destination) { return space_->canReach(centre(), centreAt(destination, "destination")); }

void FlyAgent::stop() { finish(AgentStatus::Idle); }

void FlyAgent::suspend(double seconds) {
  Actor::suspend(seconds);
  needsPlan_ = true;
  if (isDashing()) {
    stop();
  }
}

bool FlyAgent::dash(Vec2 target, double speed) {
  const Vec2 end = centreAt(target, "target");
  const double columns = speed / frame_.scale.x;
  if (!(columns > 0 && columns <= kFastestDash)) {
    fail(ErrorCode::InvalidArgument, "speed must be above zero and at most %g, not %g", kFastestDash * frame_.scale.x,
         speed);
  }
  if (isSuspended()) {
    return false;
  }
  finish(AgentStatus::Moving);
  dashEnd_ = end;
  dashSpeed_ = columns;
  closest_ = kInfinity;
  stalledSteps_ = 0;
  return true;
}

bool FlyAgent::hasClearLine(Vec2 from, Vec2 to) {
  return space_->hasClearLine(centreAt(from, "from"), centreAt(to, "to"));
}

// Of the places that pass, the nearest in a straight line.
std::optional<Vec2> FlyAgent::findStandingSpot(Vec2 around, DistanceBand band, const SpotFilter& accept) {
  (void)centreAt(around, "around");
  if (!(band.min >= 0 && band.min <= band.max)) {
    fail(ErrorCode::InvalidArgument, "the distances must be from zero up, the least first, not %g and %g", band.min,
         band.max);
  }
  const double radius = std::min(band.max, kMaxLevelSide * frame_.scale.x);
  const double spacing = std::max(frame_.scale.x, 2 * radius / kMostSpotsAcross);
  const int reach = floorToInt(radius / spacing);
  std::optional<Vec2> best;
  for (int row = -reach; row <= reach; ++row) {
    for (int col = -reach; col <= reach; ++col) {
      const Vec2 spot = around + Vec2{col * spacing, row * spacing};
      const double distance = lengthOf(spot - around);
      const Vec2 middle = fly_.centreOf(frame_.toGrid(spot));
      if (distance >= band.min && distance <= band.max &&
          (!best || lengthOf(spot - position()) < lengthOf(*best - position())) && space_->isFree(middle) &&
          space_->canReach(centre(), middle) && (!accept || accept(spot))) {
        best = spot;
      }
    }
  }
  return best;
}

std::optional<Vec2> FlyAgent::destination() const {
  return hasDestination_ ? std::optional(destination_) : std::nullopt;
}

std::vector<Vec2> FlyAgent::waypoints() const {
  std::vector<Vec2> points = path_;
  for (Vec2& point : points) {
    point = frame_.toWorld(fly_.feetOf(point));
  }
  return points;
}

void FlyAgent::transfer(Archive& archive) {
  Actor::transfer(archive);
  const FlyingProfile defaults;
  archive.changedFields(FlyingProfile::fields(), &profile_, &defaults);
  bool isEdited = hasDestination_ && terrainRevision_ != terrain_->revision();
  archive(profileId_, destination_, options_.allowPartial, options_.range, options_.facing, options_.sharesSearch,
          hasDestination_, needsPlan_, fallsShort_, isEdited, next_, closest_, stalledSteps_, retries_, dashSpeed_);
  transferBounded(archive, dashEnd_);
  path_.resize(archive.count(path_.size()));
  for (Vec2& point : path_) {
    transferBounded(archive, point);
  }
  if (archive.isReading()) {
    const Vec2 goal = frame_.toGrid(destination_);
    const bool isOnPath =
        path_.empty() ? !hasDestination_ || needsPlan_ : next_ < path_.size() && (next_ > 0 || path_.size() == 1);
    archive.require(isOnPath && dashSpeed_ >= 0 && dashSpeed_ <= kFastestDash &&
                        (!hasDestination_ || lengthOf(goal) <= 2 * kFarthest),
                    "a flyer is off its path");
    terrainRevision_ = terrain_->revision() - (isEdited ? 1 : 0);
    bindSpace();
  }
}

}  // namespace ledgenav
