#include "bake/steering.hpp"

#include <algorithm>

namespace ledgenav {
namespace {

constexpr double kRounding = 1e-7;
// Where there is room, a steered flight keeps this much further from corners than the margin asks.
constexpr double kComfort = 0.15;
// Feet this close to the floor after a step may land on that step or the next, depending on the game's rounding.
constexpr double kTie = 1e-4;

}  // namespace

void Steering::load(const Sweep& sweep, const Touchdown& touchdown) {
  touchdown_ = touchdown;
  sweep.corridorTo(touchdown.gate, gates_);
  gates_.push_back({touchdown.xs, touchdown.step, touchdown.step});
  straightUp_ = gates_.front().xs;
  for (const Gate& gate : gates_) {
    tightestTakeoff_ = straightUp_.clamp(gate.xs.middle());
    straightUp_ = straightUp_ & gate.xs;
    if (straightUp_.isEmpty()) {
      return;
    }
  }
  tightestTakeoff_ = straightUp_.middle();
}

double Steering::tightestLanding() const {
  Span open = touchdown_.xs;
  for (auto gate = gates_.rbegin(); gate != gates_.rend(); ++gate) {
    if ((open & gate->xs).isEmpty()) {
      return open.clamp(gate->xs.middle());
    }
    open = open & gate->xs;
  }
  return open.middle();
}

// A wish that cannot be met is not pushed to the very limit, which would leave no speed in hand.
double Steering::settle(double wish, Span allowed) const {
  return allowed.contains(wish) ? wish : allowed.grown(-std::min(mover_->stride(), allowed.length() / 4)).clamp(wish);
}

double Steering::chooseTakeoff(double wish, double landingWish) const {
  const double stride = mover_->stride();
  Span allowed = touchdown_.xs;
  for (auto gate = gates_.rbegin(); gate != gates_.rend(); ++gate) {
    allowed = (allowed & gate->xs).grown(stride * (gate->lastStep - gate->firstStep)) & gate->xs;
  }
  const double takeoff = settle(wish, allowed);
  const double landing = touchdown_.xs.clamp(landingWish);
  const double excess = std::abs(landing - takeoff) - (stride * touchdown_.step);
  if (excess <= 0) {
    return takeoff;
  }
  // The landing is at the end of the reach, so the two share the room that the floor there leaves.
  const double share = std::max(excess, 0.0) - std::min(excess / 2, touchdown_.xs.length() / 2);
  return allowed.clamp(takeoff + (landing > takeoff ? share : -share));
}

Span Steering::reachFrom(double x) const {
  const double stride = mover_->stride();
  Span reach = Span::point(x).grown(stride * gates_.front().firstStep);
  for (const Gate& gate : gates_) {
    reach = (reach & gate.xs).grown(stride * (gate.lastStep - gate.firstStep)) & gate.xs;
  }
  return reach;
}

bool Steering::plan(Arc& arc, Vec2 takeoff, double landingWish, FlightPlan& plan) {
  const double landingX = settle(landingWish, reachFrom(takeoff.x));
  std::uint32_t airSteps = touchdown_.step;
  while (!touchdown_.isCatch && arc.y(airSteps) < touchdown_.y) {
    ++airSteps;
  }
  const double landingY = touchdown_.isCatch ? arc.y(airSteps) : touchdown_.y;
  // Steering goes on to the floor only if the step of landing is certain.
  const bool runsOff = arc.type() == LinkType::Fall;
  const bool steersToFloor = !touchdown_.runway.isEmpty() && !runsOff && arc.y(airSteps) > landingY + kTie &&
                             arc.y(airSteps - 1) < landingY - kTie;
  const Gate last = gates_.back();
  if (steersToFloor) {
    gates_.back() = {touchdown_.runway & gates_[gates_.size() - 2].xs, touchdown_.step, airSteps};
  }
  const bool isFound = findCorners({0, takeoff.x}, {gates_.back().lastStep, landingX}, runsOff);
  gates_.back() = last;
  if (!isFound || airSteps > kMaxAirSteps) {
    return false;
  }
  corners_.push_back({airSteps, landingX});
  plan.takeoff = takeoff;
  plan.landing = {landingX, std::floor(takeoff.y) + landingY};
  plan.airSteps = airSteps;
  writeMoves(arc.lift(), plan);
  return true;
}

// The simplest recipe that fits: keep running and then drop, one steady speed, rise and then steer, or anything.
bool Steering::findCorners(Corner from, Corner to, bool runsOff) {
  const auto stepsNeeded =
      static_cast<std::uint32_t>(std::ceil((std::abs(to.x - from.x) / mover_->stride()) - kRounding));
  if (stepsNeeded > to.step) {
    return false;
  }
  if (runsOff ? tryRamp(from, to, 0, stepsNeeded) : tryRamp(from, to, 0, to.step)) {
    return true;
  }
  std::uint32_t delay = 0;
  for (const Gate& gate : gates_) {
    if (!gate.xs.contains(from.x)) {
      break;
    }
    delay = gate.xs.contains(to.x) ? delay : gate.lastStep;
  }
  return tryRamp(from, to, std::min(delay, to.step - stepsNeeded), to.step) || tryString(from, to, kComfort) ||
         tryString(from, to, 0);
}

// Still until `firstStep`, then at one speed, and still again from `lastStep`.
bool Steering::tryRamp(Corner from, Corner to, std::uint32_t firstStep, std::uint32_t lastStep) {
  const double speed = lastStep > firstStep ? (to.x - from.x) / (lastStep - firstStep) : 0;
  const auto xAt = [&](std::uint32_t step) {
    return from.x + (speed * (std::clamp(step, firstStep, lastStep) - firstStep));
  };
  for (const Gate& gate : gates_) {
    const Span xs = gate.xs.grown(kRounding);
    if (!xs.contains(xAt(gate.firstStep)) || !xs.contains(xAt(gate.lastStep))) {
      return false;
    }
  }
  corners_.assign({from, {firstStep, from.x}, {lastStep, to.x}});
  return true;
}

// Pulls a string taut through the gates. No other way through them has a lower top speed.
bool Steering::tryString(Corner from, Corner to, double comfort) {
  const Span ends = Span::point(from.x) | Span::point(to.x);
  const auto portalOf = [&](std::size_t index) {
    if (index == 2 * gates_.size()) {
      return Gate{Span::point(to.x), to.step, to.step};
    }
    const Gate& gate = gates_[index / 2];
    Span xs = gate.xs.grown(-std::min(comfort, gate.xs.length() / 4));
    for (const double x : {ends.lo(), ends.hi()}) {
      xs = gate.xs.grown(kRounding).contains(x) ? xs | Span::point(x) : xs;
    }
    const std::uint32_t step = index % 2 == 0 ? gate.firstStep : gate.lastStep;
    return Gate{xs, step, step};
  };
  corners_.assign(1, from);
  std::size_t resume = 0;
  while (corners_.back().step < to.step) {
    const Corner apex = corners_.back();
    Span speeds(-kInfinity, kInfinity);
    std::array<std::size_t, 2> limiters{};
    Corner next = to;
    for (std::size_t index = resume; index <= 2 * gates_.size(); ++index) {
      const Gate portal = portalOf(index);
      if (portal.firstStep <= apex.step) {
        continue;
      }
      const double steps = portal.firstStep - apex.step;
      const Span through((portal.xs.lo() - apex.x) / steps, (portal.xs.hi() - apex.x) / steps);
      if ((speeds & through).length() < -kRounding * kRounding) {
        const bool bendsRight = through.lo() > speeds.hi();
        resume = limiters[bendsRight ? 1 : 0];
        const Gate limiter = portalOf(resume);
        next = {limiter.firstStep, bendsRight ? limiter.xs.hi() : limiter.xs.lo()};
        break;
      }
      limiters = {through.lo() >= speeds.lo() ? index : limiters[0], through.hi() <= speeds.hi() ? index : limiters[1]};
      speeds = speeds & through;
    }
    if (std::abs(next.x - apex.x) > (mover_->stride() * (next.step - apex.step)) + kRounding) {
      return false;
    }
    corners_.push_back(next);
  }
  return std::abs(corners_.back().x - to.x) <= kRounding;
}

void Steering::writeMoves(float lift, FlightPlan& plan) const {
  plan.moves.clear();
  for (std::size_t i = 1; i < corners_.size(); ++i) {
    const Corner from = corners_[i - 1];
    const Corner to = corners_[i];
    if (to.step == from.step) {
      continue;
    }
    const double fraction = (to.x - from.x) / (mover_->stride() * (to.step - from.step));
    const auto run = static_cast<float>(std::abs(fraction) < kRounding ? 0 : std::clamp(fraction, -1.0, 1.0));
    if (plan.moves.empty()) {
      plan.moves.push_back({from.step, run, lift});
    } else if (run != plan.moves.back().run) {
      plan.moves.push_back({from.step, run});
    }
  }
}

}  // namespace ledgenav
