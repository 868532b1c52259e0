// The baked graph of one profile on one terrain, in grid space. The Baker fills and repairs it.
#pragma once

#include <array>
#include <span>
#include <utility>
#include <vector>

#include "bake/adjacency.hpp"
#include "bake/flight.hpp"
#include "bake/node_map.hpp"
#include "bake/zones.hpp"
#include "motion/mover.hpp"

namespace ledgenav {

/// In the order of the nodes that they lead to.
inline constexpr std::array<CellCoord, 4> kClimbSteps{{{0, -1}, {-1, 0}, {1, 0}, {0, 1}}};

/// How one profile uses a node.
struct Stand {
  static constexpr std::uint8_t kUsable = 1U << 0U;
  /// Stands on a floor, as against hanging on a ladder.
  static constexpr std::uint8_t kGround = 1U << 1U;
  /// Stands level on the node's own surface, and can be anywhere from `lo` to `hi` at that height.
  static constexpr std::uint8_t kFlat = 1U << 2U;
  /// Can hold the cell's ladder here.
  static constexpr std::uint8_t kRung = 1U << 3U;
  static constexpr std::uint8_t kDroppable = 1U << 4U;
  /// Walking left, or right, runs off an edge.
  static constexpr std::uint8_t kLipLeft = 1U << 5U;
  static constexpr std::uint8_t kLipRight = 1U << 6U;
  /// An edit removed the node.
  static constexpr std::uint8_t kRemoved = 1U << 7U;

  std::int16_t col = 0;
  std::int16_t row = 0;
  std::uint8_t flags = 0;
  std::uint8_t area = 0;
  /// How many nodes of its run lie left and right of it. A run is a level stretch of floor within one chunk.
  std::uint16_t runLeft : 6 = 0;
  std::uint16_t runRight : 6 = 0;
  /// For each of kClimbSteps, a bit that is set if a ladder leads that way.
  std::uint16_t climbs : 4 = 0;
  /// Where the feet are. A body that does not fit in the middle stands to one side, and a box rests high on a slope.
  CellOffset feet;
  /// The range of x, from the cell's left edge, in which the body can take off and land.
  float lo = 0;
  float hi = 0;
  /// The nodes that walking left and right come to.
  NodeId left = kNoNode;
  NodeId right = kNoNode;

  [[nodiscard]] bool is(std::uint8_t all) const { return (flags & all) == all; }
  [[nodiscard]] CellCoord cell() const { return {col, row}; }
  [[nodiscard]] Vec2 position() const { return feet.from(cell()); }
  [[nodiscard]] NodeId neighbour(int direction) const { return direction < 0 ? left : right; }
  /// `step` is one of kClimbSteps.
  [[nodiscard]] bool climbsBy(CellCoord step) const {
    return ((climbs >> ((step.col + (3 * step.row) + 3) / 2)) & 1) != 0;
  }
  [[nodiscard]] CellBox box() const { return {col, row, col, row}; }
  [[nodiscard]] Span range() const { return {col + double{lo}, col + double{hi}}; }
  [[nodiscard]] static std::uint8_t lip(int direction) { return direction < 0 ? kLipLeft : kLipRight; }
  friend bool operator==(const Stand&, const Stand&) = default;
};

/// A link that does not come from the terrain: a ride or a custom link.
struct ExtraLink {
  NodeId from = kNoNode;
  NodeId to = kNoNode;
  LinkType type = LinkType::Custom;
  /// Before area costs and the penalty.
  double seconds = 0;
  Vec2 takeoff;
  Vec2 landing;
  std::uint32_t tag = 0;
};

/// An edge with its start, as the list of what a change added.
struct AddedEdge {
  NodeId from = kNoNode;
  NodeId to = kNoNode;
  float cost = 0;
};

/// What changed in a LinkSet since the search data last looked.
struct LinkChanges {
  /// Edges that are new or cheaper.
  std::vector<AddedEdge> added;
  /// Whether any of those joins two nodes that had no open edge.
  bool hasNewWays = false;
  /// Pairs of nodes that have lost their last open edge.
  std::vector<AddedEdge> removed;
  std::vector<NodeId> newNodes;
};

class LinkSet {
 public:
  static constexpr unsigned kTypeBits = 3;
  [[nodiscard]] static LinkType typeOf(Edge edge) { return static_cast<LinkType>(edge.detail % (1U << kTypeBits)); }
  [[nodiscard]] static std::uint32_t detailOf(LinkType type, std::size_t index = 0) {
    return static_cast<std::uint32_t>(index << kTypeBits) | static_cast<std::uint32_t>(type);
  }

