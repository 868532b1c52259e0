// What all agents that live in a World share: a place on a graph, a body, a status, and suspension.
#pragma once

#include "ledgenav/terrain.hpp"
#include "ledgenav/world_agent.hpp"
#include "terrain/archive.hpp"

namespace ledgenav {

class Stage;

/// No position, in cells, and no speed, in cells a second, is larger than this, so all of them convert to int.
inline constexpr double kFarthest = 1e6;

/// Throws InvalidArgument, naming the argument, if a world position is not finite or lies absurdly far from the level.
[[nodiscard]] Vec2 checkedToGrid(const Frame& frame, Vec2 position, const char* name);
/// Transfers a position or velocity in grid space, which must be in range.
void transferBounded(Archive& archive, Vec2& value);

/// Its public calls are in world space. Its members are in the grid space of its graph.
class Actor : public virtual WorldAgent {
 public:
  enum class Kind : std::uint8_t { Ground, Flying, Scripted };
  static constexpr std::size_t kKindCount = 3;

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

  [[nodiscard]] AgentId id() const final { return id_; }
  [[nodiscard]] Kind kind() const { return kind_; }
  [[nodiscard]] GraphId graph() const final { return graph_; }
  [[nodiscard]] FailureReason failureReason() const final { return reason_; }
  [[nodiscard]] Animation animation() const final { return animation_; }
  [[nodiscard]] int facing() const final { return facing_; }
  void face(int direction) final;
  [[nodiscard]] Vec2 drawPosition(double fraction) const override;
  /// Overrides call this first. It throws, with nothing changed, for a bad graph or position.
  void place(GraphId graph, Vec2 position) override;
  void watch(std::uint8_t events) final { watched_ = events; }

  [[nodiscard]] BodyKind bodyKind() const final { return bodyKind_; }
  void setBodyKind(BodyKind kind) override;
  void attachBody(Body* body) final;
  void report(const BodyState& state) final;
  [[nodiscard]] BodyCommand command() const final;

  /// Calls `decide`, lays a knockback over the command, calls `moveBody` if it is built in, and counts down suspension.
  void step();
  /// Overrides call this first. On reading, the actor is fresh from its constructor.
  virtual void transfer(Archive& archive);
  /// Takes over, from the actor that a loaded one replaces, what is the game's and not part of the state.
  virtual void inherit(const Actor& replaced);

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
  [[nodiscard]] bool isWatched(std::uint8_t events) const { return (watched_ & events) != 0; }
  /// Keeps `drawPosition` from sweeping across a teleport.
  void skipInterpolation() { previous_ = body_.position; }
  [[nodiscard]] Vec2 previousPosition() const { return previous_; }

  Stage* stage_;
  const Terrain* terrain_ = nullptr;
  BodyState body_;
  BodyCommand command_;
  Frame frame_;

 private:
  friend class Stage;

  void changeAnimation(Animation animation);
  void bindGraph(GraphId graph);

  Vec2 previous_;
  std::uint32_t suspendedSteps_ = 0;
  AgentId id_;
  GraphId graph_;
  Kind kind_;
  BodyKind bodyKind_ = BodyKind::BuiltIn;
  AgentStatus status_ = AgentStatus::Idle;
  FailureReason reason_ = FailureReason::None;
  Animation animation_ = Animation::Idle;
  std::int8_t facing_ = 1;
  std::uint8_t watched_ = UINT8_MAX;
  bool hasKnockback_ = false;
  Vec2 knockback_;
  Body* attachedBody_ = nullptr;
};

}  // namespace ledgenav
