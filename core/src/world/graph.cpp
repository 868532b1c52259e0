// The public Graph: terrain, baking, nodes and links.
#include "ledgenav/graph.hpp"

#include <algorithm>

#include "world/graph_state.hpp"

namespace ledgenav {
namespace {

void requireDistance(double cells, const char* name) {
  if (!(cells >= 0)) {
    fail(ErrorCode::InvalidArgument, "%s must be zero or more cells, got %g", name, cells);
  }
}

std::optional<NodeIndex> snap(GraphState& state, Vec2 position, ProfileId profile, bool toGround, double cells) {
  requireFinite(position, "position");
  const LinkSet* links = profile ? &state.navigator(profile).links() : nullptr;
  const NodeMap& nodes = links != nullptr ? links->nodes() : state.nodes();
  const Snapper snapper = links != nullptr ? Snapper(state.terrain(), *links) : Snapper(state.terrain(), nodes);
  const Vec2 feet = state.frame().toGrid(position);
  const double distance = std::min(cells, 4.0 * kMaxLevelSide);
  const auto cell = toGround ? snapper.ground(feet, distance) : snapper.nearest(feet, distance);
  return cell ? std::optional(nodes.indexOf(*cell)) : std::nullopt;
}

bool isListed(const LinkSet& links, Edge edge) { return edge.isOpen() && !links.stand(edge.node).is(Stand::kRemoved); }

NodeId idAt(const LinkSet& links, NodeIndex index) { return links.idOf(links.nodes().cellOf(index)); }

}  // namespace

Graph::Graph(std::unique_ptr<GraphState> state) : state_(std::move(state)) {}
Graph::~Graph() = default;

const Terrain& Graph::terrain() const { return state_->terrain(); }
const Frame& Graph::frame() const { return state_->frame(); }
std::uint32_t Graph::maxSearchNodes() const { return state_->maxSearchNodes; }
void Graph::setMaxSearchNodes(std::uint32_t count) { state_->maxSearchNodes = count; }

bool Graph::contains(Vec2 position) const {
  requireFinite(position, "position");
  const Vec2 at = frame().toGrid(position);
  return at.x >= 0 && at.x <= terrain().width() && at.y >= 0 && at.y <= terrain().height();
}

void Graph::setCell(CellCoord at, Cell cell) { state_->fill({at.col, at.row, at.col, at.row}, cell); }
void Graph::fill(CellBox box, Cell cell) { state_->fill(box, cell); }
Fill Graph::addShape(const Shape& shape) { return state_->palette().findOrAddShape(shape); }
std::uint8_t Graph::addArea(std::string_view name) { return state_->palette().addArea(name); }

ZoneId Graph::addZone(const Zone& zone) { return state_->addZone(zone); }
void Graph::setZone(ZoneId id, const Zone& zone) { state_->setZone(id, zone); }
void Graph::removeZone(ZoneId id) { state_->removeZone(id); }

void Graph::catchUp() {
  Budget budget = Budget::unlimited();
  state_->advanceAll(budget);
}

void Graph::bake(std::span<const ProfileId> profiles) {
  std::vector<ProfileId> wanted;
  for (const ProfileId profile : profiles.empty() ? state_->context().profiles.ids() : profiles) {
    const auto baked = std::ranges::find(state_->baked(), profile, &GraphState::Baked::profile);
    if (baked == state_->baked().end() || !baked->isFromBakedData || !state_->isCurrent(*baked)) {
      wanted.push_back(profile);
    }
  }
  if (!wanted.empty() || state_->baked().empty()) {
    Budget budget = Budget::unlimited();
    state_->advanceBake(state_->startBake(wanted), budget);
  }
}

bool Graph::isBaked() const { return state_->isBaked(); }
bool Graph::isBaking() const { return state_->isBaking(); }
BakeStats Graph::stats() const { return state_->stats(); }
std::uint32_t Graph::revision() const { return state_->revision(); }

bool Graph::hasLinks(ProfileId profile) const {
  (void)state_->context().profiles.get(profile);
  return state_->findNavigator(profile) != nullptr;
}

void Graph::prepareSearch(ProfileId profile) {
  Budget budget = Budget::unlimited();
  state_->navigator(profile).prepareBounds(budget);
}

std::uint32_t Graph::nodeCount() { return state_->nodes().count(); }

Node Graph::node(NodeIndex index) {
  const CellCoord cell = state_->nodes().cellOf(index);
  const Surface surface = surfaceAt(terrain(), cell);
  return {.index = index,
          .cell = cell,
          .position = frame().toWorld(surface.position),
          .clearance = headroom(terrain(), surface.position) * frame().cellSize().y,
          .isOneWay = surface.isOneWay,
          .isSlope = surface.isSlope,
          .isLadder = surface.isLadder};
}

std::optional<NodeIndex> Graph::nodeAt(CellCoord cell) {
  const NodeMap& nodes = state_->nodes();
  return nodes.has(cell.col, cell.row) ? std::optional(nodes.indexOf(cell)) : std::nullopt;
}

std::optional<NodeIndex> Graph::nearestNode(Vec2 position, ProfileId profile, double radius) {
  requireDistance(radius, "radius");
  return snap(*state_, position, profile, false, radius);
}

std::optional<NodeIndex> Graph::groundNode(Vec2 position, ProfileId profile, double maxDrop) {
  requireDistance(maxDrop, "maxDrop");
  return snap(*state_, position, profile, true, maxDrop);
}

bool Graph::isUsable(ProfileId profile, NodeIndex node) {
  const LinkSet& links = state_->navigator(profile).links();
  return links.stand(idAt(links, node)).is(Stand::kUsable);
}

void Graph::linksOf(ProfileId profile, NodeIndex node, std::vector<Link>& out) {
  const LinkSet& links = state_->navigator(profile).links();
  const NodeId from = idAt(links, node);
  for (const Edge& edge : links.outgoing().of(from)) {
    if (isListed(links, edge)) {
      links.unpack(from, edge, out.emplace_back(), frame());
    }
  }
}

std::optional<Link> Graph::findLink(ProfileId profile, NodeIndex from, NodeIndex to) {
  const LinkSet& links = state_->navigator(profile).links();
  const NodeId start = idAt(links, from);
  const Edge* edge = links.findEdge(start, idAt(links, to));
  if (edge == nullptr) {
    return std::nullopt;
  }
  Link link;
  links.unpack(start, *edge, link, frame());
  return link;
}

std::array<std::uint32_t, kLinkTypeCount> Graph::countLinksByType(ProfileId profile) {
  const LinkSet& links = state_->navigator(profile).links();
  std::array<std::uint32_t, kLinkTypeCount> counts{};
  for (NodeId node = 0; node < links.idCount(); ++node) {
    for (const Edge& edge : links.outgoing().of(node)) {
      counts[static_cast<std::size_t>(LinkSet::typeOf(edge))] += isListed(links, edge) ? 1 : 0;
    }
  }
  return counts;
}

}  // namespace ledgenav
