#include "search/landmarks.hpp"

#include <algorithm>

namespace ledgenav {
namespace {

// Stands for every cost too large to hold. Capping costs keeps them valid bounds.
constexpr std::uint16_t kFar = UINT16_MAX;
constexpr NodeId kPlacePiece = 1024;
constexpr int kSpreadPiece = 128;
// Most savings die out within a few nodes. Those are mended at once, so that their lanes stay in use.
constexpr int kMendAtOnce = 32;
constexpr int kWorkPerPiece = 5;
// Keeps rounding from making a link one quantum dearer than it is.
constexpr double kShade = 1 - 1e-6;

constexpr Landmarks::Row farRow() {
  Landmarks::Row row{};
  row.lanes.fill(kFar);
  return row;
}

// Where a landmark should be, as fractions of the level: corners first, so that the first few are the most useful.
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
      beginBuild(links);
    } else {
      placePiece(links, regions);
    }
    budget.spend(kWorkPerPiece);
  }
  return isComplete();
}

// The quantum divides the cost of walking one cell, so that the commonest link loses nothing to rounding. It is sized
// for a level that can be crossed fairly straight, and grows if the first landmark shows otherwise.
void Landmarks::beginBuild(const LinkSet& links) {
  const double walk = static_cast<float>(1 / links.mover().runSpeed);
  const double wanted =
      quantum_ == 0 ? 1.25 * walk * (links.nodes().width() + (2.0 * links.nodes().height())) / kFar : 3 * quantum_;
  quantum_ = (wanted > walk ? wanted : walk / std::floor(walk / wanted)) * kShade;
  quantaPerCost_ = 1 / quantum_;
  hasOverflowed_ = false;
  seeded_ = filled_ = 0;
  placed_ = 0;
  cursor_ = 0;
  rows_.reserve(links.idCount() + (links.idCount() / 8));
}

void Landmarks::placePiece(const LinkSet& links, const Reachability& regions) {
  const std::size_t lane = (placed_ / 2) + (placed_ % 2 * kCount);
  const Vec2 place = placeOf(placed_ / 2, links.nodes());
  if (cursor_ == 0) {
    seeded_ &= ~(1U << lane);
    filled_ &= seeded_;
    landmarkDistance_ = kInfinity;
    ++epoch_;
  }
  const auto end = static_cast<NodeId>(std::min<std::size_t>(cursor_ + kPlacePiece, links.idCount()));
  rows_.resize(std::max<std::size_t>(rows_.size(), end), farRow());
  for (; cursor_ < end; ++cursor_) {
    rows_[cursor_].lanes[lane] = kFar;
    const Stand& stand = links.stand(cursor_);
    const double distance = std::abs(stand.col - place.x) + std::abs(stand.row - place.y);
    if (distance < landmarkDistance_ && regions.isInLargeRegion(cursor_)) {
      landmark_ = cursor_;
      landmarkDistance_ = distance;
    }
  }
  if (cursor_ < links.idCount()) {
    return;
  }
  if (landmarkDistance_ != kInfinity) {
    seeded_ |= 1U << lane;
    lower(lane, landmark_, 0);
  }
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
    const auto node = static_cast<NodeId>(key & kKeyNodeMask);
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
    filled_ |= seeded_ & (1U << lane);
  }
}

void Landmarks::absorb(const LinkSet& links, const LinkChanges& changes) {
  if (seeded_ == 0) {
    return;
  }
  rows_.resize(links.idCount(), farRow());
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
    spread(links, static_cast<std::size_t>(std::countr_zero(lanes)), kMendAtOnce);
  }
  // Removed edges leave the bounds true but ever looser, so after many the lanes are made again, one by one.
  changesSincePlaced_ += changes.removed.size();
  if (placed_ == kLanes && changesSincePlaced_ > links.idCount() / 8) {
    changesSincePlaced_ = 0;
    placed_ = 0;
  }
}

}  // namespace ledgenav
