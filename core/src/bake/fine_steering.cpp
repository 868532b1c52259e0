#include "bake/fine_steering.hpp"

#include <algorithm>

#include "bake/momentum.hpp"

namespace ledgenav {
namespace {

// Bounds the time and memory for a very sluggish body or a very long fall.
constexpr double kMostStarts = 1 << 17;
// A take-off with this much room to each side is as good as any, and then the slowest is best.
constexpr double kEnoughRoom = 0.1;

double roomAround(Span span, double x) { return std::min(x - span.lo(), span.hi() - x); }

}  // namespace

std::span<Span> FineSteering::startsOf(std::uint32_t step) {
  const std::size_t gears = (2 * static_cast<std::size_t>(topGear_)) + 1;
  return std::span(starts_).subspan(step * gears, gears);
}

// The ranges of neighbouring gears nearly always overlap. Where they do not, `plan` finds out on its way forward.
Span FineSteering::startsAfter(std::uint32_t step, double gear) {
  Span xs(kInfinity, -kInfinity);
  const int last = std::min(floorToInt(gear + 1), topGear_) + topGear_;
  for (int next = std::max(ceilToInt(gear - 1), -topGear_) + topGear_; next <= last; ++next) {
    const Span start = startsOf(step + 1)[static_cast<std::size_t>(next)];
    xs = start.isEmpty() ? xs : xs | start;
  }
  return xs;
}

void FineSteering::workBack(Arc& arc, std::uint32_t airSteps, Span runway) {
  for (std::uint32_t step = airSteps; step-- > 0;) {
    const float forced = arc.manoeuvre().runAt(step);
    const Span free = corridor_[arc.clock(step)];
    int gear = -topGear_;
    for (Span& start : startsOf(step)) {
      const double run = static_cast<double>(gear) / topGear_;
      if (step + 1 == airSteps) {
        start = (runway & runway.moved(-brakingFrom(mover_, run))).moved(-run * mover_.stride());
      } else if (std::isnan(forced)) {
        start = startsAfter(step, gear).moved(-run * mover_.stride());
      } else {
        start = startsAfter(step, std::clamp<double>(forced, -1, 1) * topGear_);
      }
      start = start & free;
      ++gear;
    }
  }
}

bool FineSteering::chooseLaunch(Span runUpFloor, double& x, int& gear) {
  double most = -1;
  for (int i = 0; i <= 2 * topGear_ && most < kEnoughRoom; ++i) {
    const int tried = i % 2 == 0 ? i / 2 : -(i + 1) / 2;
    // Rounding the speed as the plan does can add a step to the run-up.
    const double runUp = runUpFor(mover_, static_cast<float>(static_cast<double>(tried) / topGear_));
    const int index = tried + topGear_;
    Span xs = startsOf(0)[static_cast<std::size_t>(index)];
    xs = runUp == 0 ? xs : xs & runUpFloor.moved(runUp);
    if (!xs.isEmpty() && xs.length() / 2 > most && (tried == 0 || !runUpFloor.isEmpty())) {
      most = xs.length() / 2;
      x = xs.middle();
      gear = tried;
    }
  }
  return most >= 0;
}

bool FineSteering::plan(const Sweep& sweep, Arc& arc, const Touchdown& touchdown, Span runUpFloor, FlightPlan& plan) {
  const std::uint32_t airSteps = arc.stepDownTo(touchdown.y, touchdown.step);
  const double topGear = std::ceil(1 / mover_.airGain);
  if (airSteps > kMaxAirSteps || airSteps * ((2 * topGear) + 1) > kMostStarts) {
    return false;
  }
  topGear_ = static_cast<int>(topGear);
  const Span runway = touchdown.runway.moved(-arc.drift(airSteps));
  corridor_.assign(arc.clock(touchdown.step), Span(-kInfinity, kInfinity));
  corridor_.resize(arc.clock(airSteps) + 1, runway);
  for (std::int32_t index = touchdown.gate; index >= 0; index = sweep.gate(index).parent) {
    const Gate& gate = sweep.gate(index);
    for (std::uint32_t clock = gate.firstClock; clock <= gate.lastClock; ++clock) {
      corridor_[clock] = corridor_[clock] & gate.xs;
    }
  }
  starts_.resize(airSteps * ((2 * static_cast<std::size_t>(topGear_)) + 1));
  workBack(arc, airSteps, runway);

  double x = 0;
  int launch = 0;
  if (!chooseLaunch(runUpFloor, x, launch)) {
    return false;
  }
  plan.takeoff.x = x;
  plan.moves.clear();
  auto kick = arc.manoeuvre().kicks.begin();
  double gear = launch;
  for (std::uint32_t step = 0; step < airSteps; ++step) {
    float run = arc.manoeuvre().runAt(step);
    if (std::isnan(run)) {
      // Each step takes the gear that leaves the most room for error.
      double most = -kSkin / 100;
      const int last = step == 0 ? launch : std::min(floorToInt(gear + 1), topGear_);
      for (int next = step == 0 ? launch : std::max(ceilToInt(gear - 1), -topGear_); next <= last; ++next) {
        const int index = next + topGear_;
        if (const double room = roomAround(startsOf(step)[static_cast<std::size_t>(index)], x); room > most) {
          most = room;
          run = static_cast<float>(next / topGear);
          gear = next;
        }
      }
      if (std::isnan(run)) {
        return false;
      }
      x += gear / topGear * mover_.stride();
    } else {
      gear = std::clamp<double>(run, -1, 1) * topGear;
    }
    if (kick != arc.manoeuvre().kicks.end() && kick->step == step) {
      plan.moves.push_back({step, run, (kick++)->lift});
    } else if (plan.moves.empty() || run != plan.moves.back().run) {
      plan.moves.push_back({step, run});
    }
  }
  plan.landing.x = x + arc.drift(airSteps);
  plan.airSteps = airSteps;
  return true;
}

}  // namespace ledgenav
