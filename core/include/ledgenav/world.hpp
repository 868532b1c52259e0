// The root object: it owns graphs, profiles and the work in progress on them. Worlds share nothing.
#pragma once

#include <cstdint>
#include <memory>
#include <span>
#include <vector>

#include "ledgenav/budget.hpp"
#include "ledgenav/graph.hpp"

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

class WorldState;

class World {
 public:
  explicit World(const WorldSettings& settings = {});
  World(const World&) = delete;
  World& operator=(const World&) = delete;
  ~World();

  [[nodiscard]] const WorldSettings& settings() const;

  GraphId addGraph(Terrain terrain, const GraphSettings& settings = {});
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
