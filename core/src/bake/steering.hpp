// Turns the corridor that a sweep found into a take-off point, a landing point and the moves between them.
#pragma once

#include <vector>

#include "bake/flight.hpp"
#include "bake/sweep.hpp"

namespace ledgenav {

/// Where a strand can come down.
struct Touchdown {
  /// The strand's last gate, and the steps flown by its end.
  std::int32_t gate = -1;
  std::uint32_t step = 0;
  /// Where the strand is then over the floor.
  Span xs;
  /// The floor's height, counted as in the Arc.
  double y = 0;
  /// The floor along which the body may still be moving in its last steps; empty if it may not.
  Span runway{kInfinity, -kInfinity};
  /// The flight ends there and then, holding a ladder.
  bool isCatch = false;
};

class Steering {
 public:
  explicit Steering(const Mover& mover) : stride_(mover.stride()) {}

  /// The calls below are about this corridor, until the next `load`.
  void load(const Sweep& sweep, Arc& arc, const Touchdown& touchdown);

  /// Where a flight needs no steering at all.
  [[nodiscard]] Span straightUp() const { return straightUp_; }
  /// The take-off and the landing that make the flight shortest.
  [[nodiscard]] double tightestTakeoff() const { return tightestTakeoff_; }
  [[nodiscard]] double tightestLanding() const;
  /// The take-off within the first gate that is nearest the wish and shares any stretch fairly with the landing.
  [[nodiscard]] double chooseTakeoff(double wish, double landingWish) const;

  /// Lands as near `landingWish` as the corridor allows. False if rounding has closed it.
  bool plan(Vec2 takeoff, double landingWish, FlightPlan& plan);

 private:
  // From here on, steps are those of the arc's clock, and positions leave out its drift.
  struct Corner {
    std::uint32_t step = 0;
    double x = 0;
  };

  /// Where the feet can be after a step. The straight line between two portals in a row is free.
  struct Portal {
    Span xs;
    std::uint32_t step = 0;
  };

  [[nodiscard]] double settle(double wish, Span allowed) const;
  [[nodiscard]] Span reachFrom(double x) const;
  [[nodiscard]] bool findCorners(Corner from, Corner to, bool runsOff);
  [[nodiscard]] bool tryRamp(Corner from, Corner to, std::uint32_t firstStep, std::uint32_t lastStep);
  [[nodiscard]] bool tryString(Corner from, Corner to, double comfort);
  [[nodiscard]] float runBetween(Corner from, Corner to) const;
  void writeMoves(FlightPlan& plan) const;

  double stride_;
  Arc* arc_ = nullptr;
  Touchdown touchdown_;
  std::uint32_t airSteps_ = 0;
  /// The arc's drift at the landing.
  double drift_ = 0;
  /// What the last gate leaves free.
  Span lastGate_;
  std::vector<Portal> portalRoom_;
  std::span<Portal> portals_;
  std::vector<Corner> corners_;
  Span straightUp_;
  double tightestTakeoff_ = 0;
};

}  // namespace ledgenav
