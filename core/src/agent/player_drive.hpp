// Turns a player's buttons into commands for a body, in grid space.
#pragma once

#include "ledgenav/ground_agent.hpp"
#include "motion/mover.hpp"
#include "terrain/archive.hpp"

namespace ledgenav {

/// Whether feet at this point can hold a ladder.
[[nodiscard]] bool isAtLadder(const Terrain& terrain, Vec2 feet);

class PlayerDrive {
 public:
  /// Throws for a value out of range.
  void setInput(const PlayerInput& input);
  /// `isHanging` is whether the body holds a ladder, before and after.
  void steer(const Terrain& terrain, const Mover& mover, const BodyState& body, bool& isHanging, BodyCommand& command);
  void transfer(Archive& archive, const Mover& mover);

 private:
  /// The upward speed of the jump that a press gives now, which is then used up; zero if there is none.
  double takeJump(const Terrain& terrain, const Mover& mover, const BodyState& body);
  bool dash(const Mover& mover, bool isHeld, BodyCommand& command);
  [[nodiscard]] double runSpeed(const Mover& mover, const BodyState& body);
  void climb(const Terrain& terrain, const Mover& mover, const BodyState& body, BodyCommand& command) const;

  PlayerInput input_;
  bool isPressed_ = false;
  bool isRising_ = false;
  /// Seconds for which a press still counts, and for which a jump is still allowed after leaving the ground.
  double bufferTime_ = 0;
  double graceTime_ = 0;
  double dropTime_ = 0;
  double dropLevel_ = 0;

  bool isDashPressed_ = false;
  bool hasDashed_ = false;
  std::uint32_t airJumpsMade_ = 0;
  /// The steps that are left of a dash and of the push off a wall.
  std::uint32_t dashSteps_ = 0;
  std::uint32_t pushSteps_ = 0;
  /// The way of the last run, dash or push.
  std::int8_t direction_ = 1;
};

}  // namespace ledgenav
