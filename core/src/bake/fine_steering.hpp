// Steers a body with limited air control through a corridor that was swept as if it steered freely. It finds the tight
// ways, up a shaft or down a hole, that no fixed speed curve takes.
#pragma once

#include <vector>

#include "bake/steering.hpp"

namespace ledgenav {

class FineSteering {
 public:
  /// The mover must outlive it.
  explicit FineSteering(const Mover& mover) : mover_(mover) {}

  /// The run-up must start within `runUpFloor`, and the body must land and stop within `touchdown.runway`. The plan
  /// leaves the run-up out, and only the sideways half of its take-off is set. False if the body cannot do it.
  bool plan(const Sweep& sweep, Arc& arc, const Touchdown& touchdown, Span runUpFloor, FlightPlan& plan);

 private:
  void workBack(Arc& arc, std::uint32_t airSteps, Span runway);
  [[nodiscard]] bool chooseLaunch(Span runUpFloor, double& x, int& gear);
  [[nodiscard]] std::span<Span> startsOf(std::uint32_t step);
  [[nodiscard]] Span startsAfter(std::uint32_t step, double gear);

  const Mover& mover_;
  /// Speeds are whole gears from `-topGear_` to `topGear_`, and a step can change the speed by one.
  int topGear_ = 0;
  /// For each time on the arc's clock. As in a sweep, positions leave out the drift.
  std::vector<Span> corridor_;
  /// For each step and each gear in it: where the body must be before it for the rest of the flight to work.
  std::vector<Span> starts_;
};

}  // namespace ledgenav
