// The public Graph: searches.
#include <algorithm>

#include "search/explain.hpp"
#include "world/graph_state.hpp"
#include "world/path_packer.hpp"

namespace ledgenav {
namespace {

/// Marks every node that a search from `start` settles.
void flood(Navigator& navigator, NodeId start, bool isBackwards, std::vector<bool>& marks) {
  if (start == kNoNode || marks[start]) {
    return;
  }
  Search& search = navigator.scratch();
  search.start(navigator.links(), nullptr, {.start = start, .isBackwards = isBackwards});
  for (NodeId node = search.settleNext(); node != kNoNode; node = search.settleNext()) {
    marks[node] = true;
  }
}

}  // namespace

Navigator::RouteJob GraphState::routeJob(const Navigator& navigator, Vec2 from, Vec2 to,
                                         const PathOptions& options) const {
  requireFinite(from, "from");
  requireFinite(to, "to");
  return {.start = navigator.startNode(terrain_, frame_.toGrid(from)),
          .goal = navigator.goalNode(terrain_, frame_.toGrid(to)),
          .options = {options.allowPartial, options.maxSearchNodes != 0 ? options.maxSearchNodes : maxSearchNodes}};
}

PathStatus Graph::findPath(ProfileId profile, Vec2 from, Vec2 to, Path& result, const PathOptions& options) {
  Navigator& navigator = state_->navigator(profile);
  const Navigator::RouteJob job = state_->routeJob(navigator, from, to, options);
  navigator.findRoute(job.start, job.goal, state_->scratchRoute, job.options);
  state_->lastExpandedCount = navigator.lastExpandedCount();
  PathPacker::pack(navigator.links(), state_->scratchRoute, frame(), result);
  return state_->scratchRoute.status;
}

bool Graph::canReach(ProfileId profile, Vec2 from, Vec2 to) {
  Navigator& navigator = state_->navigator(profile);
  const Navigator::RouteJob job = state_->routeJob(navigator, from, to, {});
  const bool isReachable = navigator.canReach(job.start, job.goal);
  state_->lastExpandedCount = navigator.lastExpandedCount();
  return isReachable;
}

std::uint32_t Graph::lastExpandedCount() const { return state_->lastExpandedCount; }

void Graph::nodesWithinCost(ProfileId profile, Vec2 from, double maxCost, std::vector<NodeCost>& out) {
  const double limit = costLimit(maxCost);
  Navigator& navigator = state_->navigator(profile);
  const Navigator::RouteJob job = state_->routeJob(navigator, from, from, {});
  out.clear();
  if (job.start == kNoNode) {
    return;
  }
  Search& search = navigator.scratch();
  search.start(navigator.links(), nullptr, {.start = job.start, .maxCost = limit});
  for (NodeId node = search.settleNext(); node != kNoNode; node = search.settleNext()) {
    if (navigator.links().stand(node).is(Stand::kRemoved)) {
      continue;
    }
    // The search's order is right but for ties.
    const NodeCost next{navigator.links().indexOf(node), search.costOf(node)};
    auto at = out.end();
    while (at != out.begin() && std::pair(next.cost, next.node) < std::pair(at[-1].cost, at[-1].node)) {
      --at;
    }
    out.insert(at, next);
  }
  state_->lastExpandedCount = search.expandedCount();
}

Explanation Graph::explain(ProfileId profile, Vec2 from, Vec2 to) {
  requireFinite(from, "from");
  requireFinite(to, "to");
  catchUp();
  Navigator& navigator = state_->navigator(profile);
  const Trip trip{from, to, state_->passages()};
  return explainTrip(terrain(), frame(), state_->context().settings.physics, navigator, trip);
}

ReachReport Graph::analyseReach(ProfileId profile, Vec2 from, std::span<const Vec2> exits) {
  Navigator& navigator = state_->navigator(profile);
  const LinkSet& links = navigator.links();
  const NodeId start = state_->routeJob(navigator, from, from, {}).start;
  std::vector<bool> isReached(links.idCount());
  std::vector<bool> leadsOut(links.idCount());
  flood(navigator, start, false, isReached);
  flood(navigator, exits.empty() ? start : kNoNode, true, leadsOut);
  for (const Vec2 exit : exits) {
    flood(navigator, state_->routeJob(navigator, from, exit, {}).goal, true, leadsOut);
  }
  ReachReport report;
  links.nodes().forEachIn({0, kSkyRow, kMaxLevelSide, kMaxLevelSide}, [&](CellCoord cell) {
    const NodeId node = links.idOf(cell);
    if (isReached[node]) {
      report.reachable.push_back(links.indexOf(node));
    }
    if (isReached[node] && !leadsOut[node]) {
      report.traps.push_back(links.indexOf(node));
    }
  });
  return report;
}

}  // namespace ledgenav
