#include "agent/flight_run.hpp"

#include <algorithm>
#include <utility>

#include "agent/actor.hpp"
#include "agent/buttons.hpp"
#include "agent/traction.hpp"

namespace ledgenav {
namespace {

constexpr std::size_t kUsualMoves = 8;
// A game's body may go this much faster than planned, to make up for drag and a late start.
constexpr double kCatchUp = 1.25;
// Contacts in a game's physics can be this many steps old.
constexpr std::uint32_t kStaleSteps = 2;
constexpr std::uint32_t kLongestHold = 24;
// How far, in cells, from the planned spot a body has still landed as planned.
constexpr double kLandingReach = 0.5;
constexpr double kLandingHeight = 0.35;
// A drop passes one-way floors down to this far below its takeoff.
constexpr double kDropDepth = 0.02;
// In columns: a game's wall sensor is taken to reach this far.
constexpr double kWallContact = 0.01;
constexpr double kMostWallSteps = 3;
// A body floats while its gravity lies between these shares of its profile's.
constexpr double kLightestFloat = 0.1;
constexpr double kHeaviestFloat = 0.95;

}  // namespace

FlightRun::FlightRun() { link_.moves.reserve(kUsualMoves); }

void FlightRun::load(const FlightPlan& plan, const LinkScale& scale) {
  link_.type = LinkType::Jump;
  scale.unpack(plan.takeoff, plan.landing, plan.airSteps, plan.moves, link_);
}

void FlightRun::clear() {
  link_.type = LinkType::Walk;
  link_.takeoff = link_.landing = {};
  link_.airSteps = link_.runUpSteps = 0;
  link_.moves.clear();
  begin(false);
}

bool FlightRun::isAtHeight(const BodyState& body, bool isExact) const {
  return std::abs(body.position.y - link_.takeoff.y) <= (isExact ? 0.03 : kLandingHeight);
}

void FlightRun::begin(bool endsOnLadder) {
  step_ = nextMove_ = heldSteps_ = 0;
  endsOnLadder_ = endsOnLadder;
  plannedVelocity_ = {};
  plannedX_ = link_.takeoff.x;
  startY_ = 0;
  lastVy_ = kInfinity;
}

bool FlightRun::hasTouchedDown(const BodyState& body, bool isExact) const {
  if (isRunningUp() || isExact) {
    return !isRunningUp() && body.isGrounded;
  }
  if (!body.isGrounded) {
    // A game's spring can throw the body again before it reports any contact.
    return step_ + 1 >= link_.airSteps && plannedVelocity_.y > 0 && body.velocity.y < -plannedVelocity_.y / 4;
  }
  // Rising through a one-way floor can report a contact; so can the floor that was just left.
  const bool isPastStart = step_ > link_.runUpSteps + kStaleSteps + (startsLevel() ? 1 : 0) || step_ >= link_.airSteps;
  const bool isDropping = link_.type == LinkType::DropThrough && step_ < link_.airSteps &&
                          body.position.y < (link_.takeoff.y + link_.landing.y) / 2;
  const bool isStopped = body.velocity.y < (plannedVelocity_.y / 2) || step_ + 1 >= link_.airSteps;
  return isPastStart && !isDropping && plannedVelocity_.y > 0 && isStopped;
}

bool FlightRun::isAtLanding(const Mover& mover, const BodyState& body) const {
  const Vec2 miss = body.position - link_.landing;
  const double rise = std::abs(miss.x) * std::min(mover.maxSteepness, 1.0);
  return std::abs(miss.x) <= kLandingReach + (2 * mover.stride()) && std::abs(miss.y) <= kLandingHeight + (rise / 2);
}

// A flight that runs off an edge and makes a move later spells out the floor's hold: one level step, and then vy 0.
bool FlightRun::startsLevel() const {
  const std::size_t next = link_.runUpSteps + 1;
  return next < link_.moves.size() && link_.moves[next].step == next && link_.moves[next].vy == 0.0;
}

bool FlightRun::hasDropped(const Mover& mover, const BodyState& body) const {
  const double firstSpeed = mover.gravity.acceleration * mover.gravity.timeStep;
  return body.velocity.y >= firstSpeed * 0.75 || body.position.y - startY_ >= kLandingHeight / 8;
}

// A fall's moves count from the step in which the body begins to drop, which an engine may put off.
bool FlightRun::isStillHeld(const Mover& mover, const BodyState& body) const {
  const bool runsOff = link_.type != LinkType::Jump || startsLevel();
  return runsOff && step_ == link_.runUpSteps + (startsLevel() ? 2 : 1) && !hasDropped(mover, body);
}

void FlightRun::playMoves(const Mover& mover, bool isExact, BodyCommand& command) {
  command.setsVy = step_ == link_.runUpSteps;
  for (; nextMove_ < link_.moves.size() && link_.moves[nextMove_].step <= step_; ++nextMove_) {
    const Move& move = link_.moves[nextMove_];
    plannedVelocity_ = {move.vx, move.vy.value_or(plannedVelocity_.y)};
    command.setsVy = command.setsVy || move.vy.has_value();
  }
  command.velocity.y = plannedVelocity_.y;
  ++step_;
  plannedVelocity_.y = isRunningUp() ? 0 : mover.gravity.step({0, plannedVelocity_.y}).vy;
  const bool coastsOn = isExact && step_ > link_.airSteps && mover.airGain != kInfinity;
  plannedX_ = step_ >= link_.airSteps && !coastsOn ? link_.landing.x
                                                   : plannedX_ + (plannedVelocity_.x * mover.gravity.timeStep);
}

Progress FlightRun::steer(const Mover& mover, const BodyState& body, bool isExact, bool usesButtons,
                          BodyCommand& command) {
  const double dt = mover.gravity.timeStep;
  // Buttons cannot keep a step level, so a body that drops at once skips that step.
  if (usesButtons && step_ == link_.runUpSteps + 1 && startsLevel() && hasDropped(mover, body)) {
    playMoves(mover, isExact, command);
  }
  if (step_ == 0) {
    startY_ = body.position.y;
    playMoves(mover, isExact, command);
    if (std::exchange(isThrown_, false)) {
      playMoves(mover, isExact, command);
    }
  } else if (isStillHeld(mover, body)) {
    if (++heldSteps_ > kLongestHold) {
      return Progress::Failed;
    }
  } else if (endsOnLadder_ && step_ >= link_.airSteps && isAtLanding(mover, body)) {
    return Progress::Done;
  } else if (hasTouchedDown(body, isExact)) {
    return isAtLanding(mover, body) ? Progress::Done : Progress::Failed;
  } else {
    playMoves(mover, isExact, command);
  }

  double x = plannedX_;
  if (link_.type != LinkType::DropThrough && heldSteps_ > 1 && body.position.y - startY_ < kLandingHeight) {
    // The game's body is wider than its profile says: edge on until it drops.
    x += std::copysign((heldSteps_ - 1) * mover.stride() / 4, link_.moves.empty() ? 0 : link_.moves.front().vx);
  }
  const double topSpeed = std::max(mover.runSpeed, std::abs(plannedVelocity_.x)) * (isExact ? 1 + kSkin : kCatchUp);
  command.velocity.x = std::clamp((x - body.position.x) / dt, -topSpeed, topSpeed);
  command.setsVx = true;
  if (link_.type == LinkType::DropThrough) {
    command.dropsThrough = true;
    command.dropLevel = link_.takeoff.y + std::min((link_.landing.y - link_.takeoff.y) / 2, kDropDepth);
  }
  const double drop = link_.landing.y - body.position.y;
  if (endsOnLadder_ && step_ == link_.airSteps &&
      std::abs(drop) <= (std::abs(plannedVelocity_.y) * dt) + kLandingReach) {
    // The hands catch the rung within the step, as a floor would stop the feet.
    command.velocity.y = drop / dt;
    command.setsVy = command.isWeightless = true;
  }
  return Progress::Running;
}

// Links keep their margin from a wall, while a game's sensor reaches a pixel or two.
bool FlightRun::awaitsWall(const Terrain& terrain, const Mover& mover, const BodyState& body) const {
  const WallKick kick = comingWallKick(terrain, mover, link_, step_);
  const double gap = (kick.contactX - body.position.x) * kick.side;
  return kick.step == step_ && gap > kWallContact && gap < kMostWallSteps * mover.stride() &&
         body.velocity.x * kick.side > mover.runSpeed / 2;
}

// Under less gravity a body passes the same heights more slowly, at speeds that go by the root of the gravity.
bool FlightRun::isFloating(const Mover& mover, double vy, double pull) const {
  const double plannedPull = mover.gravity.acceleration * mover.gravity.timeStep;
  const double share = pull / plannedPull;
  return share > kLightestFloat && share < kHeaviestFloat && step_ < link_.airSteps &&
         vy / std::sqrt(share) < plannedVelocity_.y - (plannedPull / 2);
}

bool FlightRun::waitsForBody(const Terrain& terrain, const Mover& mover, const BodyState& body) {
  const double pull = body.velocity.y - std::exchange(lastVy_, body.velocity.y);
  return (!body.isGrounded && isFloating(mover, body.velocity.y, pull)) || awaitsWall(terrain, mover, body);
}

void FlightRun::press(const Terrain& terrain, const Mover& mover, const BodyState& body, Buttons& buttons) {
  const bool isOnGround = step_ <= link_.runUpSteps + 1;
  const double gain = isOnGround && link_.runUpSteps > 0 ? mover.groundGain : mover.airGain;
  const double planned = step_ > link_.airSteps ? 0 : plannedVelocity_.x;
  const double lag = plannedX_ - (planned * mover.gravity.timeStep) - body.position.x;
  const bool runsOff = link_.type == LinkType::Fall || startsLevel();
  const bool isLeaving = runsOff && !isRunningUp() && body.isGrounded && step_ <= link_.runUpSteps + 2;
  // A plan that lands at rest has no room to stop, so its last steps are left alone.
  const bool landsAtRest = planned == 0 && step_ + 1 >= link_.airSteps && mover.groundGain != kInfinity;
  // Half of the gain is left for following the plan's own changes of speed.
  const double wanted = landsAtRest ? 0 : planned + speedToStopAt(mover, lag, gain / 2);
  pressSideways(mover, body.velocity.x, isOnGround && link_.runUpSteps > 0 ? planned : wanted, gain, buttons);
  if (isLeaving && (link_.runUpSteps == 0 || heldSteps_ > 0)) {
    const double way =
        link_.moves.empty() ? 0 : link_.moves[std::min<std::size_t>(link_.runUpSteps, link_.moves.size() - 1)].vx;
    buttons.left = way < 0;
    buttons.right = way > 0;
  }
  if (const int side = comingWallKick(terrain, mover, link_, step_).side; side != 0) {
    buttons.left = side < 0;
    buttons.right = side > 0;
  }
  pressMoves(mover, link_, step_ - 1, buttons);
  // The press that drops through a floor may have taken hold of a ladder there.
  const bool isCaught = link_.type == LinkType::DropThrough && step_ == 2 && !body.isGrounded && body.velocity.y == 0;
  const bool letsGo = (std::exchange(letsGo_, false) && link_.type == LinkType::Fall) || isCaught;
  buttons.down = letsGo || (link_.type == LinkType::DropThrough && step_ == 1);
  buttons.jump = buttons.jump || letsGo;
}

void FlightRun::transfer(Archive& archive) {
  archive(link_.type, link_.airSteps, step_, nextMove_, heldSteps_, endsOnLadder_);
  Vec2 marks{plannedX_, startY_};
  for (Vec2* value : {&link_.takeoff, &link_.landing, &plannedVelocity_, &marks}) {
    transferBounded(archive, *value);
  }
  plannedX_ = marks.x;
  startY_ = marks.y;
  if (archive.isReading()) {
    lastVy_ = kInfinity;
  }
  link_.moves.resize(archive.count(link_.moves.size()));
  for (Move& move : link_.moves) {
    bool setsVy = move.vy.has_value();
    Vec2 velocity{move.vx, move.vy.value_or(0)};
    archive(move.step, setsVy);
    transferBounded(archive, velocity);
    move = {move.step, velocity.x, setsVy ? std::optional(velocity.y) : std::nullopt};
  }
  link_.runUpSteps = countRunUpSteps(link_.moves);
  archive.require(link_.type <= LinkType::Custom, "a flight is of no known kind");
}

}  // namespace ledgenav
