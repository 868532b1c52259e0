// Lower bounds for A*, from each node's costs to and from a few landmarks that lie far apart. A node's costs fill
// one cache line, a lane each, and one estimate compares all lanes at once.
//
// A lane bounds truly as long as no edge is cheaper than the difference across it. Removing edges or raising costs
// keeps that, and new edges are mended by carrying the saving onwards. A lane with such work pending is left out.
#pragma once

#include <array>
#include <vector>

#include "ledgenav/budget.hpp"
#include "search/open_list.hpp"
#include "search/reachability.hpp"
#include "terrain/simd.hpp"

namespace ledgenav {

/// For arrays with an item for each node, which edits lengthen by a few at a time.
template <class Item>
void resizeSnugly(std::vector<Item>& items, std::size_t size, const Item& item = {}) {
  if (size > items.capacity()) {
    items.reserve(size + (size / 32));
  }
  items.resize(size, item);
}

class Landmarks {
 public:
  static constexpr std::size_t kCount = 16;
  static constexpr std::size_t kLanes = 2 * kCount;

  /// The costs from each landmark, then those to each, in quanta.
  struct alignas(64) Row {
    std::array<std::uint16_t, kLanes> lanes;
  };

  /// A slice of building or mending. It waits for `regions` to be ready before it places a landmark.
  bool build(const LinkSet& links, const Reachability& regions, Budget& budget);
  /// Call with every change of the links, before the next estimate.
  void absorb(const LinkSet& links, const LinkChanges& changes);

  [[nodiscard]] bool isComplete() const { return placed_ == kLanes && pending_ == 0; }
  /// A rough estimate may be too high, and so can use the lanes that are being mended.
  [[nodiscard]] bool isUseful(bool isRough) const { return usableLanes(isRough) != 0; }
  /// Changes when a lane starts over, which spoils the goal rows taken before.
  [[nodiscard]] std::uint32_t epoch() const { return epoch_; }

  /// The goal's row, with the lanes that cannot be used made harmless.
  [[nodiscard]] Row goalRow(NodeId goal, bool isRough) const;
  [[nodiscard, gnu::always_inline]] double estimate(NodeId node, const Row& goal) const {
    const auto part = [](const Row& row, std::size_t i) { return loadVector<U16x8>(row.lanes.data() + (8 * i)); };
    const Row& row = rows_[node];
    const U16x8 from =
        maxLanes(subtractOrZero(part(goal, 0), part(row, 0)), subtractOrZero(part(goal, 1), part(row, 1)));
    const U16x8 to = maxLanes(subtractOrZero(part(row, 2), part(goal, 2)), subtractOrZero(part(row, 3), part(goal, 3)));
    return largestLane(maxLanes(from, to)) * quantum_;
  }
  [[nodiscard]] std::size_t byteSize() const { return rows_.size() * sizeof(Row); }

 private:
  [[nodiscard]] std::uint32_t usableLanes(bool isRough) const { return (isRough ? filled_ : seeded_ & ~pending_); }
  [[nodiscard]] std::uint32_t quantaOf(float cost) const;
  void beginBuild(const LinkSet& links, const Reachability& regions);
  [[nodiscard]] double crowding(NodeId node, std::size_t landmarks) const;
  void placePiece(const LinkSet& links, const Reachability& regions);
  void spread(const LinkSet& links, std::size_t lane, int count);
  void lower(std::size_t lane, NodeId node, std::uint32_t cost);

  std::vector<Row> rows_;
  double quantum_ = 0;
  double quantaPerCost_ = 0;
  bool hasOverflowed_ = false;
  /// The level is in many pieces, so that each needs landmarks of its own.
  bool isScattered_ = false;
  /// A bit for each lane that has a landmark, that has been spread over the graph once, and that has savings queued.
  std::uint32_t seeded_ = 0;
  std::uint32_t filled_ = 0;
  std::uint32_t pending_ = 0;
  std::array<OpenList, kLanes> queues_;
  std::size_t turn_ = 0;
  /// Lanes placed in this round, and the scan that clears the next one and picks its landmark.
  std::size_t placed_ = 0;
  NodeId cursor_ = 0;
  NodeId landmark_ = kNoNode;
  double landmarkScore_ = kInfinity;
  std::size_t changesSincePlaced_ = 0;
  std::uint32_t epoch_ = 0;
};

}  // namespace ledgenav
