// The public World: its flyers, projectiles and enemies.
#include "world/world_systems.hpp"

#include "world/world_state.hpp"

namespace ledgenav {
namespace {

class FreeSpaceObserver final : public GraphObserver {
 public:
  FreeSpaceObserver(FlySystem& flyers, GraphId graph) : flyers_(flyers), graph_(graph) {}

  void onEdited(CellBox cells) override { flyers_.markEdited(graph_, cells); }

 private:
  FlySystem& flyers_;
  GraphId graph_;
};

}  // namespace

void WorldSystems::observe(GraphState& graph) {
  graph.addObserver(std::make_unique<FreeSpaceObserver>(flyers, graph.id()));
}

Flyers& World::flyers() { return state_->systems->flyers; }
Projectiles& World::projectiles() { return state_->systems->projectiles; }
Enemies& World::enemies() { return state_->systems->enemies; }

}  // namespace ledgenav
