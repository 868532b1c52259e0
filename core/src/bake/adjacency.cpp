#include "bake/adjacency.hpp"

#include <algorithm>

namespace ledgenav {

void Adjacency::reserve(std::size_t nodeCount, std::size_t edgeCount) {
  lists_.reserve(nodeCount);
  edges_.reserve(edgeCount);
}

void Adjacency::replace(NodeId node, std::span<const Edge> edges) {
  List& list = lists_[node];
  if (edges.size() <= list.count) {
    std::ranges::copy(edges, edges_.begin() + list.first);
    wasted_ += list.count - edges.size();
  } else {
    wasted_ += list.count;
    list.first = static_cast<std::uint32_t>(edges_.size());
    edges_.insert(edges_.end(), edges.begin(), edges.end());
  }
  list.count = static_cast<std::uint32_t>(edges.size());
  compactIfWasteful();
}

void Adjacency::add(NodeId node, Edge edge) {
  List& list = lists_[node];
  if (list.first + list.count != edges_.size()) {
    const std::size_t first = edges_.size();
    edges_.resize(first + list.count);
    std::copy_n(edges_.data() + list.first, list.count, edges_.data() + first);
    wasted_ += list.count;
    list.first = static_cast<std::uint32_t>(first);
  }
  edges_.push_back(edge);
  ++list.count;
  compactIfWasteful();
}

void Adjacency::remove(NodeId node, Edge edge) {
  const auto removed = std::ranges::remove(of(node), edge).size();
  lists_[node].count -= static_cast<std::uint32_t>(removed);
  wasted_ += removed;
}

void Adjacency::allot(NodeId node) {
  List& list = lists_[node];
  list.first = static_cast<std::uint32_t>(edges_.size());
  edges_.resize(edges_.size() + list.count);
  list.count = 0;
}

void Adjacency::compactIfWasteful() {
  if (wasted_ <= edgeCount() + lists_.size()) {
    return;
  }
  std::vector<Edge> packed;
  packed.reserve(edges_.size());
  for (List& list : lists_) {
    const Edge* first = edges_.data() + list.first;
    list.first = static_cast<std::uint32_t>(packed.size());
    packed.insert(packed.end(), first, first + list.count);
  }
  edges_ = std::move(packed);
  wasted_ = 0;
}

}  // namespace ledgenav
