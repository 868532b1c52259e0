#include "search/search.hpp"

#include <algorithm>
#include <bit>

namespace ledgenav {
namespace {

// The goal waits behind every node that ties with it, so that all equally cheap ways to it have been compared. It is
// less than any link costs.
constexpr double kGoalDelay = 1.0 / 2048;

// Walking towards the goal leaves the priority the same but for rounding.
constexpr double kSamePriority = 1e-4;
// A greedy search still counts this share of the cost so far, which keeps it from wandering.
constexpr double kGreedyShare = 0.25;

// The bits of a double that is not negative order as it does. The node replaces the lowest of them.
std::uint64_t keyOf(double priority, NodeId node) {
  return ((std::bit_cast<std::uint64_t>(priority) << 1U) & ~kKeyNodeMask) | node;
}

}  // namespace

void Search::start(const LinkSet& links, const Landmarks* landmarks, const SearchQuery& query) {
  links_ = &links;
  edges_ = query.isBackwards ? &links.incoming() : &links.outgoing();
  query_ = query;
  limit_ = std::min(query.maxCost, std::numeric_limits<double>::max());
  costShare_ = query.isGreedy ? kGreedyShare : 1;
  landmarks_ =
      query.goal != kNoNode && landmarks != nullptr && landmarks->isUseful(query.isGreedy) ? landmarks : nullptr;
  if (landmarks_ != nullptr) {
    goalRow_ = landmarks_->goalRow(query.goal, query.isGreedy);
    // In a small region that no landmark is joined to, the plain distance says more.
    landmarks_ = landmarks_->estimate(query.start, goalRow_) < estimate(query.start) / 2 ? nullptr : landmarks_;
  }
  if (stamp_ >= UINT32_MAX - 3) {
    records_.clear();
    stamp_ = 0;
  }
  records_.resize(links.idCount());
  stamp_ += 2;
  expanded_ = 0;
  next_ = kNoNode;
  open_.clear();
  records_[query.start] = {0, kNoNode, stamp_};
  open_.push(keyOf(0, query.start));
}

// Without landmarks.
double Search::estimate(NodeId node) const {
  if (query_.goal == kNoNode || links_->topSpeed() == 0) {
    return 0;
  }
  const Vec2 delta = links_->stand(node).position() - links_->stand(query_.goal).position();
  return (std::abs(delta.x) + (query_.isGreedy ? std::abs(delta.y) : 0)) / links_->topSpeed();
}

double Search::filteredCost(NodeId node, Edge edge) const {
  return query_.isBackwards ? query_.filter->costOf(*links_, edge.node, {node, edge.cost, edge.detail})
                            : query_.filter->costOf(*links_, node, edge);
}

[[gnu::always_inline]] inline NodeId Search::expand(NodeId node) {
  Record* const records = records_.data();
  const double base = records[node].cost;
  const std::uint32_t stamp = stamp_;
  NodeId next = kNoNode;
  for (const Edge& edge : edges_->of(node)) {
    Record& record = records[edge.node];
    const double known = record.stamp >= stamp ? record.cost : limit_;
    double cost = base + edge.cost;
    if (cost <= known && query_.filter != nullptr) {
      cost = base + filteredCost(node, edge);
    }
    if (cost > known) {
      continue;
    }
    if (record.stamp >= stamp && (cost == known || query_.isGreedy)) {
      record.parent = cost == known && links_->comesBefore(node, record.parent) ? node : record.parent;
      continue;
    }
    record = {cost, node, stamp};
    const double left = landmarks_ != nullptr ? landmarks_->estimate(edge.node, goalRow_) : estimate(edge.node);
    const double priority = (cost * costShare_) + (edge.node == query_.goal ? kGoalDelay : left);
    if (next == kNoNode && priority <= priority_ && edge.node != query_.goal) {
      next = edge.node;
    } else {
      open_.push(keyOf(priority, edge.node));
    }
  }
  return next;
}

Search::State Search::advance(std::uint32_t maxNodes) {
  for (std::uint32_t left = maxNodes; next_ != kNoNode || !open_.isEmpty();) {
    const std::uint64_t key = open_.top();
    const NodeId node = next_ != kNoNode ? next_ : static_cast<NodeId>(key & kKeyNodeMask);
    if (node == query_.goal) {
      return State::ReachedGoal;
    }
    const bool isStale = records_[node].stamp > stamp_;
    if (left == 0 && !isStale) {
      return State::Running;
    }
    if (next_ == kNoNode) {
      open_.pop();
      priority_ = std::bit_cast<double>(key >> 1U) + kSamePriority;
    }
    if (!isStale) {
      records_[node].stamp = stamp_ + 1;
      lastSettled_ = node;
      ++expanded_;
      --left;
      next_ = expand(node);
    }
  }
  return State::Exhausted;
}

NodeId Search::settleNext() {
  lastSettled_ = kNoNode;
  advance(1);
  return lastSettled_;
}

Edge Search::cheapestEdge(NodeId from, NodeId to) const {
  Edge best{to, std::numeric_limits<float>::infinity()};
  for (const Edge& edge : links_->outgoing().of(from)) {
    if (edge.node == to) {
      const auto cost =
          query_.filter == nullptr ? edge.cost : static_cast<float>(query_.filter->costOf(*links_, from, edge));
      best = cost < best.cost ? Edge{to, cost, edge.detail} : best;
    }
  }
  return best;
}

void Search::routeOf(NodeId node, Route& route) const {
  route.cost = records_[node].cost;
  route.start = query_.isBackwards ? node : query_.start;
  route.edges.clear();
  for (NodeId parent = records_[node].parent; parent != kNoNode; node = parent, parent = records_[node].parent) {
    route.edges.push_back(query_.isBackwards ? cheapestEdge(node, parent) : cheapestEdge(parent, node));
  }
  if (!query_.isBackwards) {
    std::ranges::reverse(route.edges);
  }
}

}  // namespace ledgenav
