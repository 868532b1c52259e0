// An agent that lives in a World, which steps it. Everything is in world space.
#pragma once

#include "ledgenav/agent.hpp"

namespace ledgenav {

/// Bits for `WorldAgent::watch`.
inline constexpr std::uint8_t kStatusEvents = 1;
inline constexpr std::uint8_t kAnimationEvents = 2;
inline constexpr std::uint8_t kTurnEvents = 4;
inline constexpr std::uint8_t kLinkEvents = 8;

class WorldAgent : public Agent {
 public:
  [[nodiscard]] virtual AgentId id() const = 0;
  [[nodiscard]] virtual GraphId graph() const = 0;
  [[nodiscard]] virtual FailureReason failureReason() const = 0;
  [[nodiscard]] virtual Animation animation() const = 0;
  /// 1 for right, -1 for left.
  [[nodiscard]] virtual int facing() const = 0;
  /// Zero changes nothing.
  virtual void face(int direction) = 0;
  /// The feet between the last two steps, for drawing. `fraction` is `World::stepFraction`.
  [[nodiscard]] virtual Vec2 drawPosition(double fraction) const = 0;
  /// Puts the body at rest at a position on a graph. The destination is kept, and planned for again.
  virtual void place(GraphId graph, Vec2 position) = 0;
  /// Which events it emits; at first, all.
  virtual void watch(std::uint8_t events) = 0;

  [[nodiscard]] virtual BodyKind bodyKind() const = 0;
  virtual void setBodyKind(BodyKind kind) = 0;
  /// Hands the agent to a body, which must outlive it or be replaced; null returns it to the built-in one.
  virtual void attachBody(Body* body) = 0;
  /// For a body that the game moves, with no Body object: report it before each step, and apply the command after.
  virtual void report(const BodyState& state) = 0;
  [[nodiscard]] virtual BodyCommand command() const = 0;
};

}  // namespace ledgenav
