// The one motion model. Baking, validation, bodies, projectiles and drawing all step with it.
#pragma once

#include <algorithm>
#include <cstdint>
#include <optional>

#include "ledgenav/settings.hpp"

namespace ledgenav {

/// How the game's physics advances. The fields are described in the table of WorldSettings.
struct Physics {
  double timeStep = 1.0 / 60;
  /// k in y(n) = v·n·dt + g·dt²·(n² + k·n)/2: 1 for semi-implicit Euler, 0 for exact.
  double integrator = 1;
  double airDrag = 0;
  Measure oneWaySnap = cells(0);
  bool movesYFirst = false;
};

/// No flight is followed for longer than this.
inline constexpr std::uint32_t kMaxAirSteps = 60000;

/// Vertical motion under gravity, in any one unit of length, with y and speeds positive downwards.
struct Gravity {
  double acceleration = 40;
  double maxFallSpeed = kInfinity;
  double timeStep = 1.0 / 60;
  double integrator = 1;
  double airDrag = 0;

  struct State {
    double y = 0;
    double vy = 0;
  };

  [[nodiscard]] State step(State state) const {
    const double vy = std::min((state.vy * (1 - airDrag)) + (acceleration * timeStep), maxFallSpeed);
    return {state.y + (timeStep * (vy + ((vy - state.vy) * (integrator - 1) / 2))), vy};
  }
  [[nodiscard]] State after(State state, std::uint32_t steps) const;
  /// How far a body rises when launched upwards at `launchSpeed`, a positive number.
  [[nodiscard]] double apexHeight(double launchSpeed) const;
  /// The upward speed with which the highest step is exactly `height` above the start.
  [[nodiscard]] double launchSpeedForApex(double height) const;
  /// The step that comes down through `drop` below the start (negative: above), if the body gets that high.
  [[nodiscard]] std::optional<std::uint32_t> landingStep(double launchSpeed, double drop) const;
};

}  // namespace ledgenav
