// Everything in a world that moves: agents, targets, platforms, custom links, and the systems of later layers.
#pragma once

#include <array>
#include <memory>
#include <span>
#include <vector>

#include "agent/actor.hpp"
#include "agent/course.hpp"
#include "agent/crowd.hpp"
#include "agent/system.hpp"
#include "ledgenav/world.hpp"
#include "terrain/pool.hpp"

namespace ledgenav {

/// What the stage needs from the layer above it.
class StageHost {
 public:
  StageHost() = default;
  StageHost(const StageHost&) = delete;
  StageHost& operator=(const StageHost&) = delete;
  virtual ~StageHost() = default;

  /// Bakes as a query does. New links reach `Stage::onLinked` before it returns.
  [[nodiscard]] virtual Navigator& navigator(GraphId graph, ProfileId profile) = 0;
  virtual void emit(const Event& event) = 0;
  virtual void packPath(const LinkSet& links, const Route& route, const Frame& frame, Path& path) const = 0;
};

struct TargetSlot {
  Target target;
  /// Its position at the last step.
  Vec2 seenAt;
};

class Stage {
 public:
  using ActorFactory = std::function<std::unique_ptr<Actor>(Stage&)>;

  Stage(World& world, std::unique_ptr<StageHost> host);
  Stage(const Stage&) = delete;
  Stage& operator=(const Stage&) = delete;
  ~Stage();

  [[nodiscard]] World& world() const { return *world_; }
  [[nodiscard]] StageHost& host() const { return *host_; }
  void emit(const Event& event) { host_->emit(event); }
  /// Counts steps, and is saved with the state.
  [[nodiscard]] std::uint64_t clock() const { return clock_; }
  [[nodiscard]] double timeStep() const { return timeStep_; }
  /// The fewest steps that last this long; UINT32_MAX for ever.
  [[nodiscard]] std::uint32_t stepsFor(double seconds) const;

  /// Places the actor; a null graph means the one at the position.
  AgentId add(std::unique_ptr<Actor> actor, GraphId graph, Vec2 position);
  void remove(AgentId id);
  [[nodiscard]] Actor& actor(AgentId id) const { return actors_.get(id); }
  [[nodiscard]] Actor* findActor(AgentId id) const { return actors_.find(id); }
  /// Oldest first.
  [[nodiscard]] std::span<const AgentId> actorIds() const { return actors_.ids(); }
  [[nodiscard]] std::span<Actor* const> actors() const { return order_; }

  TargetId addTarget(const Target& target);
  void removeTarget(TargetId id) { targets_.remove(id); }
  void setTarget(TargetId id, const Target& target);
  void moveTarget(TargetId id, Vec2 position);
  [[nodiscard]] const Target& target(TargetId id) const { return targets_.get(id).target; }
  [[nodiscard]] const Target* findTarget(TargetId id) const;
  [[nodiscard]] std::span<const TargetId> targets() const { return targets_.ids(); }

  /// After changing these, call `refreshCourses`.
  [[nodiscard]] Pool<PlatformId, Platform>& platforms() { return platforms_; }
  [[nodiscard]] const Pool<PlatformId, Platform>& platforms() const { return platforms_; }
  [[nodiscard]] Pool<CustomLinkId, CustomLink>& customLinks() { return customLinks_; }
  [[nodiscard]] const Pool<CustomLinkId, CustomLink>& customLinks() const { return customLinks_; }
  void refreshCourses(GraphId graph, PlatformId changed = {});
  /// The reference holds until the graph or the profile is removed. Throws if the profile does not suit the graph.
  [[nodiscard]] Course& course(GraphId graph, ProfileId profile);
  /// Throws if there is no graph at all.
  [[nodiscard]] GraphId graphFor(GraphId chosen, Vec2 position) const;

  /// These must last for as long as the stage is used.
  void attach(System& system) { systems_.push_back(&system); }
  void setRouteSource(RouteSource* source) { routeSource_ = source; }
  [[nodiscard]] RouteSource* routeSource() const { return routeSource_; }
  /// How `transfer` makes an empty actor of a kind.
  void setActorFactory(Actor::Kind kind, ActorFactory factory) {
    factories_[static_cast<std::size_t>(kind)] = std::move(factory);
  }

  void step();
  void noteAttachedBody() { hasAttachedBodies_ = true; }
  void noteAvoidance() { hasAvoidance_ = true; }
  /// Emits LinkCompleted, and returns the link for the caller to fill.
  [[nodiscard]] Link& noteCompletedLink(AgentId agent, bool asPlanned);
  [[nodiscard]] const Link* completedLink(std::uint32_t number) const;
  /// Call it when no event is waiting.
  void forgetCompletedLinks();
  [[nodiscard]] Route& scratchRoute() { return scratchRoute_; }
  [[nodiscard]] Search& spotSearch() { return spotSearch_; }

  void onLinked(GraphId graph, ProfileId profile, Navigator& navigator);
  void onEdited(GraphId graph, CellBox cells);
  /// Throws, with nothing changed, if the new profile does not suit a graph on which it is used.
  void changeProfile(ProfileId id, const MovementProfile& profile);
  /// Throws if an agent has the profile.
  void removeProfile(ProfileId id);
  /// Removes all that is on the graph.
  void removeGraph(GraphId id);

  /// Graphs and profiles are stored by their place in the world's lists, so another world with the same ones can read
  /// them.
  void transferGraph(Archive& archive, GraphId& graph) const;
  void transferProfile(Archive& archive, ProfileId& profile) const;
  [[nodiscard]] std::vector<std::uint8_t> save();
  /// Throws DamagedData, with nothing changed, for bytes that do not suit this world.
  void load(std::span<const std::uint8_t> bytes);

 private:
  using Actors = Pool<AgentId, Actor>;

  [[nodiscard]] Mover moverOf(GraphId graph, const MovementProfile& profile) const;
  void validate(const Target& target) const;
  void followAgents();
  void listActor(Actor& actor);
  void transfer(Archive& archive, const Actors& replaced);
  void transferTerrainLinks(Archive& archive);
  void transferActors(Archive& archive, const Actors& replaced);

  World* world_;
  std::unique_ptr<StageHost> host_;
  double timeStep_;
  std::uint64_t clock_ = 0;
  std::vector<std::unique_ptr<Course>> courses_;
  Actors actors_{"agent"};
  std::vector<Actor*> order_;
  std::vector<Follower*> followers_;
  Pool<TargetId, TargetSlot> targets_{"target"};
  Pool<PlatformId, Platform> platforms_{"platform"};
  Pool<CustomLinkId, CustomLink> customLinks_{"custom link"};
  std::vector<System*> systems_;
  RouteSource* routeSource_ = nullptr;
  std::array<ActorFactory, Actor::kKindCount> factories_{};
  /// Once set these stay set; they only spare other worlds a pass over their agents.
  bool hasAttachedBodies_ = false;
  bool hasAvoidance_ = false;
  Crowd crowd_;
  /// The first `completedCount_` are in use, and have the numbers from `firstCompleted_` on.
  std::vector<Link> completedLinks_;
  std::uint32_t completedCount_ = 0;
  std::uint32_t firstCompleted_ = 0;
  Route scratchRoute_;
  Search spotSearch_;
};

}  // namespace ledgenav
