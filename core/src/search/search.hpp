// The one search loop: A* when it has a goal, Dijkstra when it has none, forwards or backwards, and resumable.
#pragma once

#include <cstdint>
#include <vector>

#include "bake/link_set.hpp"
#include "search/bucket_list.hpp"
#include "search/landmarks.hpp"
#include "search/open_list.hpp"

namespace ledgenav {

/// Checks a caller's `maxCost`, and allows for rounding: in single precision, six links of a sixth sum to just over 1.
[[nodiscard]] double costLimit(double maxCost);

/// Changes costs for one search: closed doors, danger zones, links that an agent avoids or cannot use.
class CostFilter {
 public:
  CostFilter() = default;
  CostFilter(const CostFilter&) = default;
  CostFilter& operator=(const CostFilter&) = default;
  virtual ~CostFilter() = default;

  /// At least `edge.cost`, so that the search's bounds hold; infinity to forbid the link. `edge.node` is its end.
  [[nodiscard]] virtual double costOf(const LinkSet& links, NodeId from, Edge edge) const = 0;
};

struct SearchQuery {
  NodeId start = kNoNode;
  /// With none, nodes are settled cheapest first until `maxCost` or the graph runs out.
  NodeId goal = kNoNode;
  /// Follows links against their direction, giving each node's cost to reach `start`. Only without a goal.
  bool isBackwards = false;
  double maxCost = kInfinity;
  /// Any way to the goal will do, so it heads straight for it. Costs then mean nothing.
  bool isGreedy = false;
  /// Must outlive the search.
  const CostFilter* filter = nullptr;
};

/// A path within a LinkSet, valid while its revision is the same.
struct Route {
  PathStatus status = PathStatus::NoStart;
  double cost = 0;
  NodeId start = kNoNode;
  /// Each edge starts where the one before ends, and has the cost that the search gave it.
  std::vector<Edge> edges;

  [[nodiscard]] bool exists() const { return status == PathStatus::Found || status == PathStatus::Partial; }
  [[nodiscard]] NodeId end() const { return edges.empty() ? start : edges.back().node; }
};

/// Among paths of equal cost it always picks the same one, whatever bounds guide it. It reuses its memory, and must be
/// started again after the LinkSet changes.
class Search {
 public:
  enum class State : std::uint8_t { Running, ReachedGoal, Exhausted };

  /// `landmarks` may be null; if not, they must stay unchanged while the search runs.
  void start(const LinkSet& links, const Landmarks* landmarks, const SearchQuery& query);
  /// Expands at most `maxNodes` more nodes.
  State advance(std::uint32_t maxNodes);
  /// For a search with no goal: expands and returns the next cheapest node, or kNoNode when there is none.
  NodeId settleNext();

  [[nodiscard]] std::uint32_t expandedCount() const { return expanded_; }
  [[nodiscard]] bool hasSeen(NodeId node) const { return records_[node].stamp >= stamp_; }
  /// In a search with no goal, the cost and route of a settled node are final.
  [[nodiscard]] bool isSettled(NodeId node) const { return records_[node].stamp > stamp_; }
  /// For a node that it has seen.
  [[nodiscard]] double costOf(NodeId node) const { return records_[node].cost; }
  /// The neighbour by which a seen node was reached: in a backwards search, the next node on the way. None at the
  /// start.
  [[nodiscard]] NodeId parentOf(NodeId node) const { return records_[node].parent; }
  /// The route from the start to a seen node or, for a backwards search, from that node to the start. Leaves the
  /// status.
  void routeOf(NodeId node, Route& route) const;
  [[nodiscard]] std::size_t byteSize() const { return records_.size() * sizeof(Record); }

 private:
  struct Record {
    double cost = 0;
    NodeId parent = kNoNode;
    /// The search's stamp when seen, and one more when settled.
    std::uint32_t stamp = 0;
  };

  [[nodiscard]] double estimate(NodeId node) const;
  [[nodiscard]] double filteredCost(NodeId node, Edge edge) const;
  [[nodiscard]] Edge cheapestEdge(NodeId from, NodeId to) const;
  /// `kIsUsual` promises landmarks, no filter and no greed, which takes those tests out of the loop. Such a search
  /// need not settle nodes in exact order, so it uses `buckets_` in place of `open_`.
  template <bool kIsUsual>
  State run(std::uint32_t maxNodes);
  template <bool kIsUsual>
  void enqueue(double priority, NodeId node);
  /// The best node that waits, or kNoNode. Sets `priority` to that up to which another node is as good.
  template <bool kIsUsual>
  NodeId dequeue(double& priority);
  /// Returns a neighbour whose priority is at most `priority`, which can skip the open list, or kNoNode.
  template <bool kIsUsual>
  NodeId expand(NodeId node, double priority, const Landmarks::Row& goalRow);

  const LinkSet* links_ = nullptr;
  const Adjacency* edges_ = nullptr;
  const Landmarks* landmarks_ = nullptr;
  SearchQuery query_;
  /// Finite, so that closed links are beyond it.
  double limit_ = 0;
  /// For estimates without landmarks; the cost is zero if there is no goal.
  Vec2 goalPosition_;
  double costPerCell_ = 0;
  Landmarks::Row goalRow_{};
  std::vector<Record> records_;
  OpenList open_;
  BucketList buckets_;
  bool isUsual_ = false;
  std::uint32_t stamp_ = 0;
  std::uint32_t expanded_ = 0;
  NodeId lastSettled_ = kNoNode;
  /// The node to expand before any in the open list, and the priority up to which another may take its place.
  NodeId next_ = kNoNode;
  double priority_ = 0;
};

}  // namespace ledgenav
