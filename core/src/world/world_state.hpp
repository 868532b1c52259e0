// Everything that a World owns.
#pragma once

#include "agent/stage.hpp"
#include "world/graph_state.hpp"

namespace ledgenav {

struct BakeJob {
  struct Part {
    GraphId graph;
    std::uint32_t ticket = 0;
    /// Its share of the job's progress.
    double weight = 0;
  };

  std::vector<Part> parts;
  /// The most that has been reported: a profile that changes starts its bake over.
  double progress = 0;
};

struct SearchJob {
  GraphId graph;
  ProfileId profile;
  Vec2 from;
  Vec2 to;
  PathOptions options;
  /// The graph's revision when `route` was set up.
  std::optional<std::uint32_t> revision;
  Navigator::RouteJob route;
  Search search;
};

struct WorldSystems;

class WorldState {
 public:
  WorldContext context;
  Pool<GraphId, Graph> graphs{"graph"};
  Pool<BakeJobId, BakeJob> bakeJobs{"bake job"};
  Pool<SearchId, SearchJob> searches{"search"};
  std::uint64_t stepCount = 0;
  /// Real time that no step has used yet, in steps.
  double stepsOwed = 0;
  /// How many of the events were waiting when the last step ended.
  std::size_t oldEventCount = 0;
  std::unique_ptr<Stage> stage;
  /// Shared only so that this header need not know the type.
  std::shared_ptr<WorldSystems> systems;
};

/// These tie the stage to its world, and to each of its graphs.
[[nodiscard]] std::unique_ptr<Stage> makeStage(World& world);
void observeForStage(GraphState& graph, Stage& stage);

}  // namespace ledgenav
