// The stages of the first bake, and the work on one chunk that repairs share with it.
#include "bake/baker.hpp"

#include <algorithm>

#include "bake/standing.hpp"

namespace ledgenav {
namespace {

constexpr std::size_t kNodesPerPiece = 512;
constexpr int kNodesPerWorkUnit = 32;
// Each stage's share of the time, on a level of ledges.
constexpr std::array kProgressAtStage{0.0, 0.01, 0.06, 0.12, 0.96, 0.98, 1.0, 1.0};

bool hangs(const Stand& stand) { return stand.is(Stand::kUsable) && !stand.is(Stand::kGround); }

}  // namespace

Baker::Baker(const Terrain& terrain, Mover mover)
    : links_(std::move(mover), terrain),
      clearance_(terrain, links_.mover()),
      linker_(terrain, clearance_, links_),
      chunksAcross_((terrain.width() + kChunkCols - 1) / kChunkCols),
      chunks_(chunkAt({terrain.width() - 1, terrain.height() - 1}) + 1) {}

std::size_t Baker::chunkAt(CellCoord cell) const {
  const int chunk = ((cell.row - kSkyRow) / kChunkRows * chunksAcross_) + (cell.col / kChunkCols);
  return static_cast<std::size_t>(chunk);
}

CellBox Baker::cellsOf(std::size_t chunk) const {
  const int left = static_cast<int>(chunk) % chunksAcross_ * kChunkCols;
  const int top = (static_cast<int>(chunk) / chunksAcross_ * kChunkRows) + kSkyRow;
  return {left, top, left + kChunkCols - 1, top + kChunkRows - 1};
}

std::size_t Baker::stageLength() const {
  if (stage_ <= Stage::Stands) {
    return links_.idsByRow_.size();
  }
  return stage_ <= Stage::Links ? chunks_.size() : (links_.idCount() / kNodesPerPiece) + 1;
}

double Baker::progress() const {
  const auto stage = static_cast<std::size_t>(stage_);
  const double part = static_cast<double>(cursor_) / static_cast<double>(stageLength());
  return kProgressAtStage[stage] + ((kProgressAtStage[stage + 1] - kProgressAtStage[stage]) * part);
}

bool Baker::bakeUntil(Stage end, const Terrain& terrain, Budget& budget) {
  while (stage_ != end && !budget.isSpent()) {
    bakePiece(terrain, budget);
    if (cursor_ == stageLength()) {
      stage_ = static_cast<Stage>(static_cast<int>(stage_) + 1);
      cursor_ = 0;
    }
  }
  return stage_ == end;
}

void Baker::bakePiece(const Terrain& terrain, Budget& budget) {
  const int row = static_cast<int>(cursor_) + kSkyRow;
  const auto firstNode = static_cast<NodeId>(cursor_ * kNodesPerPiece);
  const std::size_t endNode = std::min(firstNode + kNodesPerPiece, links_.idCount());
  switch (stage_) {
    case Stage::Nodes:
      links_.nodes_.scan(terrain, row, row);
      clearance_.fill(terrain, row, row == terrain.height() - 1 ? row + 1 : row);
      budget.spend(1 + (terrain.width() / 1024));
      break;
    case Stage::Stands:
      if (cursor_ == 0) {
        beginStands();
      }
      addRow(terrain, row);
      budget.spend(1 + (std::ssize(links_.idsByRow_[cursor_]) / (kNodesPerWorkUnit / 2)));
      break;
    case Stage::Walks: walkChunk(terrain, cursor_, budget); break;
    case Stage::Links:
      if (!linkChunk(terrain, cursor_, budget)) {
        return;
      }
      break;
    case Stage::CountIncoming:
      links_.incoming_.reserve(0, links_.outgoing_.edgeCount() + (links_.outgoing_.edgeCount() / 16));
      for (NodeId node = firstNode; node < endNode; ++node) {
        links_.incoming_.allot(node);
      }
      budget.spend(kNodesPerPiece / kNodesPerWorkUnit / 2);
      break;
    default:
      for (NodeId node = firstNode; node < endNode; ++node) {
        for (const Edge& edge : links_.outgoing_.of(node)) {
          links_.incoming_.place(edge.node, {node, edge.cost, edge.detail});
        }
      }
      budget.spend(kNodesPerPiece / kNodesPerWorkUnit / 2);
  }
  ++cursor_;
}

void Baker::beginStands() {
  links_.nodes_.renumber();
  const std::size_t count = links_.nodes_.count() + (links_.nodes_.count() / 8);
  links_.stands_.reserve(count);
  sourceFootprints_.reserve(count);
  links_.outgoing_.reserve(count, 0);
  links_.incoming_.reserve(count, 0);
}

Stand Baker::standAt(const Terrain& terrain, CellCoord cell) const {
  Stand stand = findStand(terrain, clearance_, links_.mover(), cell);
  stand.flags = links_.areaFactor(stand.area) == kInfinity ? 0 : stand.flags;
  if (!stand.is(Stand::kFlat) || terrain.areaNames().empty()) {
    return stand;
  }
  // The box may hang over the next floor, but its middle stays off one that is forbidden.
  constexpr float kInset = 0.02F;
  for (int step = floorToInt(stand.lo); static_cast<float>(step) < stand.hi; ++step) {
    const Surface beside = surfaceAt(terrain, {cell.col + step, cell.row});
    if (step != 0 && beside.isGround && links_.areaFactor(beside.area) == kInfinity) {
      const auto edge = static_cast<float>(step);
      stand.lo = step < 0 ? std::min(edge + 1 + kInset, stand.feet.x) : stand.lo;
      stand.hi = step > 0 ? std::max(edge - kInset, stand.feet.x) : stand.hi;
    }
  }
  return stand;
}

void Baker::addRow(const Terrain& terrain, int row) {
  std::vector<NodeId>& ids = links_.idsByRow_[static_cast<std::size_t>(row - kSkyRow)];
  ids.reserve(links_.nodes_.rankInRow({terrain.width() - 1, row}) + 1);
  links_.nodes_.forEachIn({0, row, terrain.width() - 1, row},
                          [&](CellCoord cell) { ids.push_back(links_.addStand(standAt(terrain, cell))); });
  sourceFootprints_.resize(links_.idCount());
}

CellBox Baker::walkChunk(const Terrain& terrain, std::size_t chunk, Budget& budget) {
  Walks walks(terrain, clearance_, links_);
  CellBox changed;
  beginChunk(chunk);
  for (const NodeId node : chunkNodes_) {
    Stand& stand = links_.stands_[node];
    const bool isGround = stand.is(Stand::kGround);
    const WalkEnd left = isGround ? walks.from(stand, -1) : WalkEnd{};
    const WalkEnd right = isGround ? walks.from(stand, 1) : WalkEnd{};
    const auto flags =
        static_cast<std::uint8_t>((stand.flags & ~(Stand::kLipLeft | Stand::kLipRight)) |
                                  (left.isLip ? Stand::kLipLeft : 0) | (right.isLip ? Stand::kLipRight : 0));
    const unsigned climbs = stand.is(Stand::kUsable) ? walks.climbsFrom(stand) : 0;
    if (stand.left != left.node || stand.right != right.node || stand.flags != flags || stand.climbs != climbs) {
      changed.include(stand.box());
    }
    stand.left = left.node;
    stand.right = right.node;
    stand.flags = flags;
    stand.climbs = climbs;
  }
  findRuns(chunkNodes_, changed);
  CellBox visited = cellsOf(chunk);
  visited.include(walks.takeVisited());
  chunks_[chunk].walkFootprint = walkingReach(links_.mover(), visited);
  noteFootprint(chunk, chunks_[chunk].walkFootprint);
  budget.spend(1 + (std::ssize(chunkNodes_) / kNodesPerWorkUnit) + walks.work());
  chunkNodes_.clear();
  return changed;
}

void Baker::findRuns(std::span<const NodeId> nodes, CellBox& changed) {
  const auto continues = [&](NodeId left, NodeId right) {
    const Stand& a = links_.stands_[left];
    const Stand& b = links_.stands_[right];
    return a.right == right && b.left == left && a.row == b.row && a.col + 1 == b.col && a.is(Stand::kFlat) &&
           b.is(Stand::kFlat) && a.feet.y == b.feet.y && a.area == b.area && a.hi >= b.lo + 1;
  };
  for (std::size_t first = 0, last = 0; first < nodes.size(); first = ++last) {
    while (last + 1 < nodes.size() && continues(nodes[last], nodes[last + 1])) {
      ++last;
    }
    for (std::size_t i = first; i <= last; ++i) {
      Stand& stand = links_.stands_[nodes[i]];
      if (stand.runLeft != i - first || stand.runRight != last - i) {
        changed.include(stand.box());
      }
      stand.runLeft = static_cast<std::uint8_t>(i - first);
      stand.runRight = static_cast<std::uint8_t>(last - i);
    }
  }
}

void Baker::noteFootprint(std::size_t chunk, CellBox footprint) {
  const CellBox cells = cellsOf(chunk);
  longestReach_.include({footprint.left - cells.left, footprint.top - cells.top, footprint.right - cells.right,
                         footprint.bottom - cells.bottom});
}

void Baker::beginChunk(std::size_t chunk) {
  chunkNodes_.clear();
  linkedNodes_ = 0;
  firstEdges_.fill(-1);
  pendingEdges_.clear();
  pendingFootprints_.clear();
  const CellBox cells = cellsOf(chunk);
  const NodeMap& nodes = links_.nodes_;
  const int right = std::min(cells.right, nodes.width() - 1);
  for (int row = cells.top; row <= std::min(cells.bottom, nodes.height() - 1); ++row) {
    const NodeId* first = links_.idsFrom({cells.left, row});
    chunkNodes_.insert(chunkNodes_.end(), first, links_.idsFrom({right, row}) + (nodes.has(right, row) ? 1 : 0));
  }
}

bool Baker::linkChunk(const Terrain& terrain, std::size_t chunk, Budget& budget) {
  if (chunkNodes_.empty()) {
    beginChunk(chunk);
    chunkFootprint_ = chunks_[chunk].walkFootprint;
  }
  linker_.setTerrain(terrain);
  Walks walks(terrain, clearance_, links_);
  while (linkedNodes_ < chunkNodes_.size() && !budget.isSpent()) {
    budget.spend(linkNode(chunkNodes_[linkedNodes_++], chunk, walks));
  }
  if (linkedNodes_ < chunkNodes_.size()) {
    return false;
  }
  chunks_[chunk].footprint = chunkFootprint_;
  noteFootprint(chunk, chunkFootprint_);
  budget.spend(1 + (std::ssize(chunkNodes_) / kNodesPerWorkUnit));
  commitChunk();
  return true;
}

void Baker::addGroundEdges(NodeId node) {
  const Stand& stand = links_.stand(node);
  const auto join = [&](NodeId to, LinkType type) {
    if (to != kNoNode) {
      addEdge(node, {to, links_.costOf(type, links_.secondsOf(type, node, to), node, to), LinkSet::detailOf(type)});
    }
  };
  join(stand.left, LinkType::Walk);
  join(stand.right, LinkType::Walk);
  for (const CellCoord step : std::span(kClimbSteps).first(stand.climbs == 0 ? 0 : kClimbSteps.size())) {
    join(stand.climbsBy(step) ? links_.idOf({stand.col + step.col, stand.row + step.row}) : kNoNode, LinkType::Climb);
  }
}

CellBox Baker::sourceAt(const Stand& stand, CellBox chunkCells) const {
  if (stand.is(Stand::kGround)) {
    return {stand.col, stand.row, stand.col + stand.runRight, stand.row};
  }
  const auto hangsNext = [&](const Stand& from, int rowStep) {
    const Stand* next = links_.climb(from, {0, rowStep});
    return next != nullptr && hangs(*next) ? next : nullptr;
  };
  if (stand.row > chunkCells.top && hangsNext(stand, -1) != nullptr) {
    return {};
  }
  CellBox piece = stand.box();
  for (const Stand* at = hangsNext(stand, 1); at != nullptr && at->row <= chunkCells.bottom; at = hangsNext(*at, 1)) {
    piece.bottom = at->row;
  }
  return piece;
}

int Baker::linkNode(NodeId node, std::size_t chunk, Walks& walks) {
  const Stand& stand = links_.stand(node);
  if (!stand.is(Stand::kUsable)) {
    return 0;
  }
  addGroundEdges(node);
  const CellBox source = stand.runLeft == 0 ? sourceAt(stand, cellsOf(chunk)) : CellBox{};
  if (source.isEmpty() || keepFlights(node, source, chunks_[chunk].changed)) {
    return 0;
  }
  const int work = stand.is(Stand::kGround)
                       ? linker_.linkRun(Run::around(links_, links_.idsFrom(stand.cell())), walks, *this)
                       : linker_.linkLadder(stand.cell(), source.bottom, *this);
  CellBox walked = source;
  walked.include(walks.takeVisited());
  CellBox footprint = linker_.takeFootprint();
  footprint.include(walkingReach(links_.mover(), walked));
  const auto narrow = [](int value) { return static_cast<std::int16_t>(std::clamp(value, -2, kMaxLevelSide - 1)); };
  const SourceFootprint stored{narrow(footprint.left), narrow(footprint.top), narrow(footprint.right),
                               narrow(footprint.bottom)};
  pendingFootprints_.emplace_back(node, stored);
  chunkFootprint_.include({stored.left, stored.top, stored.right, stored.bottom});
  return work;
}

std::int32_t& Baker::firstEdgeOf(NodeId node) {
  const Stand& stand = links_.stand(node);
  const int slot = ((stand.row - kSkyRow) % kChunkRows * kChunkCols) + (stand.col % kChunkCols);
  return firstEdges_[static_cast<std::size_t>(slot)];
}

// Keeps each node's edges in the order of their ends, and only the cheapest to each.
void Baker::addEdge(NodeId from, Edge edge) {
  const auto added = static_cast<std::int32_t>(pendingEdges_.size());
  pendingEdges_.push_back({edge});
  std::int32_t* slot = &firstEdgeOf(from);
  for (; *slot >= 0; slot = &pendingEdges_[static_cast<std::size_t>(*slot)].next) {
    Edge& other = pendingEdges_[static_cast<std::size_t>(*slot)].edge;
    if (other.node == edge.node) {
      links_.wastedFlights_ += isAirborne(LinkSet::typeOf(edge)) ? 1 : 0;
      other = links_.plainCostOf(from, edge) < links_.plainCostOf(from, other) ? edge : other;
      return;
    }
    if (links_.comesBefore(edge.node, other.node)) {
      break;
    }
  }
  pendingEdges_.back().next = *slot;
  *slot = added;
}

void Baker::addFlight(NodeId from, NodeId to, LinkType type, const FlightPlan& plan) {
  addPackedFlight(from, to, type, links_.pack(plan, from, to), plan.moves);
}

void Baker::addPackedFlight(NodeId from, NodeId to, LinkType type, Flight flight, std::span<const PackedMove> moves) {
  const float cost = links_.costOf(type, links_.secondsOf(flight, from, to), from, to);
  addEdge(from, {to, cost, LinkSet::detailOf(type, links_.addFlight(flight, moves))});
}

void Baker::commitChunk() {
  for (const auto& [node, footprint] : pendingFootprints_) {
    sourceFootprints_[node] = footprint;
  }
  for (const NodeId node : chunkNodes_) {
    edges_.clear();
    for (std::int32_t at = firstEdgeOf(node); at >= 0; at = pendingEdges_[static_cast<std::size_t>(at)].next) {
      edges_.push_back(pendingEdges_[static_cast<std::size_t>(at)].edge);
    }
    stage_ == Stage::Done ? links_.replaceBakedEdges(node, edges_) : links_.initEdges(node, edges_);
  }
  if (stage_ != Stage::Done && !chunkNodes_.empty()) {
    committedNodes_ += chunkNodes_.size();
    links_.makeRoom(static_cast<double>(committedNodes_) / static_cast<double>(links_.idCount()));
  }
  chunkNodes_.clear();
}

std::size_t Baker::byteSize() const {
  return links_.byteSize() + clearance_.byteSize() + std::span(chunks_).size_bytes() +
         std::span(sourceFootprints_).size_bytes();
}

}  // namespace ledgenav
