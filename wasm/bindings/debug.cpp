// Debug geometry. `wasm/debug/geometry.ts` is the other end.
#include "ledgenav/debug.hpp"

#include "exchange.hpp"

namespace ledgenav::js {
namespace {

DebugDrawing readView(In& in) { return DebugDrawing({.min = in.point(), .max = in.point()}); }

DebugLinkOptions readLinkOptions(In& in) {
  return {.types = static_cast<std::uint8_t>(in.integer()), .trajectories = in.flag(), .sweptBodies = in.flag()};
}

/// For each role, the address and size in bytes of its numbers.
Address lendDrawing(DebugDrawing drawing) {
  static DebugDrawing lent;
  lent = std::move(drawing);
  Out out;
  for (std::size_t role = 0; role < kDebugRoleCount; ++role) {
    const std::span<const double> coords = lent.coords(static_cast<DebugRole>(role));
    out << addressOf(coords.data()) << coords.size_bytes();
  }
  return out.done();
}

Address debugStyles() {
  Out out;
  for (std::size_t role = 0; role < kDebugRoleCount; ++role) {
    const DebugStyle style = styleOf(static_cast<DebugRole>(role));
    out << static_cast<int>(style.shape) << style.color << style.opacityPercent;
  }
  return out.done();
}

Address debugGraph(Graph& graph, ProfileId profile) {
  In in;
  DebugDrawing drawing = readView(in);
  const DebugLinkOptions options = readLinkOptions(in);
  if (in.flag()) {
    drawNodes(graph, profile, drawing);
  }
  if (in.flag()) {
    drawLinks(graph, profile, options, drawing);
  }
  if (const std::optional<double> node = in.optional()) {
    drawLinksOf(graph, profile, static_cast<NodeIndex>(*node), options, drawing);
  }
  return lendDrawing(std::move(drawing));
}

Address debugNodeCells(Graph& graph, std::uint32_t role, std::uint32_t count) {
  In in;
  DebugDrawing drawing = readView(in);
  std::vector<NodeIndex> nodes(count);
  for (NodeIndex& node : nodes) {
    node = in.integer();
  }
  drawNodeCells(graph, nodes, static_cast<DebugRole>(role), drawing);
  return lendDrawing(std::move(drawing));
}

}  // namespace

EMSCRIPTEN_BINDINGS(debug) {
  bind("debugStyles", [] { return debugStyles(); });
  bind("debugGraph", [](Graph& graph, ProfileId profile) { return debugGraph(graph, profile); });
  bind("debugNodeCells",
       [](Graph& graph, std::uint32_t role, std::uint32_t count) { return debugNodeCells(graph, role, count); });
  bind("debugActors", [](World& world) {
    In in;
    DebugDrawing drawing = readView(in);
    drawActors(world, {.links = readLinkOptions(in), .bodies = in.flag(), .paths = in.flag(), .senses = in.flag()},
               drawing);
    return lendDrawing(std::move(drawing));
  });
  bind("debugFreeSpace", [](World& world, GraphId graph, FlyingProfileId profile) {
    In in;
    DebugDrawing drawing = readView(in);
    drawFreeSpace(world, graph, profile, drawing);
    return lendDrawing(std::move(drawing));
  });
  bind("debugPath", [](Graph& graph, ProfileId profile, std::uint32_t headerBytes) {
    In in;
    DebugDrawing drawing = readView(in);
    Path path;
    path.assignBytes(sentBytes().subspan(headerBytes));
    drawPath(graph, profile, path, 0, readLinkOptions(in), drawing);
    return lendDrawing(std::move(drawing));
  });
}

}  // namespace ledgenav::js
