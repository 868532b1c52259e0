#include "search/reachability.hpp"

#include <algorithm>

namespace ledgenav {
namespace {

constexpr std::size_t kPiece = 512;
constexpr int kWorkPerPiece = 4;
constexpr std::size_t kHubCount = 64;

}  // namespace

bool Reachability::build(const LinkSet& links, Budget& budget) {
  while (stage_ != Stage::Ready && !budget.isSpent()) {
    bool isOver = false;
    switch (stage_) {
      case Stage::Clear: isOver = clear(links); break;
      case Stage::FindRegions: isOver = findRegions(links); break;
      case Stage::JoinRegions: isOver = joinRegions(links); break;
      case Stage::ChooseHubs: isOver = chooseHubs(); break;
      default: isOver = spread(stage_ == Stage::SpreadDown);
    }
    budget.spend(kWorkPerPiece);
    if (isOver) {
      stage_ = static_cast<Stage>(static_cast<int>(stage_) + 1);
      cursor_ = 0;
    }
  }
  return isReady();
}

bool Reachability::clear(const LinkSet& links) {
  if (cursor_ == 0) {
    for (auto* list : {&marks_, &open_, &byRegion_}) {
      list->clear();
      list->reserve(links.idCount());
    }
    visits_.clear();
    visits_.reserve(links.idCount());
    regions_.clear();
    regions_.reserve(links.idCount() / 64);
    exits_.clear();
    hubs_.clear();
  }
  cursor_ = std::min(cursor_ + (8 * kPiece), links.idCount());
  marks_.resize(cursor_);
  return cursor_ == links.idCount();
}

// Tarjan's algorithm, with its recursion in `visits_`.
bool Reachability::findRegions(const LinkSet& links) {
  const auto enter = [&](NodeId node) {
    open_.push_back(node);
    marks_[node] = static_cast<std::uint32_t>(open_.size());
    visits_.push_back({node, 0, marks_[node]});
  };
  for (std::size_t i = 0; i < kPiece; ++i) {
    if (visits_.empty()) {
      if (cursor_ == marks_.size()) {
        return true;
      }
      if (const auto root = static_cast<NodeId>(cursor_++); marks_[root] == 0) {
        enter(root);
      }
      continue;
    }
    Visit& visit = visits_.back();
    const std::span<const Edge> edges = links.outgoing().of(visit.node);
    std::uint32_t lowest = marks_[visit.node];
    for (; visit.nextEdge < edges.size(); ++visit.nextEdge) {
      const std::uint32_t mark = edges[visit.nextEdge].isOpen() ? marks_[edges[visit.nextEdge].node] : lowest;
      if (mark == 0) {
        break;
      }
      lowest = std::min(lowest, mark);
    }
    marks_[visit.node] = lowest;
    if (visit.nextEdge < edges.size()) {
      enter(edges[visit.nextEdge].node);
      continue;
    }
    if (lowest == visit.place) {
      closeRegion(lowest);
    }
    visits_.pop_back();
  }
  return false;
}

void Reachability::closeRegion(std::uint32_t place) {
  const auto members = std::span(open_).subspan(place - 1);
  for (const NodeId node : members) {
    marks_[node] = kFirstRegion + static_cast<std::uint32_t>(regions_.size());
  }
  byRegion_.insert(byRegion_.end(), members.begin(), members.end());
  regions_.push_back({.size = static_cast<std::uint32_t>(members.size())});
  open_.resize(place - 1);
}

bool Reachability::joinRegions(const LinkSet& links) {
  for (const std::size_t end = std::min(cursor_ + kPiece, byRegion_.size()); cursor_ < end; ++cursor_) {
    const std::uint32_t own = regionOf(byRegion_[cursor_]);
    for (const Edge& edge : links.outgoing().of(byRegion_[cursor_])) {
      const std::uint32_t other = regionOf(edge.node);
      if (other != own && edge.isOpen() && regions_[other].stamp != own) {
        regions_[other].stamp = own;
        regions_[own].firstExit = static_cast<std::uint32_t>(exits_.size()) - regions_[own].exitCount++;
        exits_.push_back(other);
      }
    }
  }
  if (cursor_ < byRegion_.size()) {
    return false;
  }
  stamp_ = static_cast<std::uint32_t>(regions_.size());
  visits_ = std::vector<Visit>();
  byRegion_ = std::vector<NodeId>();
  open_ = std::vector<NodeId>();
  return true;
}

bool Reachability::chooseHubs() {
  for (const std::size_t end = std::min(cursor_ + kPiece, regions_.size()); cursor_ < end; ++cursor_) {
    if (hubs_.size() == kHubCount && regions_[cursor_].size > hubs_.front() >> 32U) {
      hubs_.erase(hubs_.begin());
    }
    if (hubs_.size() < kHubCount) {
      const std::uint64_t hub = (std::uint64_t{regions_[cursor_].size} << 32U) | cursor_;
      hubs_.insert(std::ranges::upper_bound(hubs_, hub), hub);
    }
  }
  if (cursor_ < regions_.size()) {
    return false;
  }
  for (std::size_t bit = 0; bit < hubs_.size(); ++bit) {
    Region& hub = regions_[static_cast<std::uint32_t>(hubs_[bit])];
    hub.hubsAfter = hub.hubsBefore = std::uint64_t{1} << bit;
    largestSize_ = hub.size;
  }
  return true;
}

bool Reachability::spread(bool isDownwards) {
  for (const std::size_t end = std::min(cursor_ + kPiece, regions_.size()); cursor_ < end; ++cursor_) {
    Region& region = regions_[isDownwards ? regions_.size() - 1 - cursor_ : cursor_];
    for (const std::uint32_t exit : std::span(exits_).subspan(region.firstExit, region.exitCount)) {
      regions_[exit].hubsBefore |= isDownwards ? region.hubsBefore : 0;
      region.hubsAfter |= regions_[exit].hubsAfter;
    }
  }
  return cursor_ == regions_.size();
}

// Whatever leads to the start leads to the goal, and the start leads wherever the goal does.
bool Reachability::mayReach(std::uint32_t from, std::uint32_t to) const {
  return from >= to && (regions_[from].hubsBefore & ~regions_[to].hubsBefore) == 0 &&
         (regions_[to].hubsAfter & ~regions_[from].hubsAfter) == 0;
}

bool Reachability::reaches(NodeId from, NodeId to) {
  const std::uint32_t start = regionOf(from);
  const std::uint32_t goal = regionOf(to);
  if (start == goal || (regions_[start].hubsAfter & regions_[goal].hubsBefore) != 0) {
    return true;
  }
  if (!mayReach(start, goal)) {
    return false;
  }
  // No hub lies between the two, so what is left to try is a few small regions.
  if (++stamp_ == 0) {
    std::ranges::for_each(regions_, [](Region& region) { region.stamp = 0; });
    stamp_ = 1;
  }
  open_.assign(1, start);
  while (!open_.empty()) {
    const Region& region = regions_[open_.back()];
    open_.pop_back();
    for (const std::uint32_t exit : std::span(exits_).subspan(region.firstExit, region.exitCount)) {
      if (exit == goal) {
        return true;
      }
      if (regions_[exit].stamp != stamp_ && mayReach(exit, goal)) {
        regions_[exit].stamp = stamp_;
        open_.push_back(exit);
      }
    }
  }
  return false;
}

std::size_t Reachability::byteSize() const {
  return std::span(marks_).size_bytes() + std::span(regions_).size_bytes() + std::span(exits_).size_bytes();
}

}  // namespace ledgenav
