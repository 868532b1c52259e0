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
  void transfer(Archive& archive);

 private:
  void climb(const Terrain& terrain, const Mover& mover, const BodyState& body, BodyCommand& command) const;

  PlayerInput input_;
  bool isPressed_ = false;
  bool isRising_ = false;
  /// Seconds for which a press still counts, and for which a jump is still allowed after leaving the ground.
  double bufferTime_ = 0;
  double graceTime_ = 0;
  double dropTime_ = 0;
  double dropLevel_ = 0;
};

}  // namespace ledgenav
