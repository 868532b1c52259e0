// The edges of a graph in one flat array, in which the list of any one node can be replaced.
#pragma once

#include <cstdint>
#include <limits>
#include <span>
#include <vector>

namespace ledgenav {

/// A node within one LinkSet. Unlike a NodeIndex, it stays the same when an edit adds or removes other nodes.
using NodeId = std::uint32_t;
inline constexpr NodeId kNoNode = UINT32_MAX;

struct Edge {
  /// The node at the other end.
  NodeId node = kNoNode;
  float cost = 0;
  /// The LinkType in the low bits; above them, which Flight or ExtraLink has the rest.
  std::uint32_t detail = 0;

  /// False while a zone closes it.
  [[nodiscard]] bool isOpen() const { return cost != std::numeric_limits<float>::infinity(); }
  friend bool operator==(Edge, Edge) = default;
};

/// For a list that is being filled and is `fraction` complete: if it is about to run out of room, reserves what it
/// looks likely to need. An early guess is not trusted for more than a few times the present size.
template <class Item>
void reserveProjected(std::vector<Item>& items, double fraction) {
  constexpr std::size_t kHeadroom = 512;
  if (fraction < 1 && items.capacity() - items.size() < kHeadroom) {
    const double growth = fraction < 1.0 / 64 ? 4 : 1.08 / fraction;
    items.reserve(static_cast<std::size_t>(static_cast<double>(items.size()) * growth) + (2 * kHeadroom));
  }
}

class Adjacency {
 public:
  [[nodiscard]] std::span<const Edge> of(NodeId node) const {
    return {edges_.data() + lists_[node].first, lists_[node].count};
  }
  [[nodiscard]] std::span<Edge> of(NodeId node) { return {edges_.data() + lists_[node].first, lists_[node].count}; }
  [[nodiscard]] std::size_t edgeCount() const { return edges_.size() - wasted_; }
  [[nodiscard]] std::size_t byteSize() const { return (lists_.size() * sizeof(List)) + (edges_.size() * sizeof(Edge)); }

  void reserve(std::size_t nodeCount, std::size_t edgeCount);
  void makeRoom(double fraction) { reserveProjected(edges_, fraction); }
  void addNode() { lists_.emplace_back(); }
  /// `edges` must not point into this object. Spans from `of` are invalid after any of these.
  void replace(NodeId node, std::span<const Edge> edges);
  void add(NodeId node, Edge edge);
  void remove(NodeId node, Edge edge);

  /// Fills lists whose edges come in any order: `count` each edge, `allot` each node once, then `place` each edge.
  void count(NodeId node) { ++lists_[node].count; }
  void allot(NodeId node);
  void place(NodeId node, Edge edge) { edges_[lists_[node].first + lists_[node].count++] = edge; }

 private:
  struct List {
    std::uint32_t first = 0;
    std::uint32_t count = 0;
  };

  void compactIfWasteful();

  std::vector<List> lists_;
  std::vector<Edge> edges_;
  std::size_t wasted_ = 0;
};

}  // namespace ledgenav
