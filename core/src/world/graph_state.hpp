// A graph's terrain, its links per profile, and the bakes and repairs that keep the two in step.
#pragma once

#include <memory>
#include <optional>
#include <vector>

#include "search/explain.hpp"
#include "world/world_context.hpp"

namespace ledgenav {

/// Tells the layers that keep data about a graph when it is out of date.
class GraphObserver {
 public:
  GraphObserver() = default;
  GraphObserver(const GraphObserver&) = delete;
  GraphObserver& operator=(const GraphObserver&) = delete;
  virtual ~GraphObserver() = default;

  /// The terrain has just changed in these cells.
  virtual void onEdited(CellBox /*cells*/) {}
  /// The profile's links are new, or have caught up with edits. This is the time to set extra links.
  virtual void onLinked(ProfileId /*profile*/, Navigator& /*navigator*/) {}
  virtual void listPassages(std::vector<Passage>& /*passages*/) const {}
};

class GraphState {
 public:
  /// A profile's links. The Navigator is replaced by each full bake, and its revision goes on rising.
  struct Baked {
    ProfileId profile;
    std::uint32_t profileVersion = 0;
    std::unique_ptr<Navigator> navigator;
    bool isFromBakedData = false;
  };

  GraphState(WorldContext& context, Terrain terrain, const GraphSettings& settings);

  void setId(GraphId id) { id_ = id; }
  [[nodiscard]] GraphId id() const { return id_; }
  [[nodiscard]] WorldContext& context() const { return context_; }
  /// The reference stays valid, and shows edits at once.
  [[nodiscard]] const Terrain& terrain() const { return terrain_; }
  /// For adding shapes and areas; cells change through `fill`.
  [[nodiscard]] Terrain& palette() { return terrain_; }
  [[nodiscard]] const Frame& frame() const { return frame_; }
  [[nodiscard]] Mover moverOf(const MovementProfile& profile) const;
  [[nodiscard]] Mover moverOf(ProfileId profile) const { return moverOf(context_.profiles.get(profile).profile); }
  /// The graph owns its observers.
  void addObserver(std::unique_ptr<GraphObserver> observer) { observers_.push_back(std::move(observer)); }

  [[nodiscard]] std::vector<Passage> passages() const;

  void fill(CellBox box, Cell cell);
  ZoneId addZone(const Zone& zone);
  void setZone(ZoneId id, const Zone& zone);
  void removeZone(ZoneId id);
  /// Call it before a profile changes. If the change needs no new links, the old ones take it on.
  void adaptToProfile(ProfileId profile, const MovementProfile& next);

  /// Bakes now if the profile has no links, or has changed and no bake of it is under way.
  [[nodiscard]] Navigator& navigator(ProfileId profile);
  /// Null if it has no links; never bakes.
  [[nodiscard]] Navigator* findNavigator(ProfileId profile) const;
  [[nodiscard]] std::span<const Baked> baked() const { return baked_; }
  [[nodiscard]] bool isCurrent(const Baked& baked) const;
  [[nodiscard]] bool isQueued(ProfileId profile) const;
  /// A query between two world positions, with this graph's settings.
  [[nodiscard]] Navigator::RouteJob routeJob(const Navigator& navigator, Vec2 from, Vec2 to,
                                             const PathOptions& options) const;
  [[nodiscard]] const NodeMap& nodes();
  /// Swaps in links that were made for the terrain as it is now.
  void install(std::vector<Baked> links, double milliseconds, std::uint32_t slices);
  void forgetProfile(ProfileId profile);

  /// Queues a bake and returns its ticket. Throws if a profile does not suit this graph.
  std::uint32_t startBake(std::span<const ProfileId> profiles);
  /// True when it has been swapped in or cancelled.
  bool advanceBake(std::uint32_t ticket, Budget& budget);
  [[nodiscard]] double bakeProgress(std::uint32_t ticket) const;
  void cancelBake(std::uint32_t ticket);
  /// True when no edit is waiting.
  bool repair(Budget& budget);
  /// Repairs, then all queued bakes and those of changed profiles. True when none is left.
  bool advanceAll(Budget& budget);
  /// Work that only makes queries faster.
  void prepareSearches(Budget& budget);
  [[nodiscard]] bool needsRepair() const;
  [[nodiscard]] bool isBaking() const;
  [[nodiscard]] bool isBaked() const { return lastBake_.slices > 0; }
  [[nodiscard]] BakeStats stats() const;
  [[nodiscard]] std::uint32_t revision() const { return revision_; }

  std::uint32_t maxSearchNodes = 0;
  std::uint32_t lastExpandedCount = 0;
  Route scratchRoute;

 private:
  struct Task {
    Baked result;
    /// Null before its first slice and after its last.
    std::unique_ptr<Baker> baker;
    bool isDone = false;
  };

  struct Bake {
    std::uint32_t ticket = 0;
    std::vector<Task> tasks;
    /// The terrain as it was at the first edit since the bake began, and the edits since.
    std::unique_ptr<Terrain> snapshot;
    std::vector<CellBox> edits;
    double milliseconds = 0;
    std::uint32_t slices = 0;
  };

  bool advanceTask(Task& task, const Terrain& terrain, Budget& budget) const;
  void announce();
  [[nodiscard]] GridZone toGrid(const Zone& zone) const;
  [[nodiscard]] std::vector<GridZone> activeZones() const;
  void applyZones(CellBox before, CellBox after);

  WorldContext& context_;
  GraphId id_;
  Terrain terrain_;
  Frame frame_;
  Pool<ZoneId, GridZone> zones_{"zone"};
  std::vector<Baked> baked_;
  std::vector<Bake> bakes_;
  std::uint32_t lastTicket_ = 0;
  /// The nodes while no profile has links.
  std::optional<NodeMap> bareNodes_;
  std::vector<std::unique_ptr<GraphObserver>> observers_;
  BakeStats lastBake_;
  std::uint32_t revision_ = 0;
};

}  // namespace ledgenav
