// Doors and danger zones.
#include "exchange.hpp"
#include "ledgenav/world.hpp"

namespace ledgenav::js {
namespace {

Zone sentZone() {
  In in;
  return {in.point(), in.point(), in.number()};
}

}  // namespace

EMSCRIPTEN_BINDINGS(zones) {
  bind("addZone", [](Graph& graph) { return graph.addZone(sentZone()); });
  bind("setZone", [](Graph& graph, ZoneId zone) { graph.setZone(zone, sentZone()); });
  bind("removeZone", [](Graph& graph, ZoneId zone) { graph.removeZone(zone); });
}

}  // namespace ledgenav::js
