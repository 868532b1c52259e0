// Answers whether one node can reach another from the graph's strongly connected regions.
#pragma once

#include <vector>

#include "bake/link_set.hpp"
#include "ledgenav/budget.hpp"

namespace ledgenav {

class Reachability {
 public:
  /// Call when the links have changed.
  void invalidate() { stage_ = Stage::Clear, cursor_ = 0; }
  /// True when it is ready.
  bool build(const LinkSet& links, Budget& budget);
  [[nodiscard]] bool isReady() const { return stage_ == Stage::Ready; }

  /// These need it to be ready.
  [[nodiscard]] bool reaches(NodeId from, NodeId to);
  [[nodiscard]] std::uint32_t regionOf(NodeId node) const { return marks_[node] - kFirstRegion; }
  [[nodiscard]] std::uint32_t largestSize() const { return largestSize_; }
  /// Whether the node's region is among the large ones.
  [[nodiscard]] bool isInLargeRegion(NodeId node) const { return regions_[regionOf(node)].size * 8 >= largestSize_; }
  [[nodiscard]] std::size_t byteSize() const;

 private:
  enum class Stage : std::uint8_t { Clear, FindRegions, JoinRegions, ChooseHubs, SpreadDown, SpreadUp, Ready };
  static constexpr std::uint32_t kFirstRegion = 1U << 31U;

  /// Regions are numbered so that links lead only to lower numbers. The largest 64 are hubs, with a bit each.
  struct Region {
    std::uint64_t hubsAfter = 0;
    std::uint64_t hubsBefore = 0;
    std::uint32_t size = 0;
    std::uint32_t firstExit = 0;
    std::uint32_t exitCount = 0;
    std::uint32_t stamp = 0;
  };

  struct Visit {
    NodeId node = kNoNode;
    std::uint32_t nextEdge = 0;
    /// Its place in `open_`, from 1.
    std::uint32_t place = 0;
  };

  /// Each does a bounded piece of its stage, and returns true when the stage is over.
  bool clear(const LinkSet& links);
  bool findRegions(const LinkSet& links);
  bool joinRegions(const LinkSet& links);
  bool chooseHubs();
  bool spread(bool isDownwards);
  void closeRegion(std::uint32_t place);
  [[nodiscard]] bool mayReach(std::uint32_t from, std::uint32_t to) const;

  Stage stage_ = Stage::Clear;
  std::size_t cursor_ = 0;
  /// Per node: zero if unvisited, then the lowest place that it leads back to, then kFirstRegion plus its region.
  std::vector<std::uint32_t> marks_;
  std::vector<Visit> visits_;
  std::vector<NodeId> open_;
  std::vector<NodeId> byRegion_;
  std::vector<Region> regions_;
  std::vector<std::uint32_t> exits_;
  /// The hubs so far, as size above number, ascending.
  std::vector<std::uint64_t> hubs_;
  std::uint32_t largestSize_ = 0;
  std::uint32_t stamp_ = 0;
};

}  // namespace ledgenav