  LinkSet(Mover mover, const Terrain& terrain);

  [[nodiscard]] const Mover& mover() const { return mover_; }
  [[nodiscard]] const NodeMap& nodes() const { return nodes_; }
  /// Every NodeId is below this.
  [[nodiscard]] std::size_t idCount() const { return stands_.size(); }
  [[nodiscard]] const Stand& stand(NodeId node) const { return stands_[node]; }
  /// The cell must hold a node.
  [[nodiscard]] NodeId idOf(CellCoord cell) const { return *idsFrom(cell); }
  /// The ids of a row's nodes lie side by side, left to right. This points at the cell's, which must hold a node.
  [[nodiscard]] const NodeId* idsFrom(CellCoord cell) const {
    return idsByRow_[static_cast<std::size_t>(cell.row - kSkyRow)].data() + nodes_.rankInRow(cell);
  }
  /// The cell's node if the profile can use it, else kNoNode. Any cell may be asked for.
  [[nodiscard]] NodeId usableAt(int col, int row) const {
    const NodeId node = nodes_.has(col, row) ? idOf({col, row}) : kNoNode;
    return node != kNoNode && stands_[node].is(Stand::kUsable) ? node : kNoNode;
  }
  /// The stand that a ladder leads to by one of kClimbSteps, or null.
  [[nodiscard]] const Stand* climb(const Stand& from, CellCoord step) const {
    return from.climbsBy(step) ? &stands_[idOf({from.col + step.col, from.row + step.row})] : nullptr;
  }
  [[nodiscard]] NodeIndex indexOf(NodeId node) const {
    return isRenumbered_ ? nodes_.indexOf(stands_[node].cell()) : node;
  }
  /// Orders nodes as their indices do. Ties are broken by it, so that an edited graph behaves as a fresh one.
  [[nodiscard]] bool comesBefore(NodeId a, NodeId b) const {
    return isRenumbered_ ? std::pair(stands_[a].row, stands_[a].col) < std::pair(stands_[b].row, stands_[b].col)
                         : a < b;
  }

  /// Edges are valid until the set next changes. Between two nodes there is at most one baked edge, and any extras.
  [[nodiscard]] const Adjacency& outgoing() const { return outgoing_; }
  /// The same edges by their end: `Edge::node` is where each starts.
  [[nodiscard]] const Adjacency& incoming() const { return incoming_; }
  /// The cheapest open edge between two nodes, or null.
  [[nodiscard]] const Edge* findEdge(NodeId from, NodeId to) const;

  /// For an airborne edge.
  [[nodiscard]] const Flight& flightOf(Edge edge) const { return flights_[edge.detail >> kTypeBits]; }
  [[nodiscard]] std::span<const PackedMove> movesOf(const Flight& flight) const {
    return {moves_.data() + flight.firstMove, flight.moveCount};
  }
  /// For a Ride or Custom edge.
  [[nodiscard]] const ExtraLink& extraOf(Edge edge) const { return extras_[edge.detail >> kTypeBits]; }
  [[nodiscard]] LinkScale scaleTo(const Frame& frame) const { return {frame, mover_.runSpeed, mover_.liftSpeed}; }
  /// Fills `link`, reusing its memory. The default frame gives grid space.
  void unpack(NodeId from, Edge edge, Link& link, const Frame& frame = {}) const;

