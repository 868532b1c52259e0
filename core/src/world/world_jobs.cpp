// The public World: bakes and searches that are spread over frames.
#include <algorithm>

#include "world/path_packer.hpp"
#include "world/world_state.hpp"

namespace ledgenav {
namespace {

// Until a job is done, it does not claim to be.
constexpr double kAlmostDone = 0.999;

void cancel(const WorldState& world, const BakeJob& job) {
  for (const BakeJob::Part& part : job.parts) {
    if (Graph* graph = world.graphs.find(part.graph)) {
      graph->state().cancelBake(part.ticket);
    }
  }
}

}  // namespace

BakeJobId World::startBake(std::span<const GraphId> graphIds, std::span<const ProfileId> profileIds) {
  BakeJob job;
  try {
    for (const GraphId id : graphIds.empty() ? graphs() : graphIds) {
      GraphState& state = graph(id).state();
      const double cellCount = static_cast<double>(state.terrain().width()) * state.terrain().height();
      job.parts.push_back({id, state.startBake(profileIds), cellCount});
    }
    return state_->bakeJobs.add(std::make_unique<BakeJob>(job));
  } catch (...) {
    cancel(*state_, job);
    throw;
  }
}

bool World::advanceBake(BakeJobId id, Budget budget) {
  BakeJob& job = state_->bakeJobs.get(id);
  const bool isDone = job.progress == 1 || std::ranges::all_of(job.parts, [&](const BakeJob::Part& part) {
                        Graph* graph = state_->graphs.find(part.graph);
                        return graph == nullptr || graph->state().advanceBake(part.ticket, budget);
                      });
  job.progress = isDone ? 1 : bakeProgress(id);
  return isDone;
}

double World::bakeProgress(BakeJobId id) const {
  BakeJob& job = state_->bakeJobs.get(id);
  double done = 0;
  double total = 0;
  for (const BakeJob::Part& part : job.parts) {
    const Graph* graph = state_->graphs.find(part.graph);
    done += part.weight * (graph == nullptr ? 1 : graph->state().bakeProgress(part.ticket));
    total += part.weight;
  }
  job.progress = std::max(job.progress, done == total ? 1 : std::min(done / total, kAlmostDone));
  return job.progress;
}

void World::endBake(BakeJobId id) {
  cancel(*state_, state_->bakeJobs.get(id));
  state_->bakeJobs.remove(id);
}

bool World::advanceBakes(Budget budget) {
  // Repairs go first, as agents wait for them.
  return std::ranges::all_of(graphs(), [&](GraphId id) { return graph(id).state().repair(budget); }) &&
         std::ranges::all_of(graphs(), [&](GraphId id) { return graph(id).state().advanceAll(budget); });
}

SearchId World::startSearch(GraphId graphId, ProfileId profileId, Vec2 from, Vec2 to, const PathOptions& options) {
  requireFinite(from, "from");
  requireFinite(to, "to");
  (void)graph(graphId).state().navigator(profileId);
  return state_->searches.add(
      std::make_unique<SearchJob>(SearchJob{graphId, profileId, from, to, options, {}, {}, {}}));
}

bool World::advanceSearch(SearchId id, std::uint32_t maxNodes, Path& result) {
  SearchJob& job = state_->searches.get(id);
  GraphState& state = graph(job.graph).state();
  Navigator& navigator = state.navigator(job.profile);
  if (job.revision != state.revision()) {
    job.revision = state.revision();
    job.route = state.routeJob(navigator, job.from, job.to, job.options);
  }
  const bool isDone = navigator.advanceRoute(job.route, job.search, maxNodes, state.scratchRoute);
  state.lastExpandedCount = navigator.lastExpandedCount();
  if (isDone) {
    PathPacker::pack(navigator.links(), state.scratchRoute, state.frame(), result);
  }
  return isDone;
}

void World::inspectSearch(SearchId id, std::vector<NodeCost>& closed, std::vector<NodeCost>& open) {
  const SearchJob& job = state_->searches.get(id);
  GraphState& state = graph(job.graph).state();
  const LinkSet& links = state.navigator(job.profile).links();
  closed.clear();
  open.clear();
  for (NodeId node = 0; job.revision == state.revision() && job.route.target != kNoNode && node < links.idCount();
       ++node) {
    if (job.search.hasSeen(node) && !links.stand(node).is(Stand::kRemoved)) {
      (job.search.isSettled(node) ? closed : open).push_back({links.indexOf(node), job.search.costOf(node)});
    }
  }
}

void World::endSearch(SearchId id) { state_->searches.remove(id); }

}  // namespace ledgenav
