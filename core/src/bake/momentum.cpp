#include "bake/momentum.hpp"

#include <algorithm>

namespace ledgenav {
namespace {

// With no control in the air, the speed at take-off is the only choice, so it comes in fine steps.
constexpr int kCoastingSpeeds = 10;
// A curve that has not settled by then keeps the speed that it has.
constexpr std::uint32_t kLongestCurve = 600;

/// Holds the launch speed, heads for `middle` from one moment and for `end` from another. Moments are fractions of the
/// flight.
struct Curve {
  double middleAt;
  double middle;
  double endAt;
  double end;
};

constexpr std::array kCurves{
    // Full speed ahead, to the end or until braking.
    Curve{0, 1, 0, 1}, Curve{0, 1, 0, 0}, Curve{0, 1, 0.25, 0}, Curve{0, 1, 0.5, 0}, Curve{0, 1, 0.75, 0},
    // Rise first, then steer.
    Curve{0.2, 1, 0.7, 0}, Curve{0.35, 1, 0.8, 0},
    // Out and back.
    Curve{0, -1, 0.6, 0}, Curve{0.1, -1, 0.75, 0}, Curve{0.25, -1, 1, 0}};

// Air jumps and dashes come in many timings, each of which flies only these: ahead, ahead and brake, rise first.
constexpr std::array kCurvesWithMoves{Curve{0, 1, 0, 1}, Curve{0, 1, 0.7, 0}, Curve{0.45, 1, 0.65, 0}};

double approach(double run, double target, double gain) { return Span::point(run).grown(gain).clamp(target); }

// Steps that the manoeuvre already forces, for a dash, stay; the body comes out of them at no more than its top speed.
Manoeuvre follow(const Mover& mover, const Manoeuvre& vertical, double launch, Curve curve, double steps,
                 int direction) {
  Manoeuvre manoeuvre = vertical;
  manoeuvre.runs.clear();
  double run = launch;
  for (std::uint32_t step = 0; step < kLongestCurve; ++step) {
    const double target =
        step >= curve.endAt * steps ? curve.end : (step >= curve.middleAt * steps ? curve.middle : launch);
    const float forced = vertical.runAt(step);
    if (step >= vertical.runs.size() && step >= curve.endAt * steps && (run == target || mover.airGain == 0)) {
      break;
    }
    run = std::isnan(forced) ? approach(run, target, step == 0 ? 0 : mover.airGain)
                             : std::clamp<double>(forced * static_cast<float>(direction), -1, 1);
    manoeuvre.runs.push_back(std::isnan(forced) ? static_cast<float>(run * direction) : forced);
  }
  manoeuvre.laterRun = static_cast<float>(run * direction);
  return manoeuvre;
}

std::uint32_t runUpSteps(const Mover& mover, double run) {
  const double steps = mover.groundGain == kInfinity ? 0 : std::ceil(std::abs(run) / mover.groundGain);
  return static_cast<std::uint32_t>(std::min<double>(steps, kMaxAirSteps));
}

// A whole number of steps of running, which a button can give too.
double launchRun(const Mover& mover, double wish) {
  const double gain = mover.groundGain;
  return gain < 0.5 && wish > 0 && wish < 1 ? std::min(std::max(std::round(wish / gain), 1.0) * gain, 1.0) : wish;
}

// The way that a dash goes, or zero.
int dashDirection(const Manoeuvre& manoeuvre) {
  return manoeuvre.runs.empty() ? 0 : (manoeuvre.runs.back() < 0 ? -1 : 1);
}

}  // namespace

void addSpeedCurves(const Mover& mover, const Manoeuvre& vertical, std::uint32_t steps, bool canRunUp,
                    std::vector<Manoeuvre>& out) {
  const auto first = static_cast<std::ptrdiff_t>(out.size());
  const auto add = [&](double launch, Curve curve, int direction) {
    Manoeuvre next = follow(mover, vertical, launch, curve, steps, direction);
    const auto isSame = [&](const Manoeuvre& other) {
      return other.runs == next.runs && other.laterRun == next.laterRun;
    };
    if ((launch > 0 || vertical.runsOff == 0) && std::none_of(out.begin() + first, out.end(), isSame)) {
      out.push_back(std::move(next));
    }
  };
  const bool hasMoves = vertical.effort >= Effort::OneMove;
  const bool isCoasting = mover.airGain == 0;
  const int plainSpeeds = isCoasting || vertical.runsOff != 0 ? kCoastingSpeeds : 4;
  const int speeds = !canRunUp ? 0 : (hasMoves ? (isCoasting ? 4 : 1) : plainSpeeds);
  const std::span<const Curve> curves = hasMoves ? std::span<const Curve>(kCurvesWithMoves) : kCurves;
  for (const int direction : {-1, 1}) {
    for (int i = 0; i <= speeds && vertical.runsOff != -direction && dashDirection(vertical) != -direction; ++i) {
      const double launch = i == 0 ? 0 : launchRun(mover, static_cast<double>(i) / speeds);
      add(launch, {0, launch, 0, launch}, direction);
      const bool isSteered = !isCoasting && (i <= 1 || i == speeds / 2 || i == speeds);
      for (const Curve& curve : curves.first(isSteered ? curves.size() : 0)) {
        add(launch, curve, direction);
      }
    }
  }
}

double runUpFor(const Mover& mover, double run) {
  const double steps = runUpSteps(mover, run);
  if (steps == 0) {
    return 0;
  }
  const double ramp = mover.groundGain * steps * (steps - 1) / 2;
  return mover.stride() * (run < 0 ? run - ramp : run + ramp);
}

void prependRunUp(const Mover& mover, float run, FlightPlan& plan) {
  const std::uint32_t steps = runUpSteps(mover, run);
  if (steps == 0) {
    return;
  }
  plan.moves.front().lift = std::isnan(plan.moves.front().lift) ? 0 : plan.moves.front().lift;
  for (PackedMove& move : plan.moves) {
    move.step += steps;
  }
  plan.moves.insert(plan.moves.begin(), steps, PackedMove{});
  for (std::uint32_t step = 0; step < steps; ++step) {
    plan.moves[step] = {step, static_cast<float>(approach(0, run, mover.groundGain * (step + 1)))};
  }
  plan.takeoff.x -= runUpFor(mover, run);
  plan.airSteps += steps;
}

}  // namespace ledgenav