  /// The cost of a link that takes `seconds`.
  [[nodiscard]] float costOf(LinkType type, double seconds, NodeId from, NodeId to) const;
  /// Without the moves.
  [[nodiscard]] Flight pack(const FlightPlan& plan, NodeId from, NodeId to) const {
    return {.takeoff = CellOffset::of(plan.takeoff, stands_[from].cell()),
            .landing = CellOffset::of(plan.landing, stands_[to].cell()),
            .airSteps = static_cast<std::uint16_t>(plan.airSteps)};
  }
  /// From node to node: the flight, and the walk or climb at each end.
  [[nodiscard]] double secondsOf(const Flight& flight, NodeId from, NodeId to) const;
  /// For a walk or a climb.
  [[nodiscard]] double secondsOf(LinkType type, NodeId from, NodeId to) const;
  [[nodiscard]] double areaFactor(std::uint8_t area) const { return areaFactors_[area]; }
  /// No edge gets further sideways, in columns, for a unit of cost.
  [[nodiscard]] double topSpeed() const { return topSpeed_; }

  /// These two take effect on edges that are made later, and on those of each node that is passed to `recost`.
  void setZones(std::span<const GridZone> zones) { zones_.assign(zones.begin(), zones.end()); }
  void setAreaCosts(const Terrain& terrain, const std::vector<AreaCost>& costs);
  void recost(NodeId node);
  [[nodiscard]] bool hasZones() const { return !zones_.empty(); }
  /// Whether a zone makes the edge dearer.
  [[nodiscard]] bool isZoned(NodeId from, Edge edge) const {
    return hasZones() && edge.cost > costOf(typeOf(edge), secondsOf(from, edge), from, edge.node);
  }

  /// Replaces all extra links.
  void setExtraLinks(std::span<const ExtraLink> extras);
  [[nodiscard]] std::span<const ExtraLink> extraLinks() const { return extras_; }

  /// Changes whenever an edge or a stand does.
  [[nodiscard]] std::uint32_t revision() const { return revision_; }
  void succeed(const LinkSet& old) { revision_ = old.revision_ + 1; }
  /// Whoever keeps data about this set reads and clears these.
  [[nodiscard]] LinkChanges& changes() { return changes_; }
  [[nodiscard]] std::size_t byteSize() const;

 private:
  friend class Baker;
  friend class BakedLinks;

  NodeId addStand(const Stand& stand);
  void resolveAreas(const Terrain& terrain);
  /// Returns the flight's index.
  std::size_t addFlight(Flight flight, std::span<const PackedMove> moves);
  /// For the first fill, which indexes `incoming` afterwards.
  void initEdges(NodeId node, std::span<const Edge> edges);
  /// Works out their costs, and keeps `incoming` and `changes` up to date.
  void replaceEdges(NodeId node, std::span<Edge> edges);
  [[nodiscard]] double secondsOf(NodeId from, Edge edge) const;
  [[nodiscard]] float costOf(NodeId from, Edge edge) const;
  /// Without areas and zones, which can change with no rebake and so must not decide which links there are.
  [[nodiscard]] double plainCostOf(NodeId from, Edge edge) const;
  /// Reserves the room that the first fill looks likely to need, when this much of it is done.
  void makeRoom(double fraction);
  /// The same, but it adds the node's extra links to `edges` first.
  void replaceBakedEdges(NodeId node, std::vector<Edge>& edges);
  void noteSpeeds(NodeId node, std::span<const Edge> edges);
  void compactFlightsIfWasteful();

  Mover mover_;
  NodeMap nodes_;
  std::vector<std::vector<NodeId>> idsByRow_;
  std::vector<Stand> stands_;
  std::vector<NodeId> freeIds_;
  Adjacency outgoing_;
  Adjacency incoming_;
  std::vector<Flight> flights_;
  std::vector<PackedMove> moves_;
  std::size_t wastedFlights_ = 0;
  std::vector<ExtraLink> extras_;
  std::vector<double> areaFactors_;
  std::vector<GridZone> zones_;
  std::vector<Edge> scratchEdges_;
  /// Until an edit adds or removes a node, ids are indices.
  bool isRenumbered_ = false;
  double topSpeed_ = 0;
  std::uint32_t revision_ = 0;
  LinkChanges changes_;
};

}  // namespace ledgenav
