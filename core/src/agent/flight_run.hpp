// Takes off on one airborne link and flies its moves, in grid space. It steers by velocity alone and corrects sideways
// drift on every step, so that the same code serves the built-in body and a game's own.
#pragma once

#include "bake/flight.hpp"
#include "ledgenav/body.hpp"
#include "motion/mover.hpp"
#include "terrain/archive.hpp"

namespace ledgenav {

enum class Progress : std::uint8_t { Running, Done, Failed };

class FlightRun {
 public:
  FlightRun();

  /// Fill it, in grid space, before `begin`. For a link that is not airborne, it only keeps the two ends.
  [[nodiscard]] Link& link() { return link_; }
  [[nodiscard]] const Link& link() const { return link_; }
  void load(const FlightPlan& plan, const LinkScale& scale);
  void clear();

  /// Where the body must be to begin.
  [[nodiscard]] Vec2 entry() const { return link_.takeoff; }
  /// For a body that has come to the x of `entry`. `isExact` is true for the built-in body.
  [[nodiscard]] bool isAtHeight(const BodyState& body, bool isExact) const;
  void begin(bool endsOnLadder);
  /// After `begin`: a spring has thrown the body a step ago, or it must let go of a ladder by its buttons.
  void setStart(bool isThrown, bool letsGo) { isThrown_ = isThrown, letsGo_ = letsGo; }
  /// Fills the command for the next step, unless the flight is over: Done if the body came down as planned.
  Progress steer(const Mover& mover, const BodyState& body, bool isExact, bool usesButtons, BodyCommand& command);
  /// For buttons, before `steer` on each step: true if the plan must wait a step for the body, in place of steering.
  [[nodiscard]] bool waitsForBody(const Terrain& terrain, const Mover& mover, const BodyState& body);
  /// These two are about the step that `steer` has just filled.
  void press(const Terrain& terrain, const Mover& mover, const BodyState& body, Buttons& buttons);
  [[nodiscard]] bool isRunningUp() const { return step_ <= link_.runUpSteps; }

  void transfer(Archive& archive);

 private:
  [[nodiscard]] bool hasTouchedDown(const BodyState& body, bool isExact) const;
  [[nodiscard]] bool isAtLanding(const Mover& mover, const BodyState& body) const;
  [[nodiscard]] bool isStillHeld(const Mover& mover, const BodyState& body) const;
  [[nodiscard]] bool hasDropped(const Mover& mover, const BodyState& body) const;
  [[nodiscard]] bool startsLevel() const;
  [[nodiscard]] bool awaitsWall(const Terrain& terrain, const Mover& mover, const BodyState& body) const;
  [[nodiscard]] bool isFloating(const Mover& mover, double vy, double pull) const;
  void playMoves(const Mover& mover, bool isExact, BodyCommand& command);

  std::uint32_t step_ = 0;
  std::uint32_t nextMove_ = 0;
  /// Steps spent waiting for the game's physics to let go of the floor.
  std::uint32_t heldSteps_ = 0;
  bool endsOnLadder_ = false;
  /// They last for the first step only.
  bool isThrown_ = false;
  bool letsGo_ = false;
  /// The velocity and x that the moves give after `step_` steps.
  Vec2 plannedVelocity_;
  double plannedX_ = 0;
  double startY_ = 0;
  /// The body's, a step ago. It is not saved.
  double lastVy_ = kInfinity;
  Link link_;
};

}  // namespace ledgenav
