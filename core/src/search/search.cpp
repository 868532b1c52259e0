#include "search/search.hpp"

#include <algorithm>

namespace ledgenav {
namespace {

// The goal waits behind every node that ties with it, so that all equally cheap ways to it have been compared. It is
// less than any link costs.
constexpr double kGoalDelay = 1.0 / 2048;

// Walking towards the goal leaves the priority the same but for rounding.
constexpr double kSamePriority = 1e-4;
// A greedy search still counts this share of the cost so far, which keeps it from wandering.
constexpr double kGreedyShare = 0.25;

// A bucket is a sixteenth of the cost of walking a cell, or of this for a slow body. Wider ones are hardly quicker, and
// more nodes are expanded twice.
constexpr double kDearestCell = 0.25;
constexpr double kBucketsPerCell = 16;

}  // namespace

double costLimit(double maxCost) {
  if (!(maxCost >= 0)) {
    fail(ErrorCode::InvalidArgument, "maxCost must be zero or more, got %g", maxCost);
  }
  return maxCost * (1 + 1e-7);
}

void Search::start(const LinkSet& links, const Landmarks* landmarks, const SearchQuery& query) {
  links_ = &links;
  edges_ = query.isBackwards ? &links.incoming() : &links.outgoing();
  query_ = query;
  limit_ = std::min(query.maxCost, std::numeric_limits<double>::max());
  goalPosition_ = query.goal == kNoNode ? Vec2{} : links.stand(query.goal).position();
  costPerCell_ = query.goal == kNoNode || links.topSpeed() == 0 ? 0 : 1 / links.topSpeed();
  priority_ = estimate(query.start);
  landmarks_ = nullptr;
  if (query.goal != kNoNode && landmarks != nullptr && landmarks->isUseful(query.isGreedy)) {
    goalRow_ = landmarks->goalRow(query.goal, query.isGreedy);
    // In a small region that no landmark is joined to, the plain distance says more.
    if (const double bound = landmarks->estimate(query.start, goalRow_); bound >= priority_ / 2) {
      landmarks_ = landmarks;
      priority_ = bound;
    }
  }
  if (stamp_ >= UINT32_MAX - 3) {
    records_.clear();
    stamp_ = 0;
  }
  if (records_.size() != links.idCount()) {
    resizeSnugly(records_, links.idCount());
  }
  stamp_ += 2;
  expanded_ = 0;
  next_ = query.start;
  isUsual_ = landmarks_ != nullptr && query.filter == nullptr && !query.isGreedy;
  if (isUsual_) {
    buckets_.clear(priority_, std::min(1 / links.mover().runSpeed, kDearestCell) / kBucketsPerCell);
    priority_ += buckets_.width();
  } else {
    open_.clear();
  }
  records_[query.start] = {0, kNoNode, stamp_};
}

// Without landmarks.
double Search::estimate(NodeId node) const {
  if (costPerCell_ == 0) {
    return 0;
  }
  const Vec2 delta = links_->stand(node).position() - goalPosition_;
  return (std::abs(delta.x) + (query_.isGreedy ? std::abs(delta.y) : 0)) * costPerCell_;
}

double Search::filteredCost(NodeId node, Edge edge) const {
  return query_.isBackwards ? query_.filter->costOf(*links_, edge.node, {node, edge.cost, edge.detail})
                            : query_.filter->costOf(*links_, node, edge);
}

template <bool kIsUsual>
[[gnu::always_inline]] inline void Search::enqueue(double priority, NodeId node) {
  if constexpr (kIsUsual) {
    buckets_.push(priority, node);
  } else {
    open_.push(keyOf(priority, node));
  }
}

template <bool kIsUsual>
[[gnu::always_inline]] inline NodeId Search::dequeue(double& priority) {
  if constexpr (kIsUsual) {
    return buckets_.pop(priority);
  }
  if (open_.isEmpty()) {
    return kNoNode;
  }
  const std::uint64_t key = open_.pop();
  priority = priorityOf(key) + kSamePriority;
  return nodeOf(key);
}

template <bool kIsUsual>
[[gnu::always_inline]] inline NodeId Search::expand(NodeId node, double priority, const Landmarks::Row& goalRow) {
  Record* const records = records_.data();
  const double base = records[node].cost;
  const std::uint32_t stamp = stamp_;
  const bool isGreedy = !kIsUsual && query_.isGreedy;
  NodeId next = kNoNode;
  const std::span<const Edge> edges = edges_->of(node);
  if constexpr (kIsUsual) {
    buckets_.reserve(edges.size());
  }
  for (const Edge& edge : edges) {
    const NodeId to = edge.node;
    Record& record = records[to];
    const bool isSeen = record.stamp >= stamp;
    double cost = base + edge.cost;
    if (!kIsUsual && query_.filter != nullptr && (!isSeen || cost <= record.cost)) {
      cost = base + filteredCost(node, edge);
    }
    if (isSeen && (cost >= record.cost || isGreedy)) {
      if (cost == record.cost && links_->comesBefore(node, record.parent)) {
        record.parent = node;
      }
      continue;
    }
    if (cost > limit_) {
      continue;
    }
    record = {cost, node, stamp};
    const double left = kIsUsual || landmarks_ != nullptr ? landmarks_->estimate(to, goalRow) : estimate(to);
    double own = (isGreedy ? cost * kGreedyShare : cost) + left;
    if (to == query_.goal) [[unlikely]] {
      own = isGreedy ? 0 : cost + kGoalDelay + (kIsUsual ? buckets_.width() : 0);
    } else if (next == kNoNode && own <= priority && !isGreedy) {
      next = to;
      continue;
    }
    enqueue<kIsUsual>(own, to);
  }
  return next;
}

// What changes with each node is held in locals, as stores to the records might otherwise alias it.
template <bool kIsUsual>
Search::State Search::run(std::uint32_t maxNodes) {
  const Landmarks::Row goalRow = goalRow_;
  double priority = priority_;
  NodeId next = next_;
  NodeId last = kNoNode;
  std::uint32_t count = 0;
  State state = State::Running;
  for (;; ++count) {
    if (next == kNoNode) {
      do {
        next = dequeue<kIsUsual>(priority);
      } while (next != kNoNode && isSettled(next));
    }
    if (next == kNoNode || next == query_.goal) {
      state = next == kNoNode ? State::Exhausted : State::ReachedGoal;
      break;
    }
    if (count == maxNodes) {
      break;
    }
    last = next;
    records_[last].stamp = stamp_ + 1;
    next = expand<kIsUsual>(last, priority, goalRow);
  }
  priority_ = priority;
  next_ = next;
  lastSettled_ = last;
  expanded_ += count;
  return state;
}

Search::State Search::advance(std::uint32_t maxNodes) { return isUsual_ ? run<true>(maxNodes) : run<false>(maxNodes); }

NodeId Search::settleNext() {
  advance(1);
  return lastSettled_;
}

[[gnu::always_inline]] inline Edge Search::cheapestEdge(NodeId from, NodeId to) const {
  if (query_.filter == nullptr && links_->extraLinks().empty()) {
    return *std::ranges::find(links_->outgoing().of(from), to, &Edge::node);
  }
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
  const bool isBackwards = query_.isBackwards;
  for (NodeId parent = parentOf(node); parent != kNoNode; node = parent, parent = parentOf(node)) {
    route.edges.push_back(cheapestEdge(isBackwards ? node : parent, isBackwards ? parent : node));
  }
  if (!isBackwards) {
    std::ranges::reverse(route.edges);
  }
}

}  // namespace ledgenav
