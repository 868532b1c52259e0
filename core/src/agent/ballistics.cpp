#include "ledgenav/ballistics.hpp"

#include "motion/sweep.hpp"

namespace ledgenav {
namespace {

// A flight is linear in its launch velocity: after any number of steps it has moved by velocity * coast + (0, drop).
class FlightTerms {
 public:
  explicit FlightTerms(const Gravity& gravity) : gravity_(gravity) {}

  void step() { unit_ = stepFlight(gravity_, unit_); }
  [[nodiscard]] Vec2 velocityTo(Vec2 delta) const {
    return {delta.x / unit_.position.x, (delta.y - unit_.position.y) / unit_.position.x};
  }

 private:
  Gravity gravity_;
  FlightState unit_{{0, 0}, {1, 0}};
};

void validate(const ShotQuery& query) {
  requireFinite(query.delta, "the distance to the target");
  requireFinite(query.targetVelocity, "targetVelocity");
  if (!(query.speed > 0 && query.speed < kInfinity)) {
    fail(ErrorCode::InvalidArgument, "speed must be a finite number above zero, got %g", query.speed);
  }
}

}  // namespace

FlightState stepFlight(const Gravity& gravity, FlightState state) {
  Gravity model = gravity;
  model.maxFallSpeed = kInfinity;
  const Gravity::State y = model.step({state.position.y, state.velocity.y});
  model.acceleration = 0;
  const Gravity::State x = model.step({state.position.x, state.velocity.x});
  return {{x.y, y.y}, {x.vy, y.vy}};
}

Vec2 velocityForSteps(const Gravity& gravity, Vec2 delta, std::uint32_t steps) {
  requireFinite(delta, "the distance to the target");
  if (steps < 1 || steps > kMaxAirSteps) {
    fail(ErrorCode::InvalidArgument, "steps must be from 1 to %u, got %u", kMaxAirSteps, steps);
  }
  FlightTerms terms(gravity);
  for (std::uint32_t i = 0; i < steps; ++i) {
    terms.step();
  }
  return terms.velocityTo(delta);
}

std::optional<Shot> solveArc(const Gravity& gravity, const ShotQuery& query, ArcHeight arc) {
  validate(query);
  // Gravity alone has by then carried the shot further than the launch and the target's motion can make up.
  const double reach = query.speed + lengthOf(query.targetVelocity);
  const double pull = std::abs(gravity.acceleration);
  const double longest =
      pull > 0 ? (2 * reach / pull) + std::sqrt(2 * lengthOf(query.delta) / pull) + gravity.timeStep : kInfinity;
  const std::uint32_t lastStep = std::min(query.maxSteps, kMaxAirSteps);
  std::optional<Shot> shot;
  FlightTerms terms(gravity);
  for (std::uint32_t n = 1; n <= lastStep && (gravity.airDrag > 0 || n * gravity.timeStep <= longest); ++n) {
    terms.step();
    const Vec2 velocity = terms.velocityTo(query.delta + (query.targetVelocity * (n * gravity.timeStep)));
    if (dot(velocity, velocity) <= query.speed * query.speed) {
      shot = Shot{velocity, n};
      if (arc == ArcHeight::Low || pull == 0) {
        break;
      }
    }
  }
  return shot;
}

std::optional<Shot> leadStraight(const ShotQuery& query, double timeStep) {
  validate(query);
  const double distanceSquared = dot(query.delta, query.delta);
  if (distanceSquared == 0) {
    return Shot{{query.speed, 0}, 1};
  }
  // |delta + targetVelocity * t| = speed * t, solved for 1 / t, which stays sound when the two speeds are equal.
  const double receding = dot(query.delta, query.targetVelocity);
  const double advantage = (query.speed * query.speed) - dot(query.targetVelocity, query.targetVelocity);
  const double rate = (std::sqrt((receding * receding) + (advantage * distanceSquared)) - receding) / distanceSquared;
  const double steps = std::ceil(1 / (rate * timeStep));
  if (!(rate > 0 && steps <= query.maxSteps)) {
    return std::nullopt;
  }
  return Shot{(query.delta * rate) + query.targetVelocity, static_cast<std::uint32_t>(steps)};
}

}  // namespace ledgenav
