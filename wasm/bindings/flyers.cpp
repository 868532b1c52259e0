#include "ledgenav/flyers.hpp"

#include "actors.hpp"
#include "ledgenav/world.hpp"

namespace ledgenav::js {
namespace {

FlyingProfile sentFlyingProfile() {
  In in;
  return readSettings<FlyingProfile>(in);
}

Address describeFlyingProfile(const FlyingProfile& profile) {
  Out out;
  writeFields(out, FlyingProfile::fields(), &profile);
  for (const Field& field : FlyingProfile::fields()) {
    out << readField(field, &profile).inCells;
  }
  return out.done();
}

void writePoints(Out& out, std::span<const Vec2> points) {
  out << points.size();
  for (const Vec2 point : points) {
    out << point;
  }
}

Address findFlight(const FreeSpace& space, Vec2 from, Vec2 to, bool allowPartial) {
  static FlightPath path;
  space.findPath(from, to, path, allowPartial);
  Out out;
  out << static_cast<int>(path.status) << path.length << space.lastExpandedCount();
  return (out << addressOf(path.points.data()) << path.points.size()).done();
}

Address describeFlyer(const FlyingAgent& agent) {
  const std::optional<Vec2> destination = agent.destination();
  Out out;
  out << agent.profile().bits << agent.center() << agent.isDashing() << agent.waypointIndex() << destination.has_value()
      << destination.value_or(Vec2{});
  writePoints(out, agent.waypoints());
  return out.done();
}

}  // namespace

EMSCRIPTEN_BINDINGS(flyers) {
  using Id = FlyingProfileId;
  bindSettings<FlyingProfile>("flyingProfile");
  bind("addFlyingProfile", [](World& world) { return world.flyers().addProfile(sentFlyingProfile()); });
  bind("setFlyingProfile", [](World& world, Id id) { world.flyers().setProfile(id, sentFlyingProfile()); });
  bind("removeFlyingProfile", [](World& world, Id id) { world.flyers().removeProfile(id); });
  bind("listFlyingProfiles", [](World& world) { return listHandles(world.flyers().profiles()); });
  bind("describeFlyingProfile", [](World& world, Id id) { return describeFlyingProfile(world.flyers().profile(id)); });

  bind("hasClearFlight", [](World& world, GraphId graph, Id id, double x, double y, double toX, double toY) {
    return world.flyers().freeSpace(graph, id).hasClearLine({x, y}, {toX, toY});
  });
  bind("canFlyTo", [](World& world, GraphId graph, Id id, double x, double y, double toX, double toY) {
    return world.flyers().freeSpace(graph, id).canReach({x, y}, {toX, toY});
  });
  bind("findFlight",
       [](World& world, GraphId graph, Id id, double x, double y, double toX, double toY, bool allowPartial) {
         return findFlight(world.flyers().freeSpace(graph, id), {x, y}, {toX, toY}, allowPartial);
       });
  bind("freeBoxes", [](World& world, GraphId graph, Id id, double x, double y, double toX, double toY) {
    const std::vector<Box> boxes = world.flyers().freeSpace(graph, id).boxes({{x, y}, {toX, toY}});
    Out out;
    for (const Box& box : boxes) {
      out << box.min << box.max - box.min;
    }
    return out.done();
  });

  bind("addFlyer",
       [](World& world, Id id, GraphId graph, double x, double y) { return world.flyers().add(id, {x, y}, graph); });
  bind("describeFlyer", [](World& world, AgentId id) { return describeFlyer(world.flyers().get(id)); });
  bind("setFlyerProfile", [](World& world, AgentId id, Id profile) { world.flyers().get(id).setProfile(profile); });
  bind("dash",
       [](World& world, AgentId id, double x, double y, double speed) { return world.agent(id).dash({x, y}, speed); });
}

}  // namespace ledgenav::js
