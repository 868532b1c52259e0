// Agents, enemies, targets, platforms and projectiles.
#include <algorithm>

#include "agent/stage.hpp"
#include "ledgenav/debug.hpp"
#include "ledgenav/enemies.hpp"
#include "ledgenav/ground_agent.hpp"
#include "ledgenav/projectiles.hpp"
#include "world/world_state.hpp"

namespace ledgenav {
namespace {

/// In cells.
constexpr double kMarkRadius = 0.3;
constexpr double kPlatformDepth = 0.3;

double markRadius(const Graph& graph) { return kMarkRadius * graph.frame().scale.x; }

void drawBody(const World& world, DebugRole role, Vec2 feet, Vec2 size, DebugDrawing& out) {
  const double up = world.settings().yAxis == YAxis::Up ? 1 : -1;
  out.box(role, feet - Vec2{size.x / 2, 0}, feet + Vec2{size.x / 2, size.y * up});
}

void drawRoute(World& world, AgentId id, const DebugLinkOptions& options, Path& scratch, DebugDrawing& out) {
  const Graph& graph = world.graph(world.agent(id).graph());
  std::optional<Vec2> destination;
  if (auto* walker = world.isGroundAgent(id) ? &world.groundAgent(id) : nullptr) {
    destination = walker->destination();
    if (const std::optional<std::size_t> link = walker->path(scratch)) {
      drawPath(graph, walker->profile(), scratch, *link, options, out);
    }
  } else if (world.state().stage->actor(id).kind() == Actor::Kind::Flying) {
    const FlyingAgent* flyer = &world.flyers().get(id);
    destination = flyer->destination();
    const std::vector<Vec2> waypoints = flyer->waypoints();
    Vec2 pen = flyer->position();
    for (std::size_t i = flyer->waypointIndex(); i < waypoints.size(); pen = waypoints[i++]) {
      out.line(DebugRole::Path, pen, waypoints[i]);
    }
  }
  if (destination) {
    out.circle(DebugRole::Destination, *destination, markRadius(graph));
  }
}

void drawSenses(World& world, const Enemy& enemy, DebugDrawing& out) {
  const double radius = markRadius(world.graph(world.agent(enemy.agentId()).graph()));
  for (const Vec2 point : enemy.patrolPoints()) {
    out.circle(DebugRole::Patrol, point, radius);
  }
  if (const std::optional<SightLine> sight = enemy.sightLine()) {
    out.line(sight->isClear ? DebugRole::SightClear : DebugRole::SightBlocked, sight->from, sight->to);
  }
  if (const std::optional<Vec2> spot = enemy.spot()) {
    out.circle(DebugRole::Spot, *spot, radius);
  }
}

void drawMachinery(World& world, DebugDrawing& out) {
  for (const PlatformId id : world.platforms()) {
    const PlatformState platform = world.platform(id);
    const std::vector<Vec2> stops = world.platformStops(id);
    for (std::size_t i = 1; i < stops.size() + (platform.loops ? 1 : 0); ++i) {
      out.line(DebugRole::PlatformRoute, stops[i - 1], stops[i % stops.size()]);
    }
    const double depth = kPlatformDepth * world.graph(platform.graph).frame().scale.y;
    out.box(DebugRole::Platform, platform.position - Vec2{platform.width / 2, 0},
            platform.position + Vec2{platform.width / 2, depth});
  }
  for (const CustomLinkId id : world.customLinks()) {
    const CustomLink& link = world.customLink(id);
    out.line(link.settings.isEnabled ? DebugRole::Custom : DebugRole::SightBlocked, link.from, link.to);
  }
  for (const ProjectileId id : world.projectiles().ids()) {
    const Projectile& projectile = world.projectiles().get(id);
    const Measure radius = projectile.settings.radius;
    const double unit = radius.inCells ? world.graph(projectile.graph).frame().scale.x : 1;
    out.circle(DebugRole::Projectile, projectile.position, radius.value * unit);
  }
}

void drawBodies(World& world, DebugDrawing& out) {
  std::vector<std::uint32_t> hostile;
  for (const EnemyId id : world.enemies().ids()) {
    hostile.push_back(world.enemies().get(id).agentId().bits);
  }
  std::ranges::sort(hostile);
  for (const AgentId id : world.agents()) {
    const WorldAgent& agent = world.agent(id);
    const DebugRole role = std::ranges::binary_search(hostile, id.bits) ? DebugRole::Enemy : DebugRole::Agent;
    drawBody(world, role, agent.position(), agent.size(), out);
  }
  for (const TargetId id : world.targets()) {
    drawBody(world, DebugRole::Target, world.target(id).position, world.target(id).size, out);
  }
}

}  // namespace

void drawActors(World& world, const DebugActorOptions& options, DebugDrawing& out) {
  drawMachinery(world, out);
  if (options.bodies) {
    drawBodies(world, out);
  }
  Path scratch;
  for (const AgentId id : options.paths ? world.agents() : std::span<const AgentId>()) {
    drawRoute(world, id, options.links, scratch, out);
  }
  for (const EnemyId id : options.senses ? world.enemies().ids() : std::span<const EnemyId>()) {
    drawSenses(world, world.enemies().get(id), out);
  }
}

void drawFreeSpace(World& world, GraphId graph, FlyingProfileId profile, DebugDrawing& out) {
  // The sky is open, so the view is cut down to the level.
  const Graph& level = world.graph(graph);
  const Vec2 a = level.frame().toWorld({0, 0});
  const Vec2 b = level.frame().toWorld({1.0 * level.terrain().width(), 1.0 * level.terrain().height()});
  const Vec2 min{std::max(out.view().min.x, a.x), std::max(out.view().min.y, std::min(a.y, b.y))};
  const Vec2 max{std::min(out.view().max.x, b.x), std::min(out.view().max.y, std::max(a.y, b.y))};
  if (min.x > max.x || min.y > max.y) {
    return;
  }
  for (const Box& box : world.flyers().freeSpace(graph, profile).boxes({min, max})) {
    out.box(DebugRole::FreeSpace, box.min, box.max);
  }
}

}  // namespace ledgenav
