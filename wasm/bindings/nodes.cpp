#include "exchange.hpp"
#include "ledgenav/graph.hpp"

namespace ledgenav::js {
namespace {

Address nodeRange(Graph& graph, NodeIndex first, NodeIndex end) {
  Out out;
  for (NodeIndex index = first; index < end; ++index) {
    const Node node = graph.node(index);
    out << node.index << node.cell.col << node.cell.row << node.position << node.clearance << node.isOneWay
        << node.isSlope << node.isLadder;
  }
  return out.done();
}

/// A list of one node or none.
Address found(Graph& graph, std::optional<NodeIndex> node) {
  return node ? nodeRange(graph, *node, *node + 1) : Out().done();
}

}  // namespace

EMSCRIPTEN_BINDINGS(nodes) {
  bind("nodeCount", [](Graph& graph) { return graph.nodeCount(); });
  bind("nodeRange", [](Graph& graph, NodeIndex first, NodeIndex end) { return nodeRange(graph, first, end); });
  bind("nodeAt", [](Graph& graph, int col, int row) { return found(graph, graph.nodeAt({col, row})); });
  bind("nearestNode", [](Graph& graph, ProfileId profile, double x, double y, double radius) {
    return found(graph, graph.nearestNode({x, y}, profile, radius));
  });
  bind("groundNode", [](Graph& graph, ProfileId profile, double x, double y, double maxDrop) {
    return found(graph, graph.groundNode({x, y}, profile, maxDrop));
  });
}

}  // namespace ledgenav::js
