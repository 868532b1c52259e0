// A min-heap of 64-bit keys. Callers pack the priority above the node, so that one comparison also breaks ties.
#pragma once

#include <algorithm>
#include <bit>
#include <cstdint>
#include <vector>

namespace ledgenav {

class OpenList {
 public:
  [[nodiscard]] bool isEmpty() const { return size_ == 0; }
  [[nodiscard]] std::uint64_t top() const { return keys_[0]; }

  void clear() {
    std::fill_n(keys_.begin(), size_, kVacant);
    size_ = 0;
  }

  void push(std::uint64_t key) {
    if (size_ + kArity >= keys_.size()) [[unlikely]] {
      grow();
    }
    std::uint64_t* keys = keys_.data();
    std::size_t at = size_++;
    for (; at > 0 && keys[(at - 1) / kArity] > key; at = (at - 1) / kArity) {
      keys[at] = keys[(at - 1) / kArity];
    }
    keys[at] = key;
  }

  std::uint64_t pop() {
    std::uint64_t* keys = keys_.data();
    const std::uint64_t smallest = keys[0];
    const std::uint64_t key = keys[--size_];
    keys[size_] = kVacant;
    std::size_t at = 0;
    for (std::size_t first = 1; first < size_; first = (at * kArity) + 1) {
      const std::size_t a = first + (keys[first + 1] < keys[first] ? 1 : 0);
      const std::size_t b = first + 2 + (keys[first + 3] < keys[first + 2] ? 1 : 0);
      const std::size_t child = keys[b] < keys[a] ? b : a;
      if (keys[child] >= key) {
        break;
      }
      keys[at] = keys[child];
      at = child;
    }
    keys[at] = size_ == 0 ? kVacant : key;
    return smallest;
  }

 private:
  static constexpr std::size_t kArity = 4;
  static constexpr std::size_t kInitialRoom = 64;
  /// Fills the unused room, so that a parent's four children can be compared without asking which exist.
  static constexpr std::uint64_t kVacant = UINT64_MAX;

  [[gnu::noinline]] void grow() { keys_.resize((2 * size_) + kInitialRoom, kVacant); }

  std::vector<std::uint64_t> keys_;
  std::size_t size_ = 0;
};

/// A NodeId fits in this many low bits of a key.
inline constexpr unsigned kKeyNodeBits = 25;
inline constexpr std::uint64_t kKeyNodeMask = (std::uint64_t{1} << kKeyNodeBits) - 1;

/// The bits of a double that is not negative order as it does. The node replaces the lowest of them.
[[nodiscard]] inline std::uint64_t keyOf(double priority, std::uint32_t node) {
  return ((std::bit_cast<std::uint64_t>(priority) << 1U) & ~kKeyNodeMask) | node;
}
[[nodiscard]] inline std::uint32_t nodeOf(std::uint64_t key) { return static_cast<std::uint32_t>(key & kKeyNodeMask); }
/// Never more than was put in.
[[nodiscard]] inline double priorityOf(std::uint64_t key) { return std::bit_cast<double>((key & ~kKeyNodeMask) >> 1U); }

}  // namespace ledgenav
