// The ground agent's settings, its body, the calls that interrupt it, and its saved state.
#include "agent/follower.hpp"

#include <algorithm>

#include "agent/stage.hpp"
#include "agent/tile_body.hpp"

namespace ledgenav {
namespace {

// A game's body stands on a platform if its feet are this near to the top, in rows, plus two steps of travel.
constexpr double kCarrierReach = 0.15;

}  // namespace

FieldTable AgentSettings::fields() {
  using S = AgentSettings;
  static constexpr Field kFields[] = {
      LEDGENAV_FIELD(S, maxRetries, Integer, 0, 1000, "How many failed links in a row are answered with a new path."),
      LEDGENAV_FIELD(S, stopDistance, Across, 0, 1000, "How near to the end of its path it stops."),
      LEDGENAV_FIELD(S, speedScale, Number, 0.01, 1, "The share of runSpeed at which it walks. Jumps use all of it."),
      LEDGENAV_FIELD(S, stuckTime, Number, 0.05, 3600, "Seconds without getting nearer after which a link has failed."),
      LEDGENAV_FIELD(S, avoidance, Flag, 0, 1, "Keeps its distance from other agents that have this set."),
      LEDGENAV_FIELD(S, avoidanceGap, Across, 0, 64, "The room that avoidance leaves between two bodies."),
      LEDGENAV_FIELD(S, positionSmoothing, Number, 0, 10, "Seconds by which the drawn position trails the body."),
      LEDGENAV_FIELD(S, rotationSmoothing, Number, 0, 10,
                     "Seconds that the drawn tilt takes to follow a slope; 0 for no tilt."),
      LEDGENAV_FIELD(S, controllerTimeout, Number, 0.05, 3600,
                     "Seconds that the game may be late in answering a request."),
      LEDGENAV_FIELD(S, positionTolerance, Across, 0.001, 64, "How near an exact go-to must stop."),
      LEDGENAV_FIELD(S, facingTolerance, Number, 0, 180,
                     "How nearly, in degrees, an exact go-to must face its target."),
      LEDGENAV_FIELD(S, allowStrafing, Flag, 0, 1, "Requests turn the body to the look target, not the way it goes."),
      LEDGENAV_FIELD(S, usesButtons, Flag, 0, 1, "Moves a game's own body by buttons alone, as a player would."),
  };
  return kFields;
}

Follower::Follower(Stage& stage, ProfileId profile, const AgentSettings& settings)
    : Actor(stage, Kind::Ground), settings_(settings), profile_(profile) {}

void Follower::join(Course& course, const AgentSettings& settings) {
  validateFields(AgentSettings::fields(), &settings);
  const AgentSettings inCells = convertToCells(settings, stage_->world().graph(course.graph()).frame().cellSize());
  const MovementProfile& profile = course.mover().profile;
  if (settings.usesButtons && profile.variableJump && std::isnan(profile.jumpCut) && course.mover().jumpSpeed > 0) {
    fail(ErrorCode::InvalidArgument, "usesButtons needs a profile with a jumpCut, or with variableJump off");
  }
  course_ = &course;
  profile_ = course.profile();
  settings_ = settings;
  stopDistance_ = inCells.stopDistance.value;
  avoidanceGap_ = inCells.avoidanceGap.value;
  isSmoothed_ = settings.avoidance || settings.positionSmoothing > 0 || settings.rotationSmoothing > 0;
  if (settings.avoidance) {
    stage_->noteAvoidance();
  }
  if (!isSmoothed_) {
    positionOffset_ = tilt_ = {};
  }
}

Vec2 Follower::size() const { return {2 * mover().halfWidth * frame_.scale.x, mover().height * frame_.cellSize().y}; }

void Follower::setSettings(const AgentSettings& settings) { join(*course_, settings); }

void Follower::setProfile(ProfileId profile) {
  if (profile != profile_) {
    join(stage_->course(graph(), profile), settings_);
    // A link in progress is finished, and it reads the links as it ends.
    if (plan_.exists()) {
      seenRevision_ = course_->navigator().links().revision();
    }
    setbacks_ = {};
    shortenPlan();
    requestPlan();
  }
}

void Follower::place(GraphId graph, Vec2 position) {
  const Frame& frame = stage_->world().graph(graph).frame();
  (void)checkedToGrid(frame, position, "position");
  const Vec2 destination = hasDestination_ && graph != this->graph()
                               ? checkedToGrid(frame, frame_.toWorld(destination_), "the destination")
                               : destination_;
  join(stage_->course(graph, profile_), settings_);
  setbacks_ = {};
  hasLookTarget_ = hasLookTarget_ && graph == this->graph();
  Actor::place(graph, position);
  destination_ = destination;
  TileBody body(*terrain_, mover(), body_, course_->platforms());
  body.settle();
  carrier_ = body.carrier() != nullptr ? body.carrier()->id : PlatformId{};
  isHanging_ = !body_.isGrounded && mover().profile.canClimb && isAtLadder(*terrain_, body_.position);
  skipInterpolation();
  restingAt_ = body_.position;
  positionOffset_ = {};
  interrupt();
}

void Follower::setBodyKind(BodyKind kind) {
  interrupt();
  controller_ = nullptr;
  refusedAnimations_.clear();
  Actor::setBodyKind(kind);
}

void Follower::stop() {
  if (phase_ == Phase::Driven) {
    phase_ = Phase::Rest;
  }
  giveUp(AgentStatus::Idle, FailureReason::None);
  hasDestination_ = false;
}

void Follower::suspend(double seconds) {
  Actor::suspend(seconds);
  if (isSuspended() && status() == AgentStatus::Moving && !isCommitted()) {
    interrupt();
  }
}

void Follower::applyKnockback(Vec2 velocity, double seconds) {
  // It needs a step without steering to leave the ground.
  Actor::applyKnockback(velocity, seconds >= 0 ? std::max(seconds, timeStep()) : seconds);
  if (phase_ != Phase::Custom || !isExact()) {
    isHanging_ = false;
    interrupt();
  }
}

void Follower::setInput(const PlayerInput& input) {
  if (isControlled()) {
    fail(ErrorCode::InvalidArgument, "an agent with a movement controller takes no input");
  }
  PlayerDrive drive = phase_ == Phase::Driven ? drive_ : PlayerDrive();
  drive.setInput(input);
  drive_ = drive;
  if (phase_ != Phase::Driven) {
    stop();
    dropPlan();
    phase_ = Phase::Driven;
  }
}

bool Follower::isRiding() const {
  const Platform* platform = stage_->platforms().find(carrier_);
  return platform != nullptr && platform->dockedStop() == Platform::kNoStop;
}

// A body on its way elsewhere passes through platforms, as through any one-way floor that it has no use for.
void Follower::moveBody() {
  // A flight is planned in the air from its first step on, so the ground must not lift or hold the body.
  body_.isGrounded = body_.isGrounded && (phase_ != Phase::Flight || flight_.isRunningUp());
  if (phase_ == Phase::Custom) {
    body_ = {body_.position + (lastVelocity_ * timeStep()), lastVelocity_, false, true};
  } else if (course_->platforms().empty()) {
    TileBody(*terrain_, mover(), body_).step(command_);
    carrier_ = {};
  } else {
    std::span<Platform* const> platforms = course_->platforms();
    const Platform* carrier = stage_->platforms().find(carrier_);
    if (phase_ == Phase::Board || phase_ == Phase::Aboard) {
      const auto own = std::ranges::find(platforms, vehicle());
      platforms = {own, own == platforms.end() ? own : own + 1};
    } else if (phase_ != Phase::Driven && (phase_ != Phase::Rest || body_.isGrounded || isHanging_)) {
      platforms = {};
    }
    TileBody body(*terrain_, mover(), body_, platforms, carrier);
    body.step(command_);
    carrier_ = body.carrier() != nullptr ? body.carrier()->id : PlatformId{};
  }
  if (isSmoothed_) {
    smooth();
  }
}

void Follower::findCarrier() {
  carrier_ = {};
  for (const Platform* platform : course_->platforms()) {
    const double reach = kCarrierReach + (2 * std::abs(platform->position().y - platform->previous().y));
    if (airborneSteps_ < 4 && !isHanging_ &&
        platform->holds(mover().boxAt(body_.position.x), body_.position.y, reach)) {
      carrier_ = platform->id;
    }
  }
}

void Follower::transfer(Archive& archive) {
  Actor::transfer(archive);
  stage_->transferProfile(archive, profile_);
  static const AgentSettings kDefaults;
  archive.changedFields(AgentSettings::fields(), &settings_, &kDefaults);
  plan_.transfer(archive);
  if (archive.isReading()) {
    join(stage_->course(graph(), profile_), settings_);
  }
  bool hasSeenLinks = !plan_.exists() || archive.isReading() || seenRevision_ == course_->links().revision();
  archive(hasSeenLinks, hasDestination_, needsPlan_, isUnverified_, isImprovised_, isPartial_, isCut_, goalCell_,
          options_.allowPartial, options_.range, options_.facing, options_.sharesSearch, unsettledSteps_, setbacks_);
  transferMotion(archive);
  if (archive.isReading() && plan_.exists()) {
    seenRevision_ = course_->navigator().links().revision() - (hasSeenLinks ? 0 : 1);
    aimAtHop();
    // A link that has not begun is the graph's, and is not stored.
    if (phase_ == Phase::Approach && legEnd_ > (isImprovised_ ? 1U : 0U) && legEnd_ < plan_.size()) {
      (void)entryOf(legEnd_, flight_.link());
    }
  }
}

void Follower::transferMotion(Archive& archive) {
  archive(phase_, isHanging_, legDirection_, legEnd_, airborneSteps_, stalledSteps_, waitedSteps_, carrier_,
          nearestDistance_, requestMode_, isAnswered_, hasLookTarget_, requestSeconds_, refusedAnimations_);
  if (phase_ == Phase::Driven) {
    drive_.transfer(archive, mover());
  } else if (phase_ >= Phase::Flight || isImprovised_) {
    archive(flight_);
  }
  for (Vec2* value : {&goal_, &lastVelocity_, &destination_, &end_, &restingAt_, &requestStart_, &requestGoal_,
                      &lookTarget_, &positionOffset_, &tilt_}) {
    transferBounded(archive, *value);
  }
  const bool isOnLink = phase_ > Phase::Approach && phase_ < Phase::Driven;
  archive.require(phase_ <= Phase::Driven && requestMode_ <= Mode::Animation && legEnd_ <= plan_.size() &&
                      std::abs(options_.facing) <= 1 &&
                      (phase_ != Phase::Approach || (plan_.exists() && legEnd_ >= plan_.next())) &&
                      (!isOnLink || !plan_.isDone()) && (phase_ != Phase::Climb || legEnd_ > plan_.next()),
                  "an agent is off its path");
}

void Follower::inherit(const Actor& replaced) {
  Actor::inherit(replaced);
  controller_ = isControlled() ? static_cast<const Follower&>(replaced).controller_ : nullptr;
}

}  // namespace ledgenav
