#include "links.hpp"

#include "ledgenav/graph.hpp"
#include "world/graph_state.hpp"

namespace ledgenav::js {
namespace {

Address linksOf(Graph& graph, ProfileId profile, NodeIndex first, NodeIndex end) {
  std::vector<Link> links;
  Out out;
  for (NodeIndex node = first; node < end; ++node) {
    links.clear();
    graph.linksOf(profile, node, links);
    for (const Link& link : links) {
      out << link;
    }
  }
  return out.done();
}

Address countLinks(Graph& graph, ProfileId profile) {
  Out out;
  for (const std::uint32_t count : graph.countLinksByType(profile)) {
    out << count;
  }
  return out.done();
}

Address usableNodes(Graph& graph, ProfileId profile) {
  Out out;
  for (NodeIndex node = 0; node < graph.nodeCount(); ++node) {
    if (graph.isUsable(profile, node)) {
      out << node;
    }
  }
  return out.done();
}

}  // namespace

Out& operator<<(Out& out, const Link& link) {
  out << link.from << link.to << static_cast<int>(link.type) << link.cost << link.takeoff << link.landing
      << link.velocity << link.airSteps << link.runUpSteps << link.steerDelay << link.moves.size();
  for (const Move& move : link.moves) {
    out << move.step << move.vx << move.vy.value_or(kUnset);
  }
  return out << link.tag;
}

Address optionalLink(const std::optional<Link>& link) {
  Out out;
  if (link) {
    out << *link;
  }
  return out.done();
}

Link sentLink() {
  In in;
  Link link;
  link.type = static_cast<LinkType>(in.integer());
  link.takeoff = in.point();
  link.landing = in.point();
  link.airSteps = in.integer();
  link.moves.resize(in.integer());
  for (Move& move : link.moves) {
    move = {in.integer(), in.number(), in.optional()};
  }
  return link;
}

EMSCRIPTEN_BINDINGS(links) {
  bind("requireLinks", [](Graph& graph, ProfileId profile) { (void)graph.state().navigator(profile); });
  bind("linksOf", [](Graph& graph, ProfileId profile, NodeIndex first, NodeIndex end) {
    return linksOf(graph, profile, first, end);
  });
  bind("findLink", [](Graph& graph, ProfileId profile, NodeIndex from, NodeIndex to) {
    return optionalLink(graph.findLink(profile, from, to));
  });
  bind("countLinks", [](Graph& graph, ProfileId profile) { return countLinks(graph, profile); });
  bind("isUsable", [](Graph& graph, ProfileId profile, NodeIndex node) { return graph.isUsable(profile, node); });
  bind("usableNodes", [](Graph& graph, ProfileId profile) { return usableNodes(graph, profile); });
}

}  // namespace ledgenav::js
