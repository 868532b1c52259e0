#include "ledgenav/projectiles.hpp"

#include "actors.hpp"
#include "ledgenav/ballistics.hpp"
#include "ledgenav/world.hpp"

namespace ledgenav::js {
namespace {

ProjectileLaunch sentLaunch() {
  In in;
  ProjectileLaunch launch{in.point(),
                          in.point(),
                          readSettings<ProjectileSettings>(in),
                          {in.integer()},
                          {in.integer()},
                          {in.integer()},
                          in.handles<TargetId>(),
                          {}};
  launch.hitTags.resize(in.integer());
  for (std::string& tag : launch.hitTags) {
    tag = in.text();
  }
  return launch;
}

/// Zero once it has ended.
Address describeProjectile(World& world, ProjectileId id) {
  const Projectile* projectile = world.projectiles().find(id);
  if (projectile == nullptr) {
    return 0;
  }
  const Vec2 lag = (projectile->position - projectile->previousPosition) * (1 - world.stepFraction());
  Out out;
  out << projectile->position << projectile->position - lag << projectile->velocity << projectile->heading
      << projectile->target.bits << projectile->owner.bits;
  writeInWorldUnits(out, ProjectileSettings::fields(), &projectile->settings, world.graph(projectile->graph));
  return out.done();
}

/// The numbers are those of `#solve` in `ballistics.ts`. Zero if there is no such shot.
Address solveShot(const WorldSettings& world) {
  enum Method : std::uint8_t { LowArc, HighArc, Straight, InSteps };
  In in;
  const std::uint32_t method = in.integer();
  const Gravity gravity{in.number() * (world.yAxis == YAxis::Up ? -1 : 1), kInfinity, world.physics.timeStep,
                        world.physics.integrator, in.number()};
  const ShotQuery query{in.point(), in.number(), in.point(), in.integer()};
  const std::optional<Shot> shot =
      method == InSteps    ? Shot{velocityForSteps(gravity, query.delta, query.maxSteps), query.maxSteps}
      : method == Straight ? leadStraight(query, gravity.timeStep)
                           : solveArc(gravity, query, method == HighArc ? ArcHeight::High : ArcHeight::Low);
  return shot ? (Out() << shot->velocity << shot->steps).done() : 0;
}

}  // namespace

EMSCRIPTEN_BINDINGS(projectiles) {
  bindSettings<ProjectileSettings>("projectile");
  bind("launch", [](World& world) { return world.projectiles().launch(sentLaunch()); });
  bind("removeProjectile", [](World& world, ProjectileId id) {
    if (world.projectiles().find(id) != nullptr) {
      world.projectiles().remove(id);
    }
  });
  bind("listProjectiles", [](World& world) { return listHandles(world.projectiles().ids()); });
  bind("describeProjectile", [](World& world, ProjectileId id) { return describeProjectile(world, id); });
  bind("solveShot", [](World& world) { return solveShot(world.settings()); });
}

}  // namespace ledgenav::js
