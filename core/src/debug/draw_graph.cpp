// Nodes, links and paths.
#include <algorithm>
#include <cmath>

#include "ledgenav/debug.hpp"
#include "world/graph_state.hpp"

namespace ledgenav {
namespace {

/// How many cells outside the view both ends of a link may lie, and it is still drawn.
constexpr int kLinkMargin = 10;
/// Physics steps in one line of a trajectory, and between two boxes of a swept body.
constexpr std::size_t kStepsPerLine = 2;
constexpr std::size_t kStepsPerBox = 4;

CellBox cellsInView(const Frame& frame, const DebugView& view) {
  const auto cellOf = [](double at) {
    if (std::isnan(at)) {
      fail(ErrorCode::InvalidArgument, "the corners of a view must be numbers");
    }
    return static_cast<int>(std::floor(std::clamp<double>(at, -kMaxLevelSide, 2 * kMaxLevelSide)));
  };
  const Vec2 a = frame.toGrid(view.min);
  const Vec2 b = frame.toGrid(view.max);
  return {cellOf(a.x), cellOf(std::min(a.y, b.y)), cellOf(b.x), cellOf(std::max(a.y, b.y))};
}

const LinkSet* findLinks(const Graph& graph, ProfileId profile) {
  return profile && graph.hasLinks(profile) ? &graph.state().findNavigator(profile)->links() : nullptr;
}

class LinkPainter {
 public:
  LinkPainter(const Graph& graph, ProfileId profile, const DebugLinkOptions& options, DebugDrawing& out)
      : graph_(&graph), profile_(profile), options_(options), out_(&out) {
    const Mover mover = graph.state().moverOf(profile);
    corner_ = graph.frame().vectorToWorld({mover.halfWidth, -mover.height});
  }

  void paint(const LinkSet& links, NodeId from, Edge edge) {
    const bool isWanted = ((options_.types >> static_cast<unsigned>(LinkSet::typeOf(edge))) & 1U) != 0;
    if (isWanted && !links.stand(edge.node).is(Stand::kRemoved)) {
      links.unpack(from, edge, link_, graph_->frame());
      paint(link_, graph_->frame().toWorld(links.stand(from).position()),
            graph_->frame().toWorld(links.stand(edge.node).position()), false);
    }
  }

  /// `from` and `to` are where the body stands on the link's nodes.
  void paint(const Link& link, Vec2 from, Vec2 to, bool isOnPath) {
    auto lineTo = [&, pen = from](Vec2 next, LinkType type) mutable {
      out_->line(roleOf(type), pen, next);
      if (isOnPath) {
        out_->line(DebugRole::Path, pen, next);
      }
      pen = next;
    };
    if (!isAirborne(link.type) || !options_.trajectories) {
      lineTo(to, link.type);
      return;
    }
    const LinkType approach = isOnPath ? LinkType::Walk : link.type;
    const std::vector<Vec2> feet = graph_->sampleLink(profile_, link);
    lineTo(link.takeoff, approach);
    for (std::size_t step = 0; step < feet.size(); ++step) {
      const bool isLast = step + 1 == feet.size();
      if (isLast || step % kStepsPerLine == 0) {
        lineTo(feet[step], link.type);
      }
      if (options_.sweptBodies && (isLast || step % kStepsPerBox == 0)) {
        out_->box(DebugRole::SweptBody, feet[step] - Vec2{corner_.x, 0}, feet[step] + corner_);
      }
    }
    lineTo(to, approach);
  }

 private:
  const Graph* graph_;
  ProfileId profile_;
  DebugLinkOptions options_;
  DebugDrawing* out_;
  /// From the feet to a top corner of the body.
  Vec2 corner_;
  Link link_;
};

}  // namespace

void drawNodes(Graph& graph, ProfileId profile, DebugDrawing& out) {
  const LinkSet* links = findLinks(graph, profile);
  const NodeMap& nodes = links != nullptr ? links->nodes() : graph.state().nodes();
  nodes.forEachIn(cellsInView(graph.frame(), out.view()).grown(1, 1), [&](CellCoord cell) {
    const Surface surface = surfaceAt(graph.terrain(), cell);
    const DebugRole usable = surface.isOneWay ? DebugRole::OneWayNode : DebugRole::Node;
    const bool isUsable = links == nullptr || links->usableAt(cell.col, cell.row) != kNoNode;
    out.dot(isUsable ? usable : DebugRole::UnusableNode, graph.frame().toWorld(surface.position));
  });
}

void drawLinks(Graph& graph, ProfileId profile, const DebugLinkOptions& options, DebugDrawing& out) {
  const LinkSet* links = findLinks(graph, profile);
  if (links == nullptr) {
    return;
  }
  LinkPainter painter(graph, profile, options, out);
  const CellBox near = cellsInView(graph.frame(), out.view()).grown(kLinkMargin, kLinkMargin);
  links->nodes().forEachIn(near, [&](CellCoord cell) {
    const NodeId node = links->idOf(cell);
    for (const Edge edge : links->outgoing().of(node)) {
      painter.paint(*links, node, edge);
    }
    for (const Edge back : links->incoming().of(node)) {
      const Stand& start = links->stand(back.node);
      if (!start.box().overlaps(near) && !start.is(Stand::kRemoved)) {
        painter.paint(*links, back.node, *links->findEdge(back.node, node));
      }
    }
  });
}

void drawLinksOf(Graph& graph, ProfileId profile, NodeIndex node, const DebugLinkOptions& options, DebugDrawing& out) {
  const LinkSet* links = findLinks(graph, profile);
  if (links == nullptr) {
    return;
  }
  LinkPainter painter(graph, profile, options, out);
  const NodeId from = links->idOf(links->nodes().cellOf(node));
  for (const Edge edge : links->outgoing().of(from)) {
    painter.paint(*links, from, edge);
  }
}

void drawNodeCells(Graph& graph, std::span<const NodeIndex> nodes, DebugRole role, DebugDrawing& out) {
  if (styleOf(role).shape != DebugShape::Fills) {
    fail(ErrorCode::InvalidArgument, "role must be one that is drawn as fills");
  }
  const NodeMap& map = graph.state().nodes();
  std::vector<bool> isListed(map.count());
  for (const NodeIndex node : nodes) {
    if (node >= map.count()) {
      fail(ErrorCode::InvalidArgument, "nodes holds %u, but the graph has only %u nodes", node, map.count());
    }
    isListed[node] = true;
  }
  map.forEachIn(cellsInView(graph.frame(), out.view()), [&](CellCoord cell) {
    if (isListed[map.indexOf(cell)]) {
      const Vec2 corner{static_cast<double>(cell.col), static_cast<double>(cell.row)};
      out.box(role, graph.frame().toWorld(corner), graph.frame().toWorld(corner + Vec2{1, 1}));
    }
  });
}

void drawPath(const Graph& graph, ProfileId profile, const Path& path, std::size_t firstLink,
              const DebugLinkOptions& options, DebugDrawing& out) {
  LinkPainter painter(graph, profile, options, out);
  const Vec2 margin = graph.frame().cellSize() * kLinkMargin;
  for (std::size_t i = firstLink; i < path.linkCount(); ++i) {
    const Vec2 from = path.point(i);
    const Vec2 to = path.point(i + 1);
    const Vec2 outwards{to.x < from.x ? -margin.x : margin.x, to.y < from.y ? -margin.y : margin.y};
    if (out.shows(from - outwards, to + outwards)) {
      painter.paint(path.link(i), from, to, true);
    }
  }
}

}  // namespace ledgenav
