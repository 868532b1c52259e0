#include "search/landmarks.hpp"

#include <algorithm>

#include "motion/sweep.hpp"

namespace ledgenav {
namespace {

// Stands for every cost too large to hold. Capping costs keeps them valid bounds.
constexpr std::uint16_t kFar = UINT16_MAX;
constexpr NodeId kPlacePiece = 512;
constexpr int kSpreadPiece = 128;
// Most savings die out within a few nodes. Those are mended at once, so that their lanes stay in use.
constexpr int kMendAtOnce = 32;
// A lane that is already behind will not catch up at once, and only keeps its queue from growing.
constexpr int kMendBehind = 2;
constexpr int kWorkPerPiece = 5;
// In a scattered level every node starts with this many times the cost of walking straight from the landmark's place.
// Links undercut that, so the nearest node of each piece comes to act as its landmark.
constexpr double kDetour = 3;
// Keeps rounding from making a link one quantum dearer than it is.
constexpr double kShade = 1 - 1e-6;

constexpr Landmarks::Row farRow() {
  Landmarks::Row row{};
  row.lanes.fill(kFar);
  return row;
}

// Places round the level, as fractions of it: corners first, so that the first few are the most useful.
constexpr std::array<Vec2, Landmarks::kCount> kPlaces{{{0, 0},
                                                       {1, 1},
                                                       {1, 0},
                                                       {0, 1},
                                                       {0.5, 0},
                                                       {0.5, 1},
                                                       {0, 0.5},
                                                       {1, 0.5},
                                                       {0.17, 0},
                                                       {0.83, 1},
                                                       {0.83, 0},
                                                       {0.17, 1},
                                                       {0.33, 0},
                                                       {0.67, 1},
                                                       {0.67, 0},
                                                       {0.33, 1}}};

Vec2 placeOf(std::size_t landmark, const NodeMap& nodes) {
  const Vec2 place = kPlaces[landmark];
  const bool isTall = nodes.height() > nodes.width();
  return {(isTall ? place.y : place.x) * nodes.width(), (isTall ? place.x : place.y) * nodes.height()};
}

// The quantum divides the cost of walking one cell, so that the commonest link loses nothing to rounding. Of the few
// finest that are at least `wanted`, it is the one that loses least on a sample of the others.
double chooseQuantum(const LinkSet& links, double walk, double wanted) {
  constexpr std::size_t kSample = 128;
  double best = wanted * kShade;
  double leastLoss = kInfinity;
  const int most = floorToInt(walk / wanted);
  for (int parts = most; parts > std::max(most / 2, most - 8); --parts) {
    const double quantum = walk / parts * kShade;
    double loss = 0;
    for (std::size_t node = 0; node < links.idCount(); node += 1 + (links.idCount() / kSample)) {
      for (const Edge& edge : links.outgoing().of(static_cast<NodeId>(node))) {
        loss += edge.isOpen() ? edge.cost - (std::floor(edge.cost / quantum) * quantum) : 0;
      }
    }
    best = loss < leastLoss ? quantum : best;
    leastLoss = std::min(loss, leastLoss);
  }
  return best;
}

}  // namespace

Landmarks::Row Landmarks::goalRow(NodeId goal, bool isRough) const {
  Row row = rows_[goal];
  for (std::uint32_t unusable = ~usableLanes(isRough); unusable != 0; unusable &= unusable - 1) {
    const auto lane = static_cast<std::size_t>(std::countr_zero(unusable));
    row.lanes[lane] = lane < kCount ? 0 : kFar;
  }
  return row;
}

std::uint32_t Landmarks::quantaOf(float cost) const {
  return static_cast<std::uint32_t>(static_cast<std::int32_t>(std::min(cost * quantaPerCost_, double{kFar})));
}

bool Landmarks::build(const LinkSet& links, const Reachability& regions, Budget& budget) {
  while (!isComplete() && !budget.isSpent()) {
    if (pending_ != 0) {
      // The lanes take turns, so that one with far to go does not hold up the rest.
      turn_ =
          (turn_ + 1 + static_cast<std::size_t>(std::countr_zero(std::rotr(pending_, static_cast<int>(turn_) + 1)))) %
          kLanes;
      spread(links, turn_, kSpreadPiece);
    } else if (!regions.isReady()) {
      break;
    } else if (quantum_ == 0 || (hasOverflowed_ && placed_ <= 2)) {
      beginBuild(links, regions);
    } else {
      placePiece(links, regions);
    }
    budget.spend(kWorkPerPiece);
  }
  return isComplete();
}

// The quantum is sized for a level that can be crossed fairly straight, and grows if the first landmark shows
// otherwise.
void Landmarks::beginBuild(const LinkSet& links, const Reachability& regions) {
  isScattered_ = regions.largestSize() < links.idCount() / 4;
  const double walk = static_cast<float>(1 / links.mover().runSpeed);
  const double across = (isScattered_ ? kDetour : 1) * walk * (links.nodes().width() + (2.0 * links.nodes().height()));
  const double wanted = quantum_ == 0 ? 1.25 * across / kFar : 3 * quantum_;
  quantum_ = chooseQuantum(links, walk, wanted);
  quantaPerCost_ = 1 / quantum_;
  hasOverflowed_ = false;
  seeded_ = filled_ = 0;
  placed_ = 0;
  cursor_ = 0;
  rows_.reserve(links.idCount() + (links.idCount() / 32));
}

// As if the landmarks so far repelled the node. The least crowded lies on the level's rim or deep in a dead end.
double Landmarks::crowding(NodeId node, std::size_t landmarks) const {
  float sum = 0;
  for (std::size_t i = 0; i < landmarks; ++i) {
    sum += 1 / std::sqrt(static_cast<float>(1 + rows_[node].lanes[i] + rows_[node].lanes[i + kCount]));
  }
  return sum;
}

void Landmarks::placePiece(const LinkSet& links, const Reachability& regions) {
  const std::size_t index = placed_ / 2;
  const std::size_t lane = index + (placed_ % 2 * kCount);
  const Vec2 place = placeOf(index, links.nodes());
  const double quantaPerCell = kDetour * quantaPerCost_ / links.mover().runSpeed;
  if (cursor_ == 0) {
    seeded_ &= ~(1U << lane);
    filled_ &= seeded_;
    landmarkScore_ = kInfinity;
    ++epoch_;
  }
  const auto end = static_cast<NodeId>(std::min<std::size_t>(cursor_ + kPlacePiece, links.idCount()));
  resizeSnugly(rows_, std::max<std::size_t>(rows_.size(), end), farRow());
  for (; cursor_ < end; ++cursor_) {
    rows_[cursor_].lanes[lane] = kFar;
    const auto distance = [&] { return lengthOf(links.stand(cursor_).position() - place); };
    if (isScattered_) {
      lower(lane, cursor_, static_cast<std::uint32_t>(std::min(distance() * quantaPerCell, double{kFar})));
    } else if (regions.isInLargeRegion(cursor_)) {
      const double score = index == 0 ? distance() : crowding(cursor_, index);
      landmark_ = score < landmarkScore_ ? cursor_ : landmark_;
      landmarkScore_ = std::min(score, landmarkScore_);
    }
  }
  if (cursor_ < links.idCount()) {
    // A lane is not spread until all of it has been cleared.
    pending_ &= ~(1U << lane);
    return;
  }
  if (landmarkScore_ != kInfinity) {
    lower(lane, landmark_, 0);
  }
  seeded_ |= queues_[lane].isEmpty() ? 0 : 1U << lane;
  pending_ |= seeded_ & (1U << lane);
  ++placed_;
  cursor_ = 0;
}

void Landmarks::lower(std::size_t lane, NodeId node, std::uint32_t cost) {
  std::uint16_t& known = rows_[node].lanes[lane];
  if (cost < known) {
    known = static_cast<std::uint16_t>(cost);
    queues_[lane].push((std::uint64_t{cost} << kKeyNodeBits) | node);
    pending_ |= 1U << lane;
  }
}

void Landmarks::spread(const LinkSet& links, std::size_t lane, int count) {
  OpenList& queue = queues_[lane];
  const Adjacency& edges = lane < kCount ? links.outgoing() : links.incoming();
  for (int i = 0; i < count && !queue.isEmpty(); ++i) {
    const std::uint64_t key = queue.pop();
    const NodeId node = nodeOf(key);
    const auto cost = static_cast<std::uint16_t>(key >> kKeyNodeBits);
    if (cost != rows_[node].lanes[lane]) {
      continue;
    }
    hasOverflowed_ = hasOverflowed_ || cost > kFar / 8 * 7;
    for (const Edge& edge : edges.of(node)) {
      lower(lane, edge.node, cost + quantaOf(edge.cost));
    }
  }
  if (queue.isEmpty()) {
    pending_ &= ~(1U << lane);
    if ((filled_ & (1U << lane)) == 0) {
      queue = {};
    }
    filled_ |= seeded_ & (1U << lane);
  }
}

void Landmarks::absorb(const LinkSet& links, const LinkChanges& changes) {
  if (seeded_ == 0) {
    return;
  }
  const std::uint32_t behind = pending_;
  resizeSnugly(rows_, links.idCount(), farRow());
  for (const NodeId node : changes.newNodes) {
    rows_[node] = farRow();
  }
  for (const AddedEdge& edge : changes.added) {
    const std::uint32_t quanta = quantaOf(edge.cost);
    for (std::uint32_t lanes = seeded_; lanes != 0; lanes &= lanes - 1) {
      const auto lane = static_cast<std::size_t>(std::countr_zero(lanes));
      const NodeId nearer = lane < kCount ? edge.from : edge.to;
      lower(lane, lane < kCount ? edge.to : edge.from, rows_[nearer].lanes[lane] + quanta);
    }
  }
  for (std::uint32_t lanes = pending_; lanes != 0; lanes &= lanes - 1) {
    const auto lane = static_cast<std::size_t>(std::countr_zero(lanes));
    const bool isBehind = (behind & (1U << lane)) != 0;
    spread(links, lane, isBehind ? kMendBehind * static_cast<int>(1 + changes.newNodes.size()) : kMendAtOnce);
  }
  // Removed edges leave the bounds true but ever looser, so after many the lanes are made again, one by one.
  changesSincePlaced_ += changes.removed.size();
  if (placed_ == kLanes && changesSincePlaced_ > links.idCount() / 8) {
    changesSincePlaced_ = 0;
    placed_ = 0;
  }
}

}  // namespace ledgenav
