// The root object: it owns graphs, profiles and the work in progress on them. Worlds share nothing.
#pragma once

#include <cstdint>
#include <memory>
#include <span>
#include <vector>

#include "ledgenav/budget.hpp"
#include "ledgenav/graph.hpp"
#include "ledgenav/ground_agent.hpp"
#include "ledgenav/platform.hpp"
#include "ledgenav/target.hpp"

namespace ledgenav {

struct WorldSettings {
  Physics physics;
  YAxis yAxis = YAxis::Down;
  std::int32_t seed = 1;
  std::int32_t bakeWorkPerStep = 2000;

  /// The fields of `physics` are listed as the world's own.
  static FieldTable fields();
};

enum class EventType : std::uint8_t {
  /// subject: the graph. A bake was swapped in, or the links caught up with edits.
  Baked,
  /// subject: the profile.
  ProfileChanged,
  /// subject: the agent, as in the five types after it. details: the new and the old AgentStatus. point.x: the reason.
  StatusChanged,
  /// details: the new and the old Animation.
  AnimationChanged,
  /// details[0]: 1 if it now faces right.
  Turned,
  /// details: the number for `World::completedLink`, and 1 if the link ended as planned.
  LinkCompleted,
  /// details[0]: the custom link. point: where it ends.
  CustomLinkStarted,
  /// The agent's `movementRequest` has changed.
  MovementRequested,
  /// subject: the enemy, as in the three types after it. details: the new and the old EnemyState.
  EnemyStateChanged,
  /// details[0]: the target. point: where it was hit.
  AttackHit,
  /// details[0]: the projectile. point: the muzzle.
  Fired,
  /// A custom enemy with no Behaviour has spent a step engaged: this is the time to decide for it.
  EnemyEngaged,
  /// subject: the projectile, which is gone. details: the ImpactKind, and the target if it hit one. point: its centre.
  Impact,
};

/// Events are data that is read after a call, so whoever reacts to them may change the world freely.
struct Event {
  EventType type = EventType::Baked;
  /// The bits of the handle that the event is about.
  std::uint32_t subject = 0;
  /// Each type says what these hold.
  std::array<std::uint32_t, 2> details{};
  Vec2 point;
};

class Enemies;
class Flyers;
class Projectiles;
class WorldState;

class World {
 public:
  explicit World(const WorldSettings& settings = {});
  World(const World&) = delete;
  World& operator=(const World&) = delete;
  ~World();

  [[nodiscard]] const WorldSettings& settings() const;

  GraphId addGraph(Terrain terrain, const GraphSettings& settings = {});
  /// Its agents, platforms and custom links go with it.
  void removeGraph(GraphId id);
  /// The reference is valid until the graph is removed.
  [[nodiscard]] Graph& graph(GraphId id);
  /// Oldest first.
  [[nodiscard]] std::span<const GraphId> graphs() const;
  /// The first graph that contains the position, else the first graph, else null.
  [[nodiscard]] GraphId graphAt(Vec2 position) const;

  ProfileId addProfile(const MovementProfile& profile);
  /// Its links are baked again by the next steps, or at once by a query.
  void setProfile(ProfileId id, const MovementProfile& profile);
  /// Throws if an agent has it.
  void removeProfile(ProfileId id);
  [[nodiscard]] const MovementProfile& profile(ProfileId id) const;
  [[nodiscard]] std::span<const ProfileId> profiles() const;

  /// Starts a sliced bake; an empty list means all. Each graph keeps answering from its old links until all its new
  /// ones are ready. The handle is valid until `endBake`.
  BakeJobId startBake(std::span<const GraphId> graphs = {}, std::span<const ProfileId> profiles = {});
  /// True when the job is done.
  bool advanceBake(BakeJobId job, Budget budget);
  /// From 0 to 1, never falling.
  [[nodiscard]] double bakeProgress(BakeJobId job) const;
  /// Frees the job, and cancels what it has not swapped in.
  void endBake(BakeJobId job);
  /// Spends one budget on all repairs and bakes, the oldest first. True when none is left.
  bool advanceBakes(Budget budget);

  /// Starts a resumable search, which starts over if the links change under it. The handle is valid until `endSearch`.
  SearchId startSearch(GraphId graph, ProfileId profile, Vec2 from, Vec2 to, const PathOptions& options = {});
  /// Expands at most `maxNodes` nodes. True when the search is done, and then `result` holds its answer.
  bool advanceSearch(SearchId search, std::uint32_t maxNodes, Path& result);
  /// Replaces `closed` with the nodes expanded so far, and `open` with those waiting.
  void inspectSearch(SearchId search, std::vector<NodeCost>& closed, std::vector<NodeCost>& open);
  void endSearch(SearchId search);

