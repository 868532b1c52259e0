// A queue that orders nodes only to within a bucket's width, which takes no comparisons. A* stays exact with it if it
// expands a node again when a cheaper way turns up. Priorities beyond the buckets wait in a heap.
#pragma once

#include <array>
#include <bit>
#include <cmath>
#include <vector>

#include "bake/adjacency.hpp"
#include "search/open_list.hpp"

namespace ledgenav {

class BucketList {
 public:
  /// Empties it. `lowest` is about the lowest priority to come.
  void clear(double lowest, double width);
  [[nodiscard]] double width() const { return width_; }

  /// Makes room for so many calls of `push`.
  [[gnu::always_inline]] void reserve(std::size_t count) {
    if (count_ + count > entries_.size()) [[unlikely]] {
      grow(count);
    }
  }
  [[gnu::always_inline]] void push(double priority, NodeId node) {
    entries_[count_] = {keyOf(priority, node)};
    file(count_++, priority);
  }

  /// Takes a node of the lowest bucket and sets `ceiling` to that bucket's upper end. kNoNode if it is empty.
  [[gnu::always_inline]] NodeId pop(double& ceiling) {
    if (std::countr_zero(filled_) >= kBeyond && !refill()) [[unlikely]] {
      return kNoNode;
    }
    const auto bucket = static_cast<unsigned>(std::countr_zero(filled_));
    const Entry& entry = entries_[heads_[bucket]];
    heads_[bucket] = entry.next;
    filled_ ^= std::uint64_t{entry.next == 0} << bucket;
    ceiling = base_ + (static_cast<int>(bucket + 1) * width_);
    return nodeOf(entry.key);
  }

 private:
  /// The last bucket takes all that lies beyond the others, unsorted, as most of that is never asked for.
  static constexpr int kBeyond = 63;

  struct Entry {
    std::uint64_t key = 0;
    /// The bucket's next entry, or zero.
    std::uint32_t next = 0;
  };

  [[nodiscard]] int bucketOf(double priority) const {
    // Integers are clamped with no branch to mispredict, and the first limit only keeps the conversion defined.
    constexpr double kAnyInt = 1e9;
    const double place = (priority - base_) * perWidth_;
    return std::abs(place) < kAnyInt ? std::clamp(static_cast<int>(place), 0, kBeyond) : place < 0 ? 0 : kBeyond;
  }
  [[gnu::always_inline]] void file(std::uint32_t entry, double priority) {
    const auto bucket = static_cast<unsigned>(bucketOf(priority));
    entries_[entry].next = heads_[bucket];
    heads_[bucket] = entry;
    filled_ |= std::uint64_t{1} << bucket;
  }
  void grow(std::size_t count);
  /// Moves the buckets up until one of them holds something. False if nothing is left.
  bool refill();

  std::array<std::uint32_t, kBeyond + 1> heads_{};
  /// A bit for each bucket that has entries.
  std::uint64_t filled_ = 0;
  double base_ = 0;
  double width_ = 0;
  double perWidth_ = 0;
  /// The first is not used.
  std::vector<Entry> entries_;
  std::uint32_t count_ = 0;
  OpenList far_;
};

}  // namespace ledgenav
