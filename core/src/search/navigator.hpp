// One profile's links on one terrain, with the data that makes queries on them fast. Everything is in grid space.
#pragma once

#include <memory>

#include "bake/baker.hpp"
#include "search/reachability.hpp"
#include "search/search.hpp"
#include "search/snap.hpp"

namespace ledgenav {

struct RouteOptions {
  /// When the goal cannot be reached, lead to the reachable node closest to it.
  bool allowPartial = false;
  /// Zero for no limit.
  std::uint32_t maxNodes = 0;
  const CostFilter* filter = nullptr;
};

class Navigator {
 public:
  /// Takes a baker that has finished its first bake.
  explicit Navigator(std::unique_ptr<Baker> baker);

  [[nodiscard]] const LinkSet& links() const { return baker_->links(); }
  [[nodiscard]] const Mover& mover() const { return links().mover(); }

  /// The nearest usable node, and the one that a destination means; kNoNode if there is none.
  [[nodiscard]] NodeId startNode(const Terrain& terrain, Vec2 feet) const;
  [[nodiscard]] NodeId goalNode(const Terrain& terrain, Vec2 feet) const;

  /// Either node may be kNoNode, which gives NoStart or NoGoal.
  PathStatus findRoute(NodeId start, NodeId goal, Route& route, const RouteOptions& options = {});
  /// Needs no search, unless a filter is given and the goal is reachable without it, or the links have just changed.
  [[nodiscard]] bool canReach(NodeId start, NodeId goal, const CostFilter* filter = nullptr);
  /// The strongly connected region that a node is in. The numbers hold while the links' revision is the same.
  [[nodiscard]] std::uint32_t regionOf(NodeId node);
  /// The search that the calls above use. It is free for any query that finishes before the next such call.
  [[nodiscard]] Search& scratch() { return scratch_; }
  [[nodiscard]] std::uint32_t lastExpandedCount() const { return lastExpanded_; }

  /// `findRoute` in two parts, for a search that is spread over frames: `advanceRoute` is true when `route` is final.
  struct RouteJob {
    NodeId start = kNoNode;
    NodeId goal = kNoNode;
    RouteOptions options;
    /// Where the search is headed, once it has begun: the goal, or the closest node to it that can be reached.
    NodeId target = kNoNode;
    std::uint32_t epoch = 0;
  };
  bool advanceRoute(RouteJob& job, Search& search, std::uint32_t maxNodes, Route& route);

  /// Notes an edit of the terrain. The links stay as they are until `repair`.
  void markEdited(CellBox cells) { baker_->markEdited(cells); }
  [[nodiscard]] bool needsRepair() const { return baker_->needsRepair(); }
  /// False while an edit may have broken links that leave the node.
  [[nodiscard]] bool isSettled(NodeId node) const { return baker_->isSettled(node); }
  /// True when the links have caught up. Extra links may then join the wrong nodes: set them again.
  bool repair(const Terrain& terrain, Budget& budget);
  void setExtraLinks(std::span<const ExtraLink> extras);
  /// Takes all the zones there are, of which only those in the `changed` cells differ from before.
  void setZones(std::span<const GridZone> zones, std::span<const CellBox> changed);
  /// The same areas must be infinite as before.
  void setAreaCosts(const Terrain& terrain, const std::vector<AreaCost>& costs);

  /// Build reachability, and that and the search bounds, a slice at a time. True when they are complete.
  bool prepareReachability(Budget& budget);
  bool prepareBounds(Budget& budget);
  [[nodiscard]] bool hasBounds() const { return reachability_.isReady() && landmarks_.isComplete(); }
  /// Whether any search has been long enough to gain from bounds.
  [[nodiscard]] bool wantsBounds() const { return wantsBounds_; }
  /// Takes over from the links that a bake replaces, so that the revision goes on rising.
  void succeed(const Navigator& old) { baker_->links().succeed(old.links()); }
  [[nodiscard]] const Baker& baker() const { return *baker_; }
  [[nodiscard]] std::size_t byteSize() const;

 private:
  void absorbChanges();
  void payForSearch(std::uint32_t expanded);
  [[nodiscard]] bool isPlainlyUnreachable(NodeId start, NodeId goal, Search& search);

  std::unique_ptr<Baker> baker_;
  Reachability reachability_;
  Landmarks landmarks_;
  Search scratch_;
  std::uint32_t lastExpanded_ = 0;
  /// The links' revision when `canReach` last had to search.
  std::uint32_t searchedRevision_ = UINT32_MAX;
  bool wantsBounds_ = false;
};

}  // namespace ledgenav
