// Queries, and the unpacking of the paths that they return.
#include "ledgenav/world.hpp"
#include "links.hpp"

namespace ledgenav::js {
namespace {

/// Every answer passes through this one, so that a query allocates nothing.
Path& scratchPath() {
  static Path path;
  return path;
}

Path& sentPath() {
  scratchPath().assignBytes(sentBytes());
  return scratchPath();
}

Address pathPoints(const Path& path) {
  Out out;
  for (std::size_t i = 0; i < path.nodeCount(); ++i) {
    out << path.point(i);
  }
  return out.done();
}

Address pathLinks(const Path& path) {
  Out out;
  for (std::size_t i = 0; i < path.linkCount(); ++i) {
    out << path.link(i);
  }
  return out.done();
}

Out& operator<<(Out& out, const std::vector<NodeCost>& costs) {
  out << costs.size();
  for (const NodeCost& entry : costs) {
    out << entry.node << entry.cost;
  }
  return out;
}

Out& operator<<(Out& out, const std::vector<NodeIndex>& nodes) {
  out << nodes.size();
  for (const NodeIndex node : nodes) {
    out << node;
  }
  return out;
}

Address nodesWithinCost(Graph& graph, ProfileId profile, Vec2 from, double maxCost) {
  std::vector<NodeCost> costs;
  graph.nodesWithinCost(profile, from, maxCost, costs);
  Out out;
  return (out << costs).done();
}

Address analyseReach(Graph& graph, ProfileId profile, Vec2 from) {
  In in;
  std::vector<Vec2> exits(in.integer());
  for (Vec2& exit : exits) {
    exit = in.point();
  }
  const ReachReport report = graph.analyseReach(profile, from, exits);
  Out out;
  return (out << report.reachable << report.traps).done();
}

Address inspectSearch(World& world, SearchId search) {
  std::vector<NodeCost> closed;
  std::vector<NodeCost> open;
  world.inspectSearch(search, closed, open);
  Out out;
  return (out << closed << open).done();
}

}  // namespace

Address lendPath(const Path& path) {
  const std::span<const std::byte> bytes = path.bytes();
  Out out;
  out << addressOf(bytes.data()) << bytes.size() << static_cast<int>(path.status()) << path.cost();
  return (out << Path::nodeOffset() << path.nodeCount()).done();
}

EMSCRIPTEN_BINDINGS(paths) {
  bind("findPath", [](Graph& graph, ProfileId profile, double fromX, double fromY, double toX, double toY,
                      bool allowPartial, std::uint32_t maxSearchNodes) {
    graph.findPath(profile, {fromX, fromY}, {toX, toY}, scratchPath(), {allowPartial, maxSearchNodes});
    return lendPath(scratchPath());
  });
  bind("canReach", [](Graph& graph, ProfileId profile, double fromX, double fromY, double toX, double toY) {
    return graph.canReach(profile, {fromX, fromY}, {toX, toY});
  });
  bind("lastExpandedCount", [](Graph& graph) { return graph.lastExpandedCount(); });
  bind("maxSearchNodes", [](Graph& graph) { return graph.maxSearchNodes(); });
  bind("setMaxSearchNodes", [](Graph& graph, std::uint32_t count) { graph.setMaxSearchNodes(count); });
  bind("nodesWithinCost", [](Graph& graph, ProfileId profile, double x, double y, double maxCost) {
    return nodesWithinCost(graph, profile, {x, y}, maxCost);
  });
  bind("analyseReach",
       [](Graph& graph, ProfileId profile, double x, double y) { return analyseReach(graph, profile, {x, y}); });

  bind("pathPoints", [] { return pathPoints(sentPath()); });
  bind("pathLinks", [] { return pathLinks(sentPath()); });
  bind("truncatePath", [](double maxCost) {
    sentPath().truncateByCost(maxCost);
    return lendPath(scratchPath());
  });

  bind("startSearch", [](World& world, GraphId graph, ProfileId profile) {
    In in;
    const Vec2 from = in.point();
    const Vec2 to = in.point();
    return world.startSearch(graph, profile, from, to, {in.flag(), in.integer()});
  });
  bind("advanceSearch", [](World& world, SearchId search, std::uint32_t maxNodes) {
    return world.advanceSearch(search, maxNodes, scratchPath()) ? lendPath(scratchPath()) : 0;
  });
  bind("inspectSearch", [](World& world, SearchId search) { return inspectSearch(world, search); });
  bind("endSearch", [](World& world, SearchId search) { world.endSearch(search); });
}

}  // namespace ledgenav::js
