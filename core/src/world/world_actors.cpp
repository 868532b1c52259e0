// The public World: its agents, targets, platforms and custom links.
#include "agent/follower.hpp"
#include "world/path_packer.hpp"
#include "world/world_state.hpp"

namespace ledgenav {
namespace {

class WorldHost final : public StageHost {
 public:
  explicit WorldHost(WorldState& state) : state_(state) {}

  Navigator& navigator(GraphId graph, ProfileId profile) override {
    return state_.graphs.get(graph).state().navigator(profile);
  }
  void emit(const Event& event) override { state_.context.events.push_back(event); }
  void packPath(const LinkSet& links, const Route& route, const Frame& frame, Path& path) const override {
    PathPacker::pack(links, route, frame, path);
  }

 private:
  WorldState& state_;
};

class StageObserver final : public GraphObserver {
 public:
  StageObserver(Stage& stage, GraphId graph) : stage_(stage), graph_(graph) {}

  void onEdited(CellBox cells) override { stage_.onEdited(graph_, cells); }
  void onLinked(ProfileId profile, Navigator& navigator) override { stage_.onLinked(graph_, profile, navigator); }
  void listPassages(std::vector<Passage>& passages) const override {
    for (const CustomLinkId id : stage_.customLinks().ids()) {
      const CustomLink& link = stage_.customLinks().get(id);
      if (link.graph == graph_) {
        passages.push_back({link.from, link.to});
      }
      if (link.graph == graph_ && link.settings.isBidirectional) {
        passages.push_back({link.to, link.from});
      }
    }
  }

 private:
  Stage& stage_;
  GraphId graph_;
};

CustomLink checkedLink(const Stage& stage, CustomLink link) {
  link.graph = stage.graphFor(link.graph, link.from);
  const Frame& frame = stage.world().graph(link.graph).frame();
  (void)checkedToGrid(frame, link.from, "from");
  (void)checkedToGrid(frame, link.to, "to");
  validateFields(CustomLinkSettings::fields(), &link.settings);
  return link;
}

}  // namespace

std::unique_ptr<Stage> makeStage(World& world) {
  return std::make_unique<Stage>(world, std::make_unique<WorldHost>(world.state()));
}

void observeForStage(GraphState& graph, Stage& stage) {
  graph.addObserver(std::make_unique<StageObserver>(stage, graph.id()));
}

AgentId World::addAgent(ProfileId profile, Vec2 position, const AgentSettings& settings, GraphId graph) {
  return state_->stage->add(std::make_unique<Follower>(*state_->stage, profile, settings), graph, position);
}

void World::removeAgent(AgentId id) { state_->stage->remove(id); }
WorldAgent& World::agent(AgentId id) { return state_->stage->actor(id); }

bool World::isGroundAgent(AgentId id) const { return state_->stage->actor(id).kind() == Actor::Kind::Ground; }

GroundAgent& World::groundAgent(AgentId id) {
  if (!isGroundAgent(id)) {
    fail(ErrorCode::InvalidArgument, "this agent is not a ground agent");
  }
  return static_cast<Follower&>(state_->stage->actor(id));
}

std::span<const AgentId> World::agents() const { return state_->stage->actorIds(); }
const Link* World::completedLink(std::uint32_t number) const { return state_->stage->completedLink(number); }

TargetId World::addTarget(const Target& target) { return state_->stage->addTarget(target); }
void World::setTarget(TargetId id, const Target& target) { state_->stage->setTarget(id, target); }
void World::moveTarget(TargetId id, Vec2 position) { state_->stage->moveTarget(id, position); }
void World::removeTarget(TargetId id) { state_->stage->removeTarget(id); }
const Target& World::target(TargetId id) const { return state_->stage->target(id); }
std::span<const TargetId> World::targets() const { return state_->stage->targets(); }

PlatformId World::addPlatform(std::span<const Vec2> stops, const PlatformSettings& settings, GraphId graph) {
  Stage& stage = *state_->stage;
  graph = stage.graphFor(graph, stops.empty() ? Vec2{} : stops.front());
  auto platform = std::make_unique<Platform>(graph, this->graph(graph).frame(), stage.timeStep());
  platform->configure(stops, settings);
  const PlatformId id = stage.platforms().add(std::move(platform));
  stage.platforms().get(id).id = id;
  stage.refreshCourses(graph);
  return id;
}

void World::setPlatform(PlatformId id, std::span<const Vec2> stops, const PlatformSettings& settings) {
  Platform& platform = state_->stage->platforms().get(id);
  platform.configure(stops, settings);
  state_->stage->refreshCourses(platform.graph(), id);
}

void World::movePlatform(PlatformId id, Vec2 position) {
  Platform& platform = state_->stage->platforms().get(id);
  if (!platform.settings().isExternal) {
    fail(ErrorCode::InvalidArgument, "this platform moves by itself: only an external one can be given a position");
  }
  platform.report(position);
}

void World::removePlatform(PlatformId id) {
  const GraphId graph = platform(id).graph;
  state_->stage->platforms().remove(id);
  state_->stage->refreshCourses(graph);
}

PlatformState World::platform(PlatformId id) const { return state_->stage->platforms().get(id).state(); }

const PlatformSettings& World::platformSettings(PlatformId id) const {
  return state_->stage->platforms().get(id).settings();
}

std::vector<Vec2> World::platformStops(PlatformId id) const {
  const Platform& platform = state_->stage->platforms().get(id);
  std::vector<Vec2> stops(static_cast<std::size_t>(platform.stopCount()));
  for (int index = 0; index < platform.stopCount(); ++index) {
    stops[static_cast<std::size_t>(index)] = platform.frame().toWorld(platform.stop(index));
  }
  return stops;
}

std::span<const PlatformId> World::platforms() const { return state_->stage->platforms().ids(); }

RideInfo World::describeRide(std::uint32_t tag) const {
  const RideTag ride = RideTag::unpack(tag);
  const auto found = std::ranges::find_if(platforms(), [&](PlatformId id) { return slotOf(id) == ride.slot; });
  return {found == platforms().end() ? PlatformId{} : *found, ride.fromStop, ride.toStop};
}

CustomLinkId World::addCustomLink(const CustomLink& link) {
  Stage& stage = *state_->stage;
  const CustomLinkId id = stage.customLinks().add(std::make_unique<CustomLink>(checkedLink(stage, link)));
  stage.refreshCourses(customLink(id).graph);
  return id;
}

void World::setCustomLink(CustomLinkId id, const CustomLink& link) {
  Stage& stage = *state_->stage;
  CustomLink& stored = stage.customLinks().get(id);
  const GraphId before = stored.graph;
  stored = checkedLink(stage, link);
  stage.refreshCourses(stored.graph);
  if (before != stored.graph) {
    stage.refreshCourses(before);
  }
}

void World::removeCustomLink(CustomLinkId id) {
  const GraphId graph = customLink(id).graph;
  state_->stage->customLinks().remove(id);
  state_->stage->refreshCourses(graph);
}

const CustomLink& World::customLink(CustomLinkId id) const { return state_->stage->customLinks().get(id); }
std::span<const CustomLinkId> World::customLinks() const { return state_->stage->customLinks().ids(); }

std::vector<std::uint8_t> World::saveState() { return state_->stage->save(); }

void World::loadState(std::span<const std::uint8_t> bytes) { state_->stage->load(bytes); }

std::uint64_t World::stateHash() { return hashBytes(saveState()); }

}  // namespace ledgenav
