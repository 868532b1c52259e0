#include "scene.hpp"

#include <cmath>
#include <stdexcept>

#include "ledgenav/debug.hpp"
#include "ledgenav/enemies.hpp"
#include "ledgenav/projectiles.hpp"
#include "support/drawn_terrain.hpp"

namespace ledgenav::fuzz {
namespace {

MovementProfile bodyOf(int body) {
  MovementProfile profile;
  if (body == 1) {
    profile.acceleration = cells(40);
    profile.coyoteTime = 0.1;
  } else if (body == 2) {
    profile.airJumps = 1;
    profile.wallJump = profile.dash = true;
  } else if (body == 3) {
    profile.height = cells(0.8);
    profile.stepHeight = cells(1);
    profile.areaCosts = {{"mud", 3}};
  }
  return profile;
}

void readGroundAgent(GroundAgent& agent) {
  Path path;
  (void)agent.path(path);
  (void)agent.currentLink();
  (void)agent.movementState();
  (void)agent.movementRequest();
}

}  // namespace

void addLevel(World& world, int body) {
  world.addGraph(test::drawTerrain({
      "....................",
      "....................",
      ".##.............-...",
      "......==..H##.......",
      "..........H.......o.",
      "..==......H.........",
      "....m.ab#.H...._....",
      "#########.###^##.###",
  }));
  world.addProfile(bodyOf(body));
  world.flyers().addProfile({});
}

void addActors(World& world) {
  const ProfileId profile = world.profiles()[0];
  const FlyingProfileId wings = world.flyers().profiles()[0];
  // Finding a platform's docks for a body with momentum or moves would take most of a run.
  if (const MovementProfile& body = world.profile(profile); body.airJumps == 0 && body.coyoteTime == 0) {
    world.addPlatform(std::array{Vec2{4.5, 2}, Vec2{15.5, 2}});
  }
  world.addCustomLink({.graph = {}, .from = kGoal, .to = {1.5, 2}, .animation = {}, .settings = {}});
  world.agent(world.addAgent(profile, kStart, {.avoidance = true})).setDestination(kGoal);
  world.agent(world.addAgent(profile, kGoal)).setDestination({1.5, 2});
  world.agent(world.addAgent(profile, {10.5, 6})).setDestination({12.5, 3});
  world.agent(world.flyers().add(wings, kStart)).setDestination(kGoal);
  world.addTarget({.position = {5.5, 7}, .size = {0.8, 1.8}, .velocity = {}, .agent = {}});
  world.enemies().add(world.addAgent(profile, kStart), ChaserSettings{});
  world.enemies().add(world.addAgent(profile, kStart), AmbusherSettings{});
  world.enemies().add(world.addAgent(profile, kStart), ShooterSettings{});
  world.enemies().add(world.flyers().add(wings, kStart), FlyerSettings{});
  ProjectileLaunch launch;
  launch.position = {1, 0.5};
  launch.velocity = {1, 0};
  world.projectiles().launch(launch);
}

void checkWorld(World& world) {
  for (const AgentId id : world.agents()) {
    const WorldAgent& agent = world.agent(id);
    const Vec2 sum = agent.position() + agent.velocity() + agent.drawPosition(0.5) + agent.command().velocity;
    require(std::isfinite(sum.x) && std::isfinite(sum.y), "an agent's position and velocity are finite");
    if (world.isGroundAgent(id)) {
      readGroundAgent(world.groundAgent(id));
    }
  }
  for (const EnemyId id : world.enemies().ids()) {
    (void)world.enemies().get(id).telegraph();
    (void)world.enemies().get(id).sightLine();
  }
  DebugDrawing drawing;
  drawActors(world, {}, drawing);
  world.loadState(world.saveState());
}

void require(bool condition, const char* promise) {
  if (!condition) {
    throw std::logic_error(std::string("it does not hold that ") + promise);
  }
}

}  // namespace ledgenav::fuzz
