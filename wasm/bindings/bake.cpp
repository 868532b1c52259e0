#include "exchange.hpp"
#include "ledgenav/world.hpp"

namespace ledgenav::js {
namespace {

Budget budgetOf(double amount, bool isWork) {
  if (amount == kInfinity) {
    return Budget::unlimited();
  }
  return isWork ? Budget::work(amount) : Budget::milliseconds(amount);
}

BakeJobId startBake(World& world) {
  In in;
  const std::vector<GraphId> graphs = in.handles<GraphId>();
  return world.startBake(graphs, in.handles<ProfileId>());
}

Address bakeStats(const BakeStats& stats) {
  Out out;
  out << stats.nodeCount << stats.linkCount << stats.profileCount << stats.milliseconds << stats.slices << stats.bytes
      << stats.simd;
  return out.done();
}

}  // namespace

EMSCRIPTEN_BINDINGS(bake) {
  bind("bake", [](Graph& graph) { graph.bake(In().handles<ProfileId>()); });
  bind("catchUp", [](Graph& graph) { graph.catchUp(); });
  bind("prepareSearch", [](Graph& graph, ProfileId profile) { graph.prepareSearch(profile); });
  bind("isBaked", [](Graph& graph) { return graph.isBaked(); });
  bind("isBaking", [](Graph& graph) { return graph.isBaking(); });
  bind("hasLinks", [](Graph& graph, ProfileId profile) { return graph.hasLinks(profile); });
  bind("revision", [](Graph& graph) { return graph.revision(); });
  bind("bakeStats", [](Graph& graph) { return bakeStats(graph.stats()); });

  bind("startBake", [](World& world) { return startBake(world); });
  bind("advanceBake", [](World& world, BakeJobId job, double amount, bool isWork) {
    return world.advanceBake(job, budgetOf(amount, isWork));
  });
  bind("bakeProgress", [](World& world, BakeJobId job) { return world.bakeProgress(job); });
  bind("endBake", [](World& world, BakeJobId job) { world.endBake(job); });
  bind("advanceBakes",
       [](World& world, double amount, bool isWork) { return world.advanceBakes(budgetOf(amount, isWork)); });
}

}  // namespace ledgenav::js
