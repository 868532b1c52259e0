#include "agent/actor.hpp"

#include <cmath>

#include "agent/stage.hpp"

namespace ledgenav {
namespace {

constexpr std::uint32_t kForever = UINT32_MAX;

bool isInRange(Vec2 value) { return std::abs(value.x) <= kFarthest && std::abs(value.y) <= kFarthest; }

Vec2 checked(Vec2 grid, const char* name) {
  if (!isInRange(grid)) {
    requireFinite(grid, name);
    fail(ErrorCode::LimitExceeded, "%s is (%g, %g) in cells; the limit is %g", name, grid.x, grid.y, kFarthest);
  }
  return grid;
}

}  // namespace

Vec2 checkedToGrid(const Frame& frame, Vec2 position, const char* name) {
  return checked(frame.toGrid(position), name);
}

void transferBounded(Archive& archive, Vec2& value) {
  archive(value);
  archive.require(isInRange(value), "a position or velocity is out of range");
}

void Actor::suspend(double seconds) {
  if (!(seconds >= 0)) {
    fail(ErrorCode::InvalidArgument, "seconds must be zero or more, not %g", seconds);
  }
  suspendedSteps_ = stage_->stepsFor(seconds);
}

void Actor::applyKnockback(Vec2 velocity, double seconds) {
  const Vec2 knockback = checked(frame_.vectorToGrid(velocity), "velocity");
  suspend(seconds);
  knockback_ = knockback;
  hasKnockback_ = true;
}

void Actor::face(int direction) {
  if (direction * facing_ < 0) {
    facing_ = static_cast<std::int8_t>(-facing_);
    if (isWatched(kTurnEvents)) {
      stage_->emit({EventType::Turned, id_.bits, {facing_ > 0 ? 1U : 0U, 0}, {}});
    }
  }
}

Vec2 Actor::drawPosition(double fraction) const {
  return frame_.toWorld(previous_ + ((body_.position - previous_) * fraction));
}

void Actor::place(GraphId graph, Vec2 position) {
  const Vec2 feet = checkedToGrid(stage_->world().graph(graph).frame(), position, "position");
  bindGraph(graph);
  body_ = {feet, {}, false, true};
  previous_ = feet;
  hasKnockback_ = false;
}

void Actor::bindGraph(GraphId graph) {
  const Graph& found = stage_->world().graph(graph);
  graph_ = graph;
  terrain_ = &found.terrain();
  frame_ = found.frame();
}

void Actor::setBodyKind(BodyKind kind) {
  bodyKind_ = kind;
  attachedBody_ = nullptr;
}

void Actor::attachBody(Body* body) {
  setBodyKind(body != nullptr ? BodyKind::External : BodyKind::BuiltIn);
  attachedBody_ = body;
  stage_->noteAttachedBody();
}

void Actor::report(const BodyState& state) {
  const Vec2 feet = checkedToGrid(frame_, state.position, "the body's position");
  const Vec2 velocity = checked(frame_.vectorToGrid(state.velocity), "the body's velocity");
  previous_ = body_.position;
  body_ = {feet, velocity, state.isGrounded, state.isCarried};
}

BodyCommand Actor::command() const {
  BodyCommand command = command_;
  command.velocity = frame_.vectorToWorld(command_.velocity);
  command.dropLevel = frame_.toWorld({0, command_.dropLevel}).y;
  return command;
}

void Actor::step() {
  command_ = {};
  decide();
  if (hasKnockback_) {
    command_.velocity = knockback_;
    command_.setsVx = command_.setsVy = true;
    hasKnockback_ = false;
  }
  if (bodyKind_ == BodyKind::BuiltIn) {
    previous_ = body_.position;
    moveBody();
  } else if (attachedBody_ != nullptr) {
    attachedBody_->apply(command());
  }
  if (suspendedSteps_ > 0 && suspendedSteps_ != kForever) {
    --suspendedSteps_;
  }
}

void Actor::setStatus(AgentStatus status, FailureReason reason) {
  const AgentStatus before = status_;
  status_ = status;
  reason_ = reason;
  if (status != before && isWatched(kStatusEvents)) {
    const std::array details{static_cast<std::uint32_t>(status), static_cast<std::uint32_t>(before)};
    stage_->emit({EventType::StatusChanged, id_.bits, details, {static_cast<double>(reason), 0}});
  }
}

void Actor::changeAnimation(Animation animation) {
  if (isWatched(kAnimationEvents)) {
    const std::array details{static_cast<std::uint32_t>(animation), static_cast<std::uint32_t>(animation_)};
    stage_->emit({EventType::AnimationChanged, id_.bits, details, {}});
  }
  animation_ = animation;
}

void Actor::transfer(Archive& archive) {
  stage_->transferGraph(archive, graph_);
  bindGraph(graph_);
  for (Vec2* value : {&body_.position, &body_.velocity, &previous_, &knockback_}) {
    transferBounded(archive, *value);
  }
  archive(body_.isGrounded, body_.isCarried, suspendedSteps_, bodyKind_, status_, reason_, animation_, facing_,
          hasKnockback_);
  archive.require(bodyKind_ <= BodyKind::Controller && status_ <= AgentStatus::Failed &&
                      reason_ <= FailureReason::ControllerTimeout && animation_ <= Animation::Fly &&
                      std::abs(facing_) == 1,
                  "an agent is in no known state");
}

void Actor::inherit(const Actor& replaced) {
  watched_ = replaced.watched_;
  attachedBody_ = bodyKind_ == BodyKind::External ? replaced.attachedBody_ : nullptr;
}

}  // namespace ledgenav
