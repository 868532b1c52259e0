// The public World: what it holds, and its clock.
#include "ledgenav/world.hpp"

#include <algorithm>

#include "world/world_state.hpp"
#include "world/world_systems.hpp"

namespace ledgenav {
namespace {

// A longer frame is a pause, and catching up on it would only make the next frame long too.
constexpr double kLongestFrameSeconds = 0.25;
// Lets frames of exactly one step each run one step each, whatever their sum rounds to.
constexpr double kStepRounding = 1e-6;
// Search bounds get this fraction of a step's budget: nothing waits for them.
constexpr double kIdleShare = 1.0 / 16;

}  // namespace

World::World(const WorldSettings& settings) : state_(std::make_unique<WorldState>()) {
  validateFields(WorldSettings::fields(), &settings);
  state_->context.settings = settings;
  state_->stage = makeStage(*this);
  state_->systems = std::make_shared<WorldSystems>(*state_->stage);
}

World::~World() = default;

const WorldSettings& World::settings() const { return state_->context.settings; }

GraphId World::addGraph(Terrain terrain, const GraphSettings& settings) {
  auto state = std::make_unique<GraphState>(state_->context, std::move(terrain), settings);
  const GraphId id = state_->graphs.add(std::make_unique<Graph>(std::move(state)));
  graph(id).state().setId(id);
  observeForStage(graph(id).state(), *state_->stage);
  state_->systems->observe(graph(id).state());
  return id;
}

void World::removeGraph(GraphId id) {
  (void)graph(id);
  state_->stage->removeGraph(id);
  state_->graphs.remove(id);
}

Graph& World::graph(GraphId id) { return state_->graphs.get(id); }
std::span<const GraphId> World::graphs() const { return state_->graphs.ids(); }

GraphId World::graphAt(Vec2 position) const {
  requireFinite(position, "position");
  const auto found =
      std::ranges::find_if(graphs(), [&](GraphId id) { return state_->graphs.get(id).contains(position); });
  if (found != graphs().end()) {
    return *found;
  }
  return graphs().empty() ? GraphId{} : graphs().front();
}

ProfileId World::addProfile(const MovementProfile& profile) {
  profile.validate();
  return state_->context.profiles.add(std::make_unique<ProfileSlot>(ProfileSlot{profile}));
}

void World::setProfile(ProfileId id, const MovementProfile& profile) {
  ProfileSlot& slot = state_->context.profiles.get(id);
  profile.validate();
  for (const GraphId graphId : graphs()) {
    if (const GraphState& state = graph(graphId).state(); state.findNavigator(id) != nullptr || state.isQueued(id)) {
      (void)state.moverOf(profile);
    }
  }
  state_->stage->changeProfile(id, profile);
  for (const GraphId graphId : graphs()) {
    graph(graphId).state().adaptToProfile(id, profile);
  }
  slot = {profile, slot.version + 1};
  state_->context.events.push_back({.type = EventType::ProfileChanged, .subject = id.bits, .point = {}});
}

void World::removeProfile(ProfileId id) {
  state_->stage->removeProfile(id);
  state_->context.profiles.remove(id);
  for (const GraphId graphId : graphs()) {
    graph(graphId).state().forgetProfile(id);
  }
}

const MovementProfile& World::profile(ProfileId id) const { return state_->context.profiles.get(id).profile; }
std::span<const ProfileId> World::profiles() const { return state_->context.profiles.ids(); }

void World::step() {
  std::vector<Event>& events = state_->context.events;
  events.erase(events.begin(), events.begin() + static_cast<std::ptrdiff_t>(state_->oldEventCount));
  state_->oldEventCount = 0;
  if (std::ranges::find(events, EventType::LinkCompleted, &Event::type) == events.end()) {
    state_->stage->forgetCompletedLinks();
  }
  if (std::ranges::any_of(graphs(), [&](GraphId id) { return graph(id).isBaking(); })) {
    advanceBakes(Budget::work(settings().bakeWorkPerStep));
  } else {
    Budget budget = Budget::work(settings().bakeWorkPerStep * kIdleShare);
    for (const GraphId id : graphs()) {
      graph(id).state().prepareSearches(budget);
    }
  }
  state_->stage->step();
  ++state_->stepCount;
  state_->oldEventCount = events.size();
}

int World::takeDueSteps(double seconds) {
  if (!(seconds >= 0) || seconds == kInfinity) {
    fail(ErrorCode::InvalidArgument, "seconds must be a finite number, zero or more, got %g", seconds);
  }
  state_->stepsOwed += std::min(seconds, kLongestFrameSeconds) / settings().physics.timeStep;
  const int due = floorToInt(state_->stepsOwed + kStepRounding);
  state_->stepsOwed -= due;
  return due;
}

int World::update(double seconds) {
  const int due = takeDueSteps(seconds);
  for (int i = 0; i < due; ++i) {
    // The caller reads the events of all these steps together.
    state_->oldEventCount = i == 0 ? state_->oldEventCount : 0;
    step();
  }
  return due;
}

double World::stepFraction() const { return std::max(state_->stepsOwed, 0.0); }
std::uint64_t World::stepCount() const { return state_->stepCount; }
std::span<const Event> World::events() const { return state_->context.events; }

void World::clearEvents() {
  state_->context.events.clear();
  state_->oldEventCount = 0;
}

}  // namespace ledgenav
