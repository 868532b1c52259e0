#include "ledgenav/motion.hpp"

namespace ledgenav {

Gravity::State Gravity::after(State state, std::uint32_t steps) const {
  for (std::uint32_t i = 0; i < steps; ++i) {
    state = step(state);
  }
  return state;
}

double Gravity::apexHeight(double launchSpeed) const {
  State state{0, -launchSpeed};
  for (std::uint32_t i = 0; i < kMaxAirSteps; ++i) {
    const State next = step(state);
    if (next.y >= state.y) {
      break;
    }
    state = next;
  }
  return 0.0 - state.y;
}

// While it rises, the height at each step is linear in the launch speed. Each step thus gives the speed that puts
// exactly it at `height`, and the smallest of those makes it the highest.
double Gravity::launchSpeedForApex(double height) const {
  if (height <= 0) {
    return 0;
  }
  Gravity uncapped = *this;
  uncapped.maxFallSpeed = kInfinity;
  Gravity weightless = uncapped;
  weightless.acceleration = 0;
  State dropped;
  State coasting{0, 1};
  double best = kInfinity;
  for (std::uint32_t i = 0; i < kMaxAirSteps; ++i) {
    dropped = uncapped.step(dropped);
    coasting = weightless.step(coasting);
    const double speed = (height + dropped.y) / coasting.y;
    if (speed >= best) {
      break;
    }
    best = speed;
  }
  return best;
}

std::optional<std::uint32_t> Gravity::landingStep(double launchSpeed, double drop) const {
  State state{0, -launchSpeed};
  for (std::uint32_t n = 1; n <= kMaxAirSteps; ++n) {
    const State next = step(state);
    if (next.y > state.y && next.y >= drop) {
      return state.y <= drop ? std::optional(n) : std::nullopt;
    }
    state = next;
  }
  return std::nullopt;
}

}  // namespace ledgenav