  /// A ground agent with the built-in body. A null graph means the one at the position.
  AgentId addAgent(ProfileId profile, Vec2 position, const AgentSettings& settings = {}, GraphId graph = {});
  /// Targets that follow it go with it.
  void removeAgent(AgentId id);
  /// The references are valid until the agent is removed or a state is loaded. The second throws for a flyer.
  [[nodiscard]] WorldAgent& agent(AgentId id);
  [[nodiscard]] GroundAgent& groundAgent(AgentId id);
  [[nodiscard]] bool isGroundAgent(AgentId id) const;
  /// Oldest first, as are the other lists.
  [[nodiscard]] std::span<const AgentId> agents() const;
  /// The link of a LinkCompleted event that is still waiting, else null.
  [[nodiscard]] const Link* completedLink(std::uint32_t number) const;

  TargetId addTarget(const Target& target);
  void setTarget(TargetId id, const Target& target);
  /// A target that follows an agent takes the agent along.
  void moveTarget(TargetId id, Vec2 position);
  void removeTarget(TargetId id);
  [[nodiscard]] const Target& target(TargetId id) const;
  [[nodiscard]] std::span<const TargetId> targets() const;

  /// It starts on its first stop. Ride links follow at once, with no bake. A null graph means the one at that stop.
  PlatformId addPlatform(std::span<const Vec2> stops, const PlatformSettings& settings = {}, GraphId graph = {});
  /// New stops put it back on the first.
  void setPlatform(PlatformId id, std::span<const Vec2> stops, const PlatformSettings& settings);
  /// For an external platform: where it is for the next step.
  void movePlatform(PlatformId id, Vec2 position);
  void removePlatform(PlatformId id);
  [[nodiscard]] PlatformState platform(PlatformId id) const;
  [[nodiscard]] const PlatformSettings& platformSettings(PlatformId id) const;
  [[nodiscard]] std::vector<Vec2> platformStops(PlatformId id) const;
  [[nodiscard]] std::span<const PlatformId> platforms() const;
  [[nodiscard]] RideInfo describeRide(std::uint32_t tag) const;

  /// It is planned at once, with no bake. A null graph means the one at its start.
  CustomLinkId addCustomLink(const CustomLink& link);
  void setCustomLink(CustomLinkId id, const CustomLink& link);
  void removeCustomLink(CustomLinkId id);
  [[nodiscard]] const CustomLink& customLink(CustomLinkId id) const;
  [[nodiscard]] std::span<const CustomLinkId> customLinks() const;

  /// See flyers.hpp, projectiles.hpp and enemies.hpp.
  [[nodiscard]] Flyers& flyers();
  [[nodiscard]] Projectiles& projectiles();
  [[nodiscard]] Enemies& enemies();

  /// All that moves, and the custom links, in a versioned and checksummed format; not the terrain or the profiles.
  [[nodiscard]] std::vector<std::uint8_t> saveState();
  /// Replaces all that, handles included. The world needs the same graphs and profiles, in the same order, and then
  /// goes on exactly as the saved one does. Throws DamagedData, with nothing changed, for other bytes.
  void loadState(std::span<const std::uint8_t> bytes);
  /// Equal for worlds whose `saveState` is equal.
  [[nodiscard]] std::uint64_t stateHash();

  /// One fixed step. It also spends `bakeWorkPerStep` on repairs, bakes and search bounds.
  void step();
  /// Adds real time, and returns how many steps are now due. After a long pause the excess is dropped.
  [[nodiscard]] int takeDueSteps(double seconds);
  /// Runs the steps that are due, and returns how many.
  int update(double seconds);
  /// How far real time is between the last step and the next, from 0 to 1.
  [[nodiscard]] double stepFraction() const;
  [[nodiscard]] std::uint64_t stepCount() const;

  /// What has happened since `clearEvents`. Events that a step found already waiting after the step before are dropped,
  /// so a program that never reads them does not grow.
  [[nodiscard]] std::span<const Event> events() const;
  void clearEvents();

  /// For the library's own layers.
  [[nodiscard]] WorldState& state() { return *state_; }
  [[nodiscard]] const WorldState& state() const { return *state_; }

 private:
  std::unique_ptr<WorldState> state_;
};

}  // namespace ledgenav
