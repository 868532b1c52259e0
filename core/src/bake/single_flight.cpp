#include "bake/single_flight.hpp"

#include "bake/momentum.hpp"
#include "bake/steering.hpp"

namespace ledgenav {
namespace {

// Keeps the widest way down to one floor.
class OneFloor final : public LandingFinder {
 public:
  OneFloor(const Terrain& terrain, const Mover& mover, Span xs, double y)
      : terrain_(terrain), mover_(mover), xs_(xs), y_(y) {
    const bool isBySlope = !isFree(terrain, mover.bandAt(y), mover.boxAt(xs.middle()).grown(mover.margin.x));
    approachY_ = y - (isBySlope ? slopeApproachOf(mover) : 0);
  }

  void findLandings(const Descent& descent, std::span<const Strand> strands) override {
    if (!descent.meets(approachY_) || y_ - (descent.baseRow + descent.arc->apexY()) > mover_.maxFallDistance + kSkin) {
      return;
    }
    Arc& arc = *descent.arc;
    const std::uint32_t landing = arc.stepDownTo(y_ - descent.baseRow, descent.step);
    const double slide = arc.drift(landing) - descent.drift;
    for (const Strand& strand : arc.manoeuvre().kicks.back().step < descent.step ? strands : strands.first(0)) {
      Span xs = strand.reach.moved(descent.drift) & xs_.moved(-slide);
      xs = xs.isEmpty() ? xs : clearToLand(terrain_, mover_, descent, xs, {xs.middle(), y_});
      if (!xs.isEmpty() && (!found_ || xs.length() > found_->xs.length())) {
        found_ = {strand.gate, descent.step, xs.moved(-descent.drift), y_ - descent.baseRow};
      }
    }
  }

  [[nodiscard]] const std::optional<Touchdown>& found() const { return found_; }

