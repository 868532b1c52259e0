// A graph's merged collision and its floors. `engines/outline.ts` and `engines/footing.ts` are the other end.
#include "ledgenav/collision.hpp"

#include "exchange.hpp"
#include "ledgenav/world.hpp"

namespace ledgenav::js {
namespace {

Address collision(const Graph& graph) {
  const Collision found = collisionOf(graph.terrain());
  Out out;
  for (const auto* lines : {&found.loops, &found.pieces, &found.oneWays}) {
    out << lines->size();
    for (const Polyline& line : *lines) {
      out << line.size();
      for (const Vec2 point : line) out << graph.frame().toWorld(point);
    }
  }
  return out.done();
}

/// In grid space. The result is a solid floor's y, or -1 - y for a one-way floor, or NaN for none.
double floorAt(const Graph& graph, const FloorProbe& probe) {
  const std::optional<Floor> floor = findFloor(graph.terrain(), probe);
  if (!floor) return std::numeric_limits<double>::quiet_NaN();
  return floor->isOneWay ? -(floor->y + 1) : floor->y;
}

}  // namespace

EMSCRIPTEN_BINDINGS(collision) {
  bind("collision", [](Graph& graph) { return collision(graph); });
  bind("findFloor",
       [](Graph& graph, double x, double y, double halfWidth, double above, double slopeAbove, double below,
          double dropLevel) { return floorAt(graph, {{x, y}, halfWidth, above, slopeAbove, below, dropLevel}); });
}

}  // namespace ledgenav::js
