// The edges of a graph in one flat array, in which the list of any one node can be replaced.
#pragma once

#include <cstdint>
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

  friend bool operator==(Edge, Edge) = default;
};

class Adjacency {
 public:
  [[nodiscard]] std::span<const Edge> of(NodeId node) const {
    return {edges_.data() + lists_[node].first, lists_[node].count};
  }
  [[nodiscard]] std::span<Edge> of(NodeId node) { return {edges_.data() + lists_[node].first, lists_[node].count}; }
  [[nodiscard]] std::size_t edgeCount() const { return edges_.size() - wasted_; }
  [[nodiscard]] std::size_t byteSize() const { return (lists_.size() * sizeof(List)) + (edges_.size() * sizeof(Edge)); }

  void reserve(std::size_t nodeCount, std::size_t edgeCount);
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
