#include "search/search.hpp"

#include <algorithm>
#include <bit>

namespace ledgenav {
namespace {

// The goal waits behind every node that ties with it, so that all equally cheap ways to it have been compared. It is
// less than any link costs.
constexpr double kGoalDelay = 1.0 / 2048;

// The bits of a double that is not negative order as it does. The node replaces the lowest of them.
std::uint64_t keyOf(double priority, NodeId node) {
  return ((std::bit_cast<std::uint64_t>(priority) << 1U) & ~kKeyNodeMask) | node;
}

}  // namespace

void Search::start(const LinkSet& links, const Landmarks* landmarks, const SearchQuery& query) {
  links_ = &links;
  edges_ = query.isBackwards ? &links.incoming() : &links.outgoing();
  query_ = query;
  landmarks_ = query.goal != kNoNode && landmarks != nullptr && landmarks->isUseful() ? landmarks : nullptr;
  if (landmarks_ != nullptr) {
    goalRow_ = landmarks_->goalRow(query.goal);
  }
  if (stamp_ >= UINT32_MAX - 3) {
    records_.clear();
    stamp_ = 0;
  }
  records_.resize(links.idCount());
  stamp_ += 2;
  expanded_ = 0;
  open_.clear();
  records_[query.start] = {0, kNoNode, stamp_};
  open_.push(keyOf(0, query.start));
}

double Search::estimate(NodeId node) const {
  if (node == query_.goal) {
    return kGoalDelay;
  }
  if (landmarks_ != nullptr) {
    return landmarks_->estimate(node, goalRow_);
  }
  if (query_.goal == kNoNode || links_->topSpeed() == 0) {
    return 0;
  }
  return std::abs(links_->stand(node).position().x - links_->stand(query_.goal).position().x) / links_->topSpeed();
}

double Search::filteredCost(NodeId node, Edge edge) const {
  return query_.isBackwards ? query_.filter->costOf(*links_, edge.node, {node, edge.cost, edge.detail})
                            : query_.filter->costOf(*links_, node, edge);
}

void Search::expand(NodeId node) {
  const double base = records_[node].cost;
  for (const Edge& edge : edges_->of(node)) {
    Record& record = records_[edge.node];
    const bool isSeen = record.stamp >= stamp_;
    double cost = base + edge.cost;
    if (isSeen && cost > record.cost) {
      continue;
    }
    if (query_.filter != nullptr) {
      cost = base + filteredCost(node, edge);
      if (cost == kInfinity || (isSeen && cost > record.cost)) {
        continue;
      }
    }
    if (isSeen && cost == record.cost) {
      record.parent = links_->orderOf(node) < links_->orderOf(record.parent) ? node : record.parent;
    } else if (cost <= query_.maxCost) {
      record = {cost, node, stamp_};
      open_.push(keyOf(cost + estimate(edge.node), edge.node));
    }
  }
}

Search::State Search::advance(std::uint32_t maxNodes) {
  for (std::uint32_t left = maxNodes; !open_.isEmpty();) {
    const auto node = static_cast<NodeId>(open_.top() & kKeyNodeMask);
    if (node == query_.goal) {
      return State::ReachedGoal;
    }
    if (records_[node].stamp > stamp_) {
      open_.pop();
      continue;
    }
    if (left == 0) {
      return State::Running;
    }
    open_.pop();
    records_[node].stamp = stamp_ + 1;
    lastSettled_ = node;
    ++expanded_;
    --left;
    expand(node);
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
