#include "enemy/adopted_agent.hpp"

#include "agent/stage.hpp"
#include "motion/sweep.hpp"

namespace ledgenav {
namespace {

// In cells a second: anything slower is standing, as far as facing goes.
constexpr double kTurnSpeed = 0.1;

bool isSound(Vec2 size) { return size.x > 0 && size.y > 0 && size.x + size.y < kFarthest * kFarthest; }

}  // namespace

AdoptedAgent::AdoptedAgent(Stage& stage, std::shared_ptr<Agent> agent)
    : Actor(stage, Kind::Scripted), agent_(std::move(agent)) {
  if (agent_) {
    size_ = agent_->size();
    canFly_ = agent_->canFly();
    if (!isSound(size_)) {
      fail(ErrorCode::InvalidArgument, "an agent's width and height must be above zero, not %g and %g", size_.x,
           size_.y);
    }
  }
}

// A body that has gone to NaN or off the map keeps its last sound place, so that it cannot stop the world's step.
void AdoptedAgent::refresh() {
  if (!agent_) {
    return;
  }
  const double before = body_.position.x;
  const BodyState state{agent_->position(), agent_->velocity(), agent_->isGrounded()};
  if (lengthOf(frame_.toGrid(state.position)) + lengthOf(frame_.vectorToGrid(state.velocity)) < kFarthest) {
    report(state);
  }
  if (status() == AgentStatus::Moving && std::abs(body_.position.x - before) > kTurnSpeed * stage_->timeStep()) {
    face(body_.position.x > before ? 1 : -1);
  }
  afterOrder(true);
}

bool AdoptedAgent::afterOrder(bool result) {
  if (agent_) {
    setStatus(agent_->status());
  }
  return result;
}

bool AdoptedAgent::setDestination(Vec2 destination, const DestinationOptions& options) {
  return afterOrder(agent_ && agent_->setDestination(destination, options));
}

void AdoptedAgent::stop() {
  if (agent_) {
    agent_->stop();
    afterOrder(true);
  }
}

void AdoptedAgent::suspend(double seconds) {
  Actor::suspend(seconds);
  if (agent_) {
    agent_->suspend(seconds);
  }
}

void AdoptedAgent::resume() {
  Actor::resume();
  if (agent_) {
    agent_->resume();
  }
}

void AdoptedAgent::transfer(Archive& archive) {
  Actor::transfer(archive);
  archive(size_, canFly_);
  archive.require(isSound(size_), "an agent has no size");
}

void AdoptedAgent::inherit(const Actor& replaced) {
  Actor::inherit(replaced);
  if (replaced.kind() == Kind::Scripted) {
    agent_ = static_cast<const AdoptedAgent&>(replaced).agent_;
  }
}

}  // namespace ledgenav
