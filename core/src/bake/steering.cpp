#include "bake/steering.hpp"

#include <algorithm>

namespace ledgenav {
namespace {

constexpr double kRounding = 1e-7;
// Where there is room, a steered flight keeps this much further from corners than the margin asks.
constexpr double kComfort = 0.15;
constexpr double kRoomForError = 0.3;
// Feet this close to the floor after a step may land on that step or the next, depending on the game's rounding.
constexpr double kTie = 1e-4;

}  // namespace

void Steering::load(const Sweep& sweep, Arc& arc, const Touchdown& touchdown) {
  arc_ = &arc;
  airSteps_ = touchdown.isCatch ? touchdown.step : arc.stepDownTo(touchdown.y, touchdown.step);
  drift_ = arc.drift(airSteps_);
  touchdown_ = touchdown;
  touchdown_.step = arc.clock(touchdown.step);
  lastGate_ = sweep.gate(touchdown.gate).xs;
  // Gates lead back from the landing, so the portals are written from the end of room enough for all of them.
  portalRoom_.resize(std::max(portalRoom_.size(), static_cast<std::size_t>(touchdown_.step) + 1));
  Portal* const end = portalRoom_.data() + portalRoom_.size();
  Portal* first = end - 1;
  *first = {touchdown.xs, touchdown_.step};
  for (std::int32_t index = touchdown.gate; index >= 0; index = sweep.gate(index).parent) {
    const Gate& gate = sweep.gate(index);
    first->xs = first->xs & gate.xs;
    if (gate.firstClock < first->step) {
      *--first = {gate.xs, gate.firstClock};
    }
  }
  portals_ = {first, end};
  straightUp_ = portals_.front().xs;
  for (const Portal& portal : portals_) {
    tightestTakeoff_ = straightUp_.clamp(portal.xs.middle());
    straightUp_ = straightUp_ & portal.xs;
    if (straightUp_.isEmpty()) {
      return;
    }
  }
  tightestTakeoff_ = straightUp_.middle();
  straightUp_ = drift_ == 0 && arc.manoeuvre().effort == Effort::Plain ? straightUp_ : Span(kInfinity, -kInfinity);
}

double Steering::tightestLanding() const {
  Span open = touchdown_.xs;
  for (std::size_t i = portals_.size(); i > 0; --i) {
    if ((open & portals_[i - 1].xs).isEmpty()) {
      return open.clamp(portals_[i - 1].xs.middle()) + drift_;
    }
    open = open & portals_[i - 1].xs;
  }
  return open.middle() + drift_;
}

// A wish that cannot be met is not pushed to the very limit, which would leave no speed in hand.
double Steering::settle(double wish, Span allowed) const {
  return allowed.contains(wish) ? wish : allowed.grown(-std::min(stride_, allowed.length() / 4)).clamp(wish);
}

double Steering::chooseTakeoff(double wish, double landingWish) const {
  Span allowed = touchdown_.xs;
  for (std::size_t i = portals_.size() - 1; i > 0; --i) {
    allowed = allowed.grown(stride_ * (portals_[i].step - portals_[i - 1].step)) & portals_[i - 1].xs;
  }
  if (touchdown_.step == 0) {
    // Nothing can be put right in the air, so the take-off leaves room for error on both sides.
    return allowed.grown(-std::min(allowed.length() / 2, kRoomForError)).clamp(wish);
  }
  const double takeoff = settle(wish, allowed);
  const double landing = touchdown_.xs.clamp(landingWish - drift_);
  const double excess = std::abs(landing - takeoff) - (stride_ * touchdown_.step);
  if (excess <= 0) {
    return takeoff;
  }
  // The two ends share the stretch, as far as the floor at the landing has room.
  const double share = excess - std::min(excess / 2, touchdown_.xs.length() / 2);
  return allowed.clamp(takeoff + (landing > takeoff ? share : -share));
}

Span Steering::reachFrom(double x) const {
  Span reach = Span::point(x);
  std::uint32_t step = 0;
  for (const Portal& portal : portals_) {
    reach = reach.grown(stride_ * (portal.step - step)) & portal.xs;
    step = portal.step;
  }
  return reach;
}

bool Steering::plan(Vec2 takeoff, double landingWish, FlightPlan& plan) {
  Arc& arc = *arc_;
  const double landingX = settle(landingWish - drift_, reachFrom(takeoff.x));
  const double landingY = touchdown_.isCatch ? arc.y(airSteps_) : touchdown_.y;
  // Steering goes on to the floor only if the step of landing is certain.
  const bool steersToFloor = !touchdown_.runway.isEmpty() && !arc.mayLag() && arc.y(airSteps_) > landingY + kTie &&
                             arc.y(airSteps_ - 1) < landingY - kTie;
  const bool endsEarly = arc.mayLag() && touchdown_.isCatch && touchdown_.step > 0;
  const Span last = portals_.back().xs;
  portals_.back().xs = steersToFloor ? touchdown_.runway & lastGate_ : last;
  const std::uint32_t lastStep = steersToFloor ? airSteps_ : touchdown_.step - (endsEarly ? 1 : 0);
  const bool isFound = findCorners({0, takeoff.x}, {lastStep, landingX}, arc.manoeuvre().runsOff != 0);
  portals_.back().xs = last;
  if (!isFound || airSteps_ > kMaxAirSteps) {
    return false;
  }
  plan.takeoff = takeoff;
  plan.landing = {landingX + drift_, std::floor(takeoff.y) + landingY};
  plan.airSteps = airSteps_;
  writeMoves(plan);
  return true;
}

// The simplest recipe that fits: keep running and then drop, one steady speed, rise and then steer, or anything.
bool Steering::findCorners(Corner from, Corner to, bool runsOff) {
  const auto stepsNeeded = static_cast<std::uint32_t>(ceilToInt((std::abs(to.x - from.x) / stride_) - kRounding));
  const auto isClosedAtEnd = [&](const Portal& portal) {
    return portal.step >= to.step && !portal.xs.grown(kRounding).contains(to.x);
  };
  if (stepsNeeded > to.step || (portals_.size() > 1 && isClosedAtEnd(portals_[portals_.size() - 2]))) {
    return false;
  }
  if (tryRamp(from, to, 0, runsOff ? stepsNeeded : to.step)) {
    return true;
  }
  std::uint32_t delay = 0;
  for (auto portal = portals_.begin(); portal != portals_.end() && portal->xs.contains(from.x); ++portal) {
    delay = portal->xs.contains(to.x) ? delay : portal->step;
  }
  return (delay > 0 && tryRamp(from, to, std::min(delay, to.step - stepsNeeded), to.step)) ||
         (!runsOff && tryString(from, to, kComfort)) || tryString(from, to, 0);
}

// Still until `firstStep`, then at one speed, and still again from `lastStep`.
bool Steering::tryRamp(Corner from, Corner to, std::uint32_t firstStep, std::uint32_t lastStep) {
  const double speed = lastStep > firstStep ? (to.x - from.x) / (lastStep - firstStep) : 0;
  for (const Portal& portal : portals_) {
    const double x = from.x + (speed * (std::clamp(portal.step, firstStep, lastStep) - firstStep));
    if (!portal.xs.grown(kRounding).contains(x)) {
      return false;
    }
  }
  corners_.resize(3);
  corners_[0] = from;
  corners_[1] = {firstStep, from.x};
  corners_[2] = {lastStep, to.x};
  return true;
}

// Pulls a string taut through the portals. No other way through them has a lower top speed.
bool Steering::tryString(Corner from, Corner to, double comfort) {
  const Span ends = Span::point(from.x) | Span::point(to.x);
  const auto portalAt = [&](std::size_t index) {
    if (index == portals_.size() || portals_[index].step >= to.step) {
      return Portal{Span::point(to.x), to.step};
    }
    const Span whole = portals_[index].xs;
    Span xs = whole.grown(-std::min(comfort, whole.length() / 4));
    for (const double x : {ends.lo(), ends.hi()}) {
      xs = whole.grown(kRounding).contains(x) ? xs | Span::point(x) : xs;
    }
    return Portal{xs, portals_[index].step};
  };
  corners_.assign(1, from);
  std::size_t resume = portals_.front().step == 0 ? 1 : 0;
  while (corners_.back().step < to.step) {
    const Corner apex = corners_.back();
    Span speeds(-kInfinity, kInfinity);
    std::array<std::size_t, 2> limiters{};
    Corner next = to;
    for (std::size_t index = resume; index <= portals_.size(); ++index) {
      const Portal portal = portalAt(index);
      const Span through = portal.xs.moved(-apex.x).divided(portal.step - apex.step);
      if ((speeds & through).length() < -kRounding * kRounding) {
        const bool bendsRight = through.lo() > speeds.hi();
        const Portal limiter = portalAt(limiters[bendsRight ? 1 : 0]);
        resume = limiters[bendsRight ? 1 : 0] + 1;
        next = {limiter.step, bendsRight ? limiter.xs.hi() : limiter.xs.lo()};
        break;
      }
      limiters = {through.lo() >= speeds.lo() ? index : limiters[0], through.hi() <= speeds.hi() ? index : limiters[1]};
      speeds = speeds & through;
    }
    if (std::abs(next.x - apex.x) > (stride_ * (next.step - apex.step)) + kRounding) {
      return false;
    }
    corners_.push_back(next);
  }
  return true;
}

float Steering::runBetween(Corner from, Corner to) const {
  const double fraction = (to.x - from.x) / (stride_ * (to.step - from.step));
  return static_cast<float>(std::abs(fraction) < kRounding ? 0 : std::clamp(fraction, -1.0, 1.0));
}

void Steering::writeMoves(FlightPlan& plan) const {
  const Manoeuvre& manoeuvre = arc_->manoeuvre();
  auto kick = manoeuvre.kicks.begin();
  auto corner = corners_.begin();
  plan.moves.clear();
  for (std::uint32_t step = 0; step < plan.airSteps;) {
    const std::uint32_t clock = arc_->clock(step);
    corner = std::find_if(corner, corners_.end(), [&](Corner next) { return next.step > clock; });
    const bool isSteering = corner != corners_.end();
    float run = manoeuvre.runAt(step);
    if (std::isnan(run)) {
      run = isSteering ? runBetween(corner[-1], *corner) : 0;
    }
    if (kick != manoeuvre.kicks.end() && kick->step == step) {
      plan.moves.push_back({step, run, (kick++)->lift});
    } else if (plan.moves.empty() || run != plan.moves.back().run) {
      plan.moves.push_back({step, run});
    }
    const std::uint32_t nextCorner = isSteering ? step + corner->step - clock : plan.airSteps;
    step = std::min(step < manoeuvre.runs.size() ? step + 1 : nextCorner,
                    kick == manoeuvre.kicks.end() ? plan.airSteps : kick->step);
  }
}

}  // namespace ledgenav
