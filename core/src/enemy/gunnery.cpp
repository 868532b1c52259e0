#include "enemy/gunnery.hpp"

namespace ledgenav {
namespace {

// As shares of the target's height: the centre, then what shows over cover, then what shows under it.
constexpr std::array kAimLevels{0.5, 0.85, 0.2};
constexpr double kMuzzleLevel = 2.0 / 3;

ProjectileSettings projectileOf(const ShooterSettings& settings, Vec2 cellSize) {
  const double gravity = settings.trajectory == Trajectory::Arc ? settings.projectileGravity.value : 0;
  return {.radius = cells(std::min(settings.projectileRadius.value / cellSize.x, 16.0)),
          .gravity = cells(std::min(gravity / cellSize.y, 10000.0)),
          .lifetime = settings.projectileLifetime,
          .passThroughOneWay = settings.projectilePassesOneWay};
}

}  // namespace

Gunnery::Gunnery(const EnemyMachine& shooter)
    : shooter_(shooter),
      settings_(shooter.tuning<ShooterSettings>()),
      projectile_(projectileOf(settings_, shooter.graph().frame().cellSize())),
      model_(projectile_, shooter.graph(), shooter.physics()),
      mark_(shooter.track().isHopping ? shooter.targetFooting() : shooter.target().position) {}

// A muzzle that would be in or behind a wall is drawn back to the body.
Vec2 Gunnery::muzzleAt(Vec2 feet) const {
  const Vec2 size = shooter_.agent().size();
  const double forward = std::isnan(settings_.muzzleForward.value) ? size.x / 2 : settings_.muzzleForward.value;
  const double height = std::isnan(settings_.muzzleHeight.value) ? size.y * kMuzzleLevel : settings_.muzzleHeight.value;
  const Vec2 chest = shooter_.above(feet, size.y / 2);
  const Vec2 muzzle = shooter_.above({feet.x + (mark_.x < feet.x ? -forward : forward), feet.y}, height);
  return model_.meetTerrain(chest, muzzle) ? chest : muzzle;
}

bool Gunnery::arrives(FlightState flight, std::uint32_t steps, Vec2 lead) const {
  const double timeStep = model_.gravity().timeStep;
  const Vec2 feet = mark_ + (lead * (steps * timeStep));
  // A straight shot is one sweep.
  const bool isStraight = settings_.trajectory == Trajectory::Straight;
  for (std::uint32_t left = isStraight ? 1 : steps; left > 0; --left) {
    const Vec2 from = flight.position;
    flight = isStraight ? FlightState{from + (flight.velocity * (steps * timeStep)), {}}
                        : stepFlight(model_.gravity(), flight);
    if (const auto wall = model_.meetTerrain(from, flight.position)) {
      return model_.meetBox(from, flight.position, feet, shooter_.target().size).value_or(1) < *wall;
    }
  }
  return true;
}

std::optional<FlightState> Gunnery::aim(Vec2 feet, Vec2 lead) const {
  const Vec2 muzzle = muzzleAt(feet);
  const double timeStep = model_.gravity().timeStep;
  for (const double level : kAimLevels) {
    const ShotQuery query{shooter_.above(mark_, shooter_.target().size.y * level) - muzzle,
                          settings_.projectileSpeed.value, lead,
                          static_cast<std::uint32_t>(settings_.projectileLifetime / timeStep)};
    const auto shot = settings_.trajectory == Trajectory::Straight
                          ? leadStraight(query, timeStep)
                          : solveArc(model_.gravity(), query, settings_.highArc ? ArcHeight::High : ArcHeight::Low);
    if (shot && arrives({muzzle, shot->velocity}, shot->steps, lead)) {
      return FlightState{muzzle, shot->velocity};
    }
  }
  return std::nullopt;
}

std::optional<ProjectileLaunch> Gunnery::prepareLaunch() const {
  const Track& track = shooter_.track();
  const Vec2 feet = shooter_.agent().position();
  // On the ground, vertical speed is mostly what is left of a landing.
  const Vec2 lead{track.velocity.x, track.airSteps == 0 || track.isHopping ? 0 : track.velocity.y};
  auto flight = settings_.leadTarget ? aim(feet, lead) : std::nullopt;
  flight = flight ? flight : aim(feet, {});
  if (!flight) {
    return std::nullopt;
  }
  return ProjectileLaunch{flight->position,    flight->velocity,   projectile_, shooter_.agent().graph(),
                          shooter_.targetId(), shooter_.agentId(), {},          {shooter_.target().tag}};
}

}  // namespace ledgenav
