// Targets, platforms, custom links, and the saved state.
#include "actors.hpp"

#include "ledgenav/world.hpp"

namespace ledgenav::js {
namespace {

Target sentTarget() {
  In in;
  return {.position = in.point(), .size = in.point(), .velocity = {}, .tag = in.text(), .agent = {in.integer()}};
}

std::vector<Vec2> readStops(In& in) {
  std::vector<Vec2> stops(in.integer());
  for (Vec2& stop : stops) {
    stop = in.point();
  }
  return stops;
}

CustomLink sentCustomLink(GraphId graph, const CustomLinkSettings& settings) {
  In in;
  return {graph, in.point(), in.point(), in.text(), readSettings(in, settings)};
}

Address describePlatform(World& world, PlatformId id) {
  const PlatformState state = world.platform(id);
  const std::vector<Vec2> stops = world.platformStops(id);
  Out out;
  out << state.graph.bits << state.loops << stops.size();
  for (const Vec2 stop : stops) {
    out << stop;
  }
  writeInWorldUnits(out, PlatformSettings::fields(), &world.platformSettings(id), world.graph(state.graph));
  return out.done();
}

}  // namespace

void writeInWorldUnits(Out& out, FieldTable table, const void* settings, const Graph& graph) {
  const Vec2 cell = graph.frame().cellSize();
  for (const Field& field : table) {
    const Measure measure = readField(field, settings);
    out << measure.value * (!measure.inCells ? 1 : field.kind == FieldKind::Across ? cell.x : cell.y);
  }
}

EMSCRIPTEN_BINDINGS(actors) {
  bind("addTarget", [](World& world) { return world.addTarget(sentTarget()); });
  bind("setTarget", [](World& world, TargetId id) { world.setTarget(id, sentTarget()); });
  bind("moveTarget", [](World& world, TargetId id, double x, double y) { world.moveTarget(id, {x, y}); });
  bind("removeTarget", [](World& world, TargetId id) { world.removeTarget(id); });
  bind("listTargets", [](World& world) { return listHandles(world.targets()); });
  bind("describeTarget", [](World& world, TargetId id) {
    const Target& target = world.target(id);
    return (Out() << target.position << target.size << target.velocity << target.agent.bits << target.tag).done();
  });

  bindSettings<PlatformSettings>("platform");
  bind("addPlatform", [](World& world, GraphId graph) {
    In in;
    const std::vector<Vec2> stops = readStops(in);
    return world.addPlatform(stops, readSettings<PlatformSettings>(in), graph);
  });
  bind("setPlatform", [](World& world, PlatformId id) {
    In in;
    const std::vector<Vec2> stops = readStops(in);
    world.setPlatform(id, stops, readSettings(in, world.platformSettings(id)));
  });
  bind("movePlatform", [](World& world, PlatformId id, double x, double y) { world.movePlatform(id, {x, y}); });
  bind("removePlatform", [](World& world, PlatformId id) { world.removePlatform(id); });
  bind("listPlatforms", [](World& world) { return listHandles(world.platforms()); });
  bind("describePlatform", [](World& world, PlatformId id) { return describePlatform(world, id); });
  bind("platformState", [](World& world, PlatformId id) {
    const PlatformState state = world.platform(id);
    const Vec2 lag = state.velocity * (world.settings().physics.timeStep * (1 - world.stepFraction()));
    return (Out() << state.position << state.velocity << state.position - lag << state.width << state.dockedStop)
        .done();
  });
  bind("describeRide", [](World& world, std::uint32_t tag) {
    const RideInfo ride = world.describeRide(tag);
    return (Out() << ride.platform.bits << ride.fromStop << ride.toStop).done();
  });

  bindSettings<CustomLinkSettings>("customLink");
  bind("addCustomLink", [](World& world, GraphId graph) { return world.addCustomLink(sentCustomLink(graph, {})); });
  bind("setCustomLink", [](World& world, CustomLinkId id) {
    world.setCustomLink(id, sentCustomLink(world.customLink(id).graph, world.customLink(id).settings));
  });
  bind("removeCustomLink", [](World& world, CustomLinkId id) { world.removeCustomLink(id); });
  bind("listCustomLinks", [](World& world) { return listHandles(world.customLinks()); });
  bind("describeCustomLink", [](World& world, CustomLinkId id) {
    const CustomLink& link = world.customLink(id);
    Out out;
    out << link.graph.bits << link.from << link.to << link.animation;
    writeFields(out, CustomLinkSettings::fields(), &link.settings);
    return out.done();
  });

  bind("saveState",
       [](World& world) { return copyBytes(std::as_bytes(std::span<const std::uint8_t>(world.saveState()))); });
  bind("loadState", [](World& world) {
    world.loadState({reinterpret_cast<const std::uint8_t*>(sentBytes().data()), sentBytes().size()});
  });
  bind("stateHash", [](World& world) {
    const std::uint64_t hash = world.stateHash();
    return (Out() << static_cast<std::uint32_t>(hash >> 32U) << static_cast<std::uint32_t>(hash)).done();
  });
}

}  // namespace ledgenav::js
