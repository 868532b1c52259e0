#include "bake/link_set.hpp"

#include <algorithm>
#include <iterator>
#include <utility>

namespace ledgenav {
namespace {

// Wide bodies can stand in one place for two nodes. A link between those still costs something, so that no path loops.
constexpr double kLeastCost = 1.0 / 1024;

bool isExtra(Edge edge) { return LinkSet::typeOf(edge) >= LinkType::Ride; }

const Edge* cheapestTo(std::span<const Edge> edges, NodeId node) {
  const Edge* best = nullptr;
  for (const Edge& edge : edges) {
    if (edge.node == node && edge.isOpen() && (best == nullptr || edge.cost < best->cost)) {
      best = &edge;
    }
  }
  return best;
}

}  // namespace

LinkSet::LinkSet(Mover mover, const Terrain& terrain)
    : mover_(std::move(mover)),
      nodes_(terrain.width(), terrain.height()),
      idsByRow_(static_cast<std::size_t>(terrain.height() - kSkyRow)) {
  resolveAreas(terrain);
}

void LinkSet::resolveAreas(const Terrain& terrain) {
  areaFactors_.assign(terrain.areaNames().size() + 1, 1);
  for (const AreaCost& cost : mover_.profile.areaCosts) {
    const auto name = std::ranges::find(terrain.areaNames(), cost.area);
    if (name != terrain.areaNames().end()) {
      areaFactors_[static_cast<std::size_t>(name - terrain.areaNames().begin()) + 1] = cost.factor;
    }
  }
}

const Edge* LinkSet::findEdge(NodeId from, NodeId to) const { return cheapestTo(outgoing_.of(from), to); }

void LinkSet::unpack(NodeId from, Edge edge, Link& link, const Frame& frame) const {
  const Stand& start = stands_[from];
  const Stand& end = stands_[edge.node];
  link.from = indexOf(from);
  link.to = indexOf(edge.node);
  link.type = typeOf(edge);
  link.cost = edge.cost;
  link.tag = isExtra(edge) ? extraOf(edge).tag : 0;
  const LinkScale scale = scaleTo(frame);
  if (isAirborne(link.type)) {
    const Flight& flight = flightOf(edge);
    scale.unpack(flight.takeoff.from(start.cell()), flight.landing.from(end.cell()), flight.airSteps, movesOf(flight),
                 link);
  } else if (isExtra(edge)) {
    scale.unpack(extraOf(edge).takeoff, extraOf(edge).landing, 0, {}, link);
  } else {
    scale.unpack(start.position(), end.position(), 0, {}, link);
  }
}

float LinkSet::costOf(LinkType type, double seconds, NodeId from, NodeId to) const {
  const double factor = (areaFactors_[stands_[from].area] + areaFactors_[stands_[to].area]) / 2;
  const double penalty = mover_.profile.linkPenalties[static_cast<std::size_t>(type)];
  return static_cast<float>(std::max((seconds * factor) + penalty, kLeastCost));
}

double LinkSet::secondsOf(const Flight& flight, NodeId from, NodeId to) const {
  const Stand& end = stands_[to];
  const double walk =
      std::abs(double{flight.takeoff.x} - stands_[from].feet.x) + std::abs(double{flight.landing.x} - end.feet.x);
  const double climb = end.is(Stand::kGround) ? 0 : std::abs(double{flight.landing.y} - end.feet.y);
  return (flight.airSteps * mover_.gravity.timeStep) + (walk / mover_.runSpeed) + (climb / mover_.climbSpeed);
}

double LinkSet::secondsOf(LinkType type, NodeId from, NodeId to) const {
  const Vec2 delta = stands_[to].position() - stands_[from].position();
  const bool isOnLadder =
      type == LinkType::Climb && (stands_[from].is(Stand::kGround) == stands_[to].is(Stand::kGround) || delta.y != 0);
  return isOnLadder ? (std::abs(delta.x) + std::abs(delta.y)) / mover_.climbSpeed : std::abs(delta.x) / mover_.runSpeed;
}

// Growing early, while there is little to move, keeps a long copy out of any one slice.
void LinkSet::makeRoom(double fraction) {
  reserveProjected(flights_, fraction);
  reserveProjected(moves_, fraction);
  outgoing_.makeRoom(fraction);
}

NodeId LinkSet::addStand(const Stand& stand) {
  if (freeIds_.empty()) {
    stands_.push_back(stand);
    outgoing_.addNode();
    incoming_.addNode();
    return static_cast<NodeId>(stands_.size() - 1);
  }
  const NodeId node = freeIds_.back();
  freeIds_.pop_back();
  stands_[node] = stand;
  return node;
}

std::size_t LinkSet::addFlight(Flight flight, std::span<const PackedMove> moves) {
  flight.firstMove = static_cast<std::uint32_t>(moves_.size());
  flight.moveCount = static_cast<std::uint16_t>(moves.size());
  for (const PackedMove& move : moves) {
    moves_.push_back(move);
  }
  flights_.push_back(flight);
  return flights_.size() - 1;
}

void LinkSet::noteSpeeds(NodeId node, std::span<const Edge> edges) {
  const double x = stands_[node].position().x;
  for (const Edge& edge : edges) {
    const double distance = std::abs(stands_[edge.node].position().x - x);
    if (distance > topSpeed_ * edge.cost) {
      topSpeed_ = distance / edge.cost;
    }
  }
}

void LinkSet::initEdges(NodeId node, std::span<const Edge> edges) {
  noteSpeeds(node, edges);
  outgoing_.replace(node, edges);
  for (const Edge& edge : edges) {
    incoming_.count(edge.node);
  }
}

double LinkSet::secondsOf(NodeId from, Edge edge) const {
  if (isAirborne(typeOf(edge))) {
    return secondsOf(flightOf(edge), from, edge.node);
  }
  return isExtra(edge) ? extraOf(edge).seconds : secondsOf(typeOf(edge), from, edge.node);
}

double LinkSet::plainCostOf(NodeId from, Edge edge) const {
  return secondsOf(from, edge) + mover_.profile.linkPenalties[static_cast<std::size_t>(typeOf(edge))];
}

float LinkSet::costOf(NodeId from, Edge edge) const {
  const float cost = costOf(typeOf(edge), secondsOf(from, edge), from, edge.node);
  return zones_.empty() ? cost : static_cast<float>(cost * zoneFactorOf(*this, zones_, from, edge));
}

void LinkSet::setAreaCosts(const Terrain& terrain, const std::vector<AreaCost>& costs) {
  mover_.profile.areaCosts = costs;
  resolveAreas(terrain);
}

void LinkSet::recost(NodeId node) {
  scratchEdges_.assign(outgoing_.of(node).begin(), outgoing_.of(node).end());
  replaceEdges(node, scratchEdges_);
}

void LinkSet::replaceEdges(NodeId node, std::span<Edge> edges) {
  for (Edge& edge : edges) {
    edge.cost = costOf(node, edge);
  }
  const std::span<const Edge> old = outgoing_.of(node);
  if (std::ranges::equal(old, edges)) {
    return;
  }
  noteSpeeds(node, edges);
  for (const Edge& edge : old) {
    if (std::ranges::find(edges, edge) != edges.end()) {
      continue;
    }
    incoming_.remove(edge.node, {node, edge.cost, edge.detail});
    wastedFlights_ +=
        isAirborne(typeOf(edge)) && std::ranges::find(edges, edge.detail, &Edge::detail) == edges.end() ? 1 : 0;
    if (edge.isOpen() && cheapestTo(edges, edge.node) == nullptr) {
      changes_.removed.push_back({node, edge.node, edge.cost});
    }
  }
  for (const Edge& edge : edges) {
    if (std::ranges::find(old, edge) != old.end()) {
      continue;
    }
    incoming_.add(edge.node, {node, edge.cost, edge.detail});
    const Edge* before = cheapestTo(old, edge.node);
    if (edge.isOpen() && (before == nullptr || edge.cost < before->cost)) {
      changes_.hasNewWays = changes_.hasNewWays || before == nullptr;
      changes_.added.push_back({node, edge.node, edge.cost});
    }
  }
  outgoing_.replace(node, edges);
  ++revision_;
}

void LinkSet::replaceBakedEdges(NodeId node, std::vector<Edge>& edges) {
  std::ranges::copy_if(outgoing_.of(node), std::back_inserter(edges), isExtra);
  replaceEdges(node, edges);
}

void LinkSet::setExtraLinks(std::span<const ExtraLink> extras) {
  std::vector<NodeId> starts;
  starts.reserve(extras_.size() + extras.size());
  for (const ExtraLink& extra : extras_) {
    starts.push_back(extra.from);
  }
  std::vector<std::uint64_t> byStart;
  byStart.reserve(extras.size());
  for (const ExtraLink& extra : extras) {
    starts.push_back(extra.from);
    byStart.push_back((std::uint64_t{extra.from} << 32U) | byStart.size());
  }
  extras_.assign(extras.begin(), extras.end());
  std::ranges::sort(byStart);
  std::vector<Edge> edges;
  for (const NodeId node : starts) {
    edges.assign(outgoing_.of(node).begin(), outgoing_.of(node).end());
    std::erase_if(edges, isExtra);
    for (auto at = std::ranges::lower_bound(byStart, std::uint64_t{node} << 32U);
         at != byStart.end() && *at >> 32U == node; ++at) {
      const auto index = static_cast<std::uint32_t>(*at);
      const ExtraLink& extra = extras_[index];
      edges.push_back({extra.to, 0, detailOf(extra.type, index)});
    }
    replaceEdges(node, edges);
  }
}

void LinkSet::compactFlightsIfWasteful() {
  if (wastedFlights_ <= (flights_.size() / 2) + (stands_.size() / 4)) {
    return;
  }
  const std::vector<Flight> flights = std::exchange(flights_, {});
  const std::vector<PackedMove> moves = std::exchange(moves_, {});
  for (NodeId node = 0; node < stands_.size(); ++node) {
    for (Edge& edge : outgoing_.of(node)) {
      if (isAirborne(typeOf(edge))) {
        const Flight& flight = flights[edge.detail >> kTypeBits];
        Edge& twin = *std::ranges::find(incoming_.of(edge.node), Edge{node, edge.cost, edge.detail});
        twin.detail = edge.detail =
            detailOf(typeOf(edge), addFlight(flight, {moves.data() + flight.firstMove, flight.moveCount}));
      }
    }
  }
  wastedFlights_ = 0;
  ++revision_;
}

std::size_t LinkSet::byteSize() const {
  return nodes_.byteSize() + (stands_.size() * (sizeof(Stand) + sizeof(NodeId))) + outgoing_.byteSize() +
         incoming_.byteSize() + std::span(flights_).size_bytes() + std::span(moves_).size_bytes();
}

}  // namespace ledgenav
