#include "search/navigator.hpp"

#include <algorithm>
#include <utility>

namespace ledgenav {
namespace {

// Searches pay for better bounds in proportion to their own length, so a program that never steps still gets them, and
// one that searches little never pays in full. A node costs about 1/25 of a unit, so this is about five times over.
constexpr double kWorkPerExpandedNode = 0.2;
// Searches shorter than this would gain too little.
constexpr std::uint32_t kShortSearch = 48;
// While regions are out of date, a goal is first searched this far backwards, which finds the small closed pockets.
constexpr std::uint32_t kPocketSize = 64;

// The node nearest to the goal that passes the test. There must be one.
template <class Test>
NodeId closestTo(const LinkSet& links, NodeId goal, Test test) {
  const Stand& centre = links.stand(goal);
  NodeId best = kNoNode;
  double bestDistance = kInfinity;
  const int levelSize = 2 * std::max(links.nodes().width(), links.nodes().height() + 1);
  for (int range = 4; range / 4 <= levelSize && bestDistance > (range / 4.0) * (range / 4.0) / 4; range *= 4) {
    links.nodes().forEachIn(centre.box().grown(range, range), [&](CellCoord cell) {
      const NodeId node = links.idOf(cell);
      const Vec2 delta = links.stand(node).position() - centre.position();
      const double distance = (delta.x * delta.x) + (delta.y * delta.y);
      if (distance < bestDistance && test(node)) {
        best = node;
        bestDistance = distance;
      }
    });
  }
  return best;
}

bool endRoute(Route& route, PathStatus status) {
  route.status = status;
  if (!route.exists()) {
    route.cost = 0;
    route.start = kNoNode;
    route.edges.clear();
  }
  return true;
}

}  // namespace

Navigator::Navigator(std::unique_ptr<Baker> baker) : baker_(std::move(baker)) {}

NodeId Navigator::startNode(const Terrain& terrain, Vec2 feet) const {
  const auto cell = Snapper(terrain, links()).nearest(feet);
  return cell ? links().idOf(*cell) : kNoNode;
}

NodeId Navigator::goalNode(const Terrain& terrain, Vec2 feet) const {
  const auto cell = Snapper(terrain, links()).ground(feet);
  return cell ? links().idOf(*cell) : kNoNode;
}

PathStatus Navigator::findRoute(NodeId start, NodeId goal, Route& route, const RouteOptions& options) {
  RouteJob job{.start = start, .goal = goal, .options = options};
  advanceRoute(job, scratch_, UINT32_MAX, route);
  payForSearch(lastExpanded_);
  return route.status;
}

bool Navigator::isPlainlyUnreachable(NodeId start, NodeId goal, Search& search) {
  if (reachability_.isReady()) {
    return !reachability_.reaches(start, goal);
  }
  search.start(links(), nullptr, {.start = goal, .isBackwards = true});
  return search.advance(kPocketSize) == Search::State::Exhausted && !search.hasSeen(start);
}

bool Navigator::advanceRoute(RouteJob& job, Search& search, std::uint32_t maxNodes, Route& route) {
  lastExpanded_ = 0;
  if (job.start == kNoNode || job.goal == kNoNode) {
    return endRoute(route, job.start == kNoNode ? PathStatus::NoStart : PathStatus::NoGoal);
  }
  if (job.target == kNoNode || job.epoch != landmarks_.epoch()) {
    job.target = job.goal;
    job.epoch = landmarks_.epoch();
    if (isPlainlyUnreachable(job.start, job.goal, search)) {
      if (!job.options.allowPartial) {
        job.target = kNoNode;
        return endRoute(route, PathStatus::Unreachable);
      }
      if (reachability_.isReady()) {
        job.target = closestTo(links(), job.goal, [&](NodeId node) { return reachability_.reaches(job.start, node); });
      }
    }
    search.start(links(), &landmarks_, {.start = job.start, .goal = job.target, .filter = job.options.filter});
  }
  const std::uint32_t limit = job.options.maxNodes == 0 ? UINT32_MAX : job.options.maxNodes;
  const Search::State state = search.advance(std::min(maxNodes, limit - search.expandedCount()));
  lastExpanded_ = search.expandedCount();
  if (state == Search::State::Running) {
    return lastExpanded_ == limit && endRoute(route, PathStatus::LimitReached);
  }
  if (state == Search::State::Exhausted) {
    if (!job.options.allowPartial) {
      return endRoute(route, PathStatus::Unreachable);
    }
    job.target = closestTo(links(), job.goal, [&](NodeId node) {
      return search.hasSeen(node) && !links().stand(node).is(Stand::kRemoved);
    });
  }
  search.routeOf(job.target, route);
  return endRoute(route, job.target == job.goal ? PathStatus::Found : PathStatus::Partial);
}

bool Navigator::canReach(NodeId start, NodeId goal, const CostFilter* filter) {
  lastExpanded_ = 0;
  if (start == kNoNode || goal == kNoNode || isPlainlyUnreachable(start, goal, scratch_)) {
    return false;
  }
  if (filter == nullptr && reachability_.isReady()) {
    return true;
  }
  scratch_.start(links(), &landmarks_, {.start = start, .goal = goal, .isGreedy = true, .filter = filter});
  const bool isReached = scratch_.advance(UINT32_MAX) == Search::State::ReachedGoal;
  lastExpanded_ = scratch_.expandedCount();
  // Regions would have answered at once, so the search pays as much again towards them, unless it is the first since
  // the links changed: the next change may come as soon, and undo the work.
  if (std::exchange(searchedRevision_, links().revision()) == links().revision()) {
    Budget budget = Budget::work(lastExpanded_ * kWorkPerExpandedNode / 5);
    prepareReachability(budget);
  }
  return isReached;
}

std::uint32_t Navigator::regionOf(NodeId node) {
  Budget budget = Budget::unlimited();
  prepareReachability(budget);
  return reachability_.regionOf(node);
}

void Navigator::payForSearch(std::uint32_t expanded) {
  if (expanded > kShortSearch && !hasBounds()) {
    wantsBounds_ = true;
    Budget budget =
        Budget::work(expanded * kWorkPerExpandedNode / (landmarks_.isUseful(true) && !reachability_.isReady() ? 5 : 1));
    prepareBounds(budget);
  }
}

bool Navigator::repair(const Terrain& terrain, Budget& budget) {
  const bool isDone = baker_->repair(terrain, budget);
  absorbChanges();
  return isDone;
}

void Navigator::setExtraLinks(std::span<const ExtraLink> extras) {
  baker_->links().setExtraLinks(extras);
  absorbChanges();
}

void Navigator::setZones(std::span<const GridZone> zones, std::span<const CellBox> changed) {
  baker_->links().setZones(zones);
  for (const CellBox& cells : changed) {
    baker_->recost(cells);
  }
  absorbChanges();
}

void Navigator::setAreaCosts(const Terrain& terrain, const std::vector<AreaCost>& costs) {
  baker_->links().setAreaCosts(terrain, costs);
  baker_->recost({0, kSkyRow, terrain.width(), terrain.height()});
  absorbChanges();
}

void Navigator::absorbChanges() {
  LinkChanges& changes = baker_->links().changes();
  if (changes.added.empty() && changes.removed.empty() && changes.newNodes.empty()) {
    return;
  }
  if (std::exchange(changes.hasNewWays, false) || !changes.removed.empty() || !changes.newNodes.empty()) {
    reachability_.invalidate();
  }
  landmarks_.absorb(links(), changes);
  changes.added.clear();
  changes.removed.clear();
  changes.newNodes.clear();
}

bool Navigator::prepareReachability(Budget& budget) { return reachability_.build(links(), budget); }

bool Navigator::prepareBounds(Budget& budget) {
  landmarks_.build(links(), reachability_, budget);
  return prepareReachability(budget) && landmarks_.build(links(), reachability_, budget);
}

std::size_t Navigator::byteSize() const {
  return baker_->byteSize() + reachability_.byteSize() + landmarks_.byteSize() + scratch_.byteSize();
}

}  // namespace ledgenav