 private:
  const Terrain& terrain_;
  const Mover& mover_;
  Span xs_;
  double y_;
  double approachY_;
  std::optional<Touchdown> found_;
};

bool isNearLevel(const Terrain& terrain, Vec2 point) {
  constexpr double kHighestFlight = 128;
  return point.x >= 0 && point.x <= terrain.width() && point.y >= -kHighestFlight && point.y <= terrain.height() + 1;
}

}  // namespace

std::optional<FlightPlan> planJump(const Terrain& terrain, ArcCache& cache, Vec2 takeoff, Span landingXs,
                                   double landingY) {
  const Mover& mover = cache.mover();
  if (!isNearLevel(terrain, takeoff) || !isNearLevel(terrain, {landingXs.middle(), landingY})) {
    return std::nullopt;
  }
  const auto steps = mover.gravity.landingStep(mover.jumpSpeed, landingY - takeoff.y);
  const bool hasMoves = mover.profile.airJumps > 0 || mover.dashSteps > 0;
  if (!hasMoves && (!steps || std::abs(landingXs.clamp(takeoff.x) - takeoff.x) > *steps * mover.stride())) {
    return std::nullopt;
  }
  const int baseRow = floorToInt(takeoff.y);
  ArcSet& arcs = cache.from(takeoff.y);
  Sweep sweep(terrain, nullptr, mover);
  Steering steering(mover);
  FlightPlan plan;
  for (const std::span<Arc> list : {std::span(arcs.jumps), std::span(arcs.leaps)}) {
    for (Arc& arc : list) {
      const float launchRun = arc.manoeuvre().runAt(0);
      if (baseRow + arc.apexY() >= landingY || (!std::isnan(launchRun) && runUpFor(mover, launchRun) != 0) ||
          needsFineSteering(mover, arc.manoeuvre()) || arc.manoeuvre().marginShare < 1) {
        continue;
      }
      OneFloor floor(terrain, mover, landingXs, landingY);
      if (const auto start = liftOff(terrain, mover, arc, takeoff)) {
        sweep.run(*start, landingY, floor);
      }
      if (const auto& touchdown = floor.found()) {
        steering.load(sweep, arc, *touchdown);
        if (steering.plan(takeoff, landingXs.middle(), plan)) {
          return plan;
        }
      }
    }
  }
  return std::nullopt;
}

std::optional<FlightPlan> planJumpBetween(const Terrain& terrain, const Mover& mover, const Stand& from,
                                          const Stand& to) {
  const Vec2 start = from.position();
  const Vec2 goal = to.position();
  ArcCache cache(mover);
  if (auto plan = planJump(terrain, cache, start, Span::point(goal.x), goal.y)) {
    return plan;
  }
  const double direction = goal.x < start.x ? -1 : 1;
  for (const double x :
       {start.x, from.range().clamp(direction * kInfinity), from.range().clamp(-direction * kInfinity)}) {
    if (auto plan = planJump(terrain, cache, {x, start.y}, to.range(), goal.y)) {
      return plan;
    }
  }
  return std::nullopt;
}

std::optional<FlightPlan> solveArc(const Mover& mover, Vec2 takeoff, Vec2 landing) {
  constexpr int kLifts = 64;
  const Vec2 delta = landing - takeoff;
  for (int i = mover.profile.variableJump ? 1 : kLifts; i <= kLifts && mover.jumpSpeed > 0; ++i) {
    const float lift = static_cast<float>(i) / kLifts;
    const double speed = lift * mover.jumpSpeed;
    const double apex = mover.gravity.apexHeight(speed);
    const auto steps = mover.gravity.landingStep(speed, delta.y);
    if (steps && apex + delta.y > mover.margin.y && apex + delta.y <= mover.maxFallDistance &&
        std::abs(delta.x) <= *steps * mover.stride()) {
      return FlightPlan{takeoff, landing, *steps, {{0, static_cast<float>(delta.x / (*steps * mover.stride())), lift}}};
    }
  }
  return std::nullopt;
}

std::vector<Vec2> traceFlight(const Mover& mover, const Link& link) {
  std::vector<Vec2> points{link.takeoff};
  Gravity::State vertical{link.takeoff.y, 0};
  double vx = 0;
  auto move = link.moves.begin();
  for (std::uint32_t step = 0; step + 1 < link.airSteps; ++step) {
    for (; move != link.moves.end() && move->step <= step; ++move) {
      vx = move->vx;
      vertical.vy = move->vy.value_or(vertical.vy);
    }
    vertical = step < link.runUpSteps ? vertical : mover.gravity.step(vertical);
    points.push_back({points.back().x + (vx * mover.gravity.timeStep), vertical.y});
  }
  points.push_back(link.landing);
  return points;
}

bool isFlightClear(const Terrain& terrain, const Mover& mover, const Link& link) {
  constexpr double kLeeway = 0.001;
  const std::vector<Vec2> points = traceFlight(mover, link);
  // A fall slides off its edge in the first step, and so starts from beside it.
  for (std::size_t i = 1; i < points.size(); ++i) {
    const Vec2 to = points[i];
    const bool slidesOff = i == link.runUpSteps + 1 && link.type != LinkType::DropThrough && to.y > points[0].y;
    const Vec2 from = slidesOff ? Vec2{to.x, points[0].y} : points[i - 1];
    if (!isNearLevel(terrain, from) || !isNearLevel(terrain, to)) {
      return false;
    }
    Band band{std::min(from.y, to.y) - mover.height, std::max(from.y, to.y), mover.profile.avoidHazards};
    if (to.y > from.y) {
      band.oneWayTop = link.type == LinkType::DropThrough ? std::max(from.y, link.takeoff.y + kLeeway) : from.y;
      band.oneWayBottom = to.y - kLeeway;
    }
    if (!isFree(terrain, band, mover.boxAt(from.x) | mover.boxAt(to.x))) {
      return false;
    }
  }
  return true;
}

}  // namespace ledgenav
