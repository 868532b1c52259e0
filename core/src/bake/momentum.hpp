// A body that cannot change speed at once has no free steering to sweep. It flies a set of fixed speed curves instead,
// and the sweep finds the take-off points from which each one works.
#pragma once

#include "bake/flight.hpp"
#include "bake/manoeuvre.hpp"

namespace ledgenav {

/// Appends the manoeuvre with each speed curve, for a flight of about `steps`. It leaves at rest unless `canRunUp`.
void addSpeedCurves(const Mover& mover, const Manoeuvre& vertical, std::uint32_t steps, bool canRunUp,
                    std::vector<Manoeuvre>& out);

/// The distance, signed as `run` is, that the body covers on the ground to reach that speed from rest.
[[nodiscard]] double runUpFor(const Mover& mover, double run);
/// The same, to stop from it.
[[nodiscard]] inline double brakingFrom(const Mover& mover, double run) { return runUpFor(mover, run); }

/// Puts the run-up to `run` before a flight, which then starts further back and lasts longer.
void prependRunUp(const Mover& mover, float run, FlightPlan& plan);

}  // namespace ledgenav
