// What all agents that live in a World share: a place on a graph, a body, a status, and suspension.
#pragma once

#include "ledgenav/agent.hpp"
#include "ledgenav/terrain.hpp"
#include "terrain/archive.hpp"

namespace ledgenav {

class Stage;

/// Its Agent calls are in world space. Its members are in the grid space of its graph.
class Actor : public Agent {
 public:
  enum class Kind : std::uint8_t { Ground, Flying, Scripted };

  /// The actor is on no graph until `place` or `transfer`.
  Actor(Stage& stage, Kind kind) : stage_(&stage), kind_(kind) {}

  [[nodiscard]] Vec2 position() const final { return frame_.toWorld(body_.position); }
  [[nodiscard]] Vec2 velocity() const final { return frame_.vectorToWorld(body_.velocity); }
  [[nodiscard]] bool isGrounded() const override { return body_.isGrounded; }
  [[nodiscard]] AgentStatus status() const final { return status_; }
  void suspend(double seconds) override;
  void resume() override { suspendedSteps_ = 0; }
  [[nodiscard]] bool isSuspended() const final { return suspendedSteps_ > 0; }
  void applyKnockback(Vec2 velocity, double seconds) override;

  [[nodiscard]] AgentId id() const { return id_; }
  [[nodiscard]] Kind kind() const { return kind_; }
  [[nodiscard]] BodyKind bodyKind() const { return bodyKind_; }
  [[nodiscard]] GraphId graph() const { return graph_; }
  [[nodiscard]] FailureReason failureReason() const { return reason_; }
  [[nodiscard]] Animation animation() const { return animation_; }
  /// 1 for right, -1 for left.
  [[nodiscard]] int facing() const { return facing_; }
  /// Emits Turned if that is a change. Zero changes nothing.
  void face(int direction);
  /// The feet between the last two steps, in world space.
  [[nodiscard]] Vec2 drawPosition(double fraction) const;

  /// Puts the body at rest at a world position on a graph. Overrides drop their path, and keep their destination.
  virtual void place(GraphId graph, Vec2 position);
  void setBodyKind(BodyKind kind) { bodyKind_ = kind; }
  /// For a body that the game moves. Both are in world space.
  void report(const BodyState& state);
  [[nodiscard]] BodyCommand command() const;

  /// Counts down suspension, calls `decide`, lays a knockback over the command, and calls `moveBody` if it is built in.
  void step();
  /// Overrides call this first. On reading, the actor is fresh from its constructor.
  virtual void transfer(Archive& archive);

 protected:
  /// Reads `body_` and fills `command_`, which starts empty. It is called while suspended too.
  virtual void decide() = 0;
  /// Advances the built-in `body_` by one step under `command_`.
  virtual void moveBody() = 0;

  /// These emit their events on a change.
  void setStatus(AgentStatus status, FailureReason reason = FailureReason::None);
  void setAnimation(Animation animation) {
    if (animation != animation_) {
      changeAnimation(animation);
    }
  }

  // NOLINTBEGIN(*-non-private-member-variables-in-classes): the state that subclasses step.
  Stage* stage_;
  const Terrain* terrain_ = nullptr;
  Frame frame_;
  BodyState body_;
  BodyCommand command_;
  // NOLINTEND(*-non-private-member-variables-in-classes)

 private:
  friend class Stage;

  void changeAnimation(Animation animation);
  void bindGraph(GraphId graph);

  Vec2 previous_;
  Vec2 knockback_;
  std::uint32_t suspendedSteps_ = 0;
  AgentId id_;
  GraphId graph_;
  Kind kind_;
  BodyKind bodyKind_ = BodyKind::BuiltIn;
  AgentStatus status_ = AgentStatus::Idle;
  FailureReason reason_ = FailureReason::None;
  Animation animation_ = Animation::Idle;
  std::int8_t facing_ = 1;
  bool hasKnockback_ = false;
  Body* attachedBody_ = nullptr;
};

}  // namespace ledgenav
