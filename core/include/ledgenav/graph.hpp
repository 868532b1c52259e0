// One level in a World, with its nodes and, per profile, its links. Positions are feet, in world space.
#pragma once

#include <array>
#include <cstdint>
#include <memory>
#include <optional>
#include <span>
#include <vector>

#include "ledgenav/explanation.hpp"
#include "ledgenav/motion.hpp"
#include "ledgenav/path.hpp"

namespace ledgenav {

struct GraphSettings {
  /// The level's corner with the smallest x and y.
  Vec2 origin;
  Vec2 cellSize{1, 1};
  /// The most nodes that one search may expand; zero for no limit.
  std::uint32_t maxSearchNodes = 0;
};

struct Node {
  NodeIndex index = 0;
  CellCoord cell;
  /// The middle of the surface, or the bottom centre of a ladder cell.
  Vec2 position;
  /// Free height above `position`; infinite under open sky.
  double clearance = 0;
  bool isOneWay = false;
  bool isSlope = false;
  bool isLadder = false;
};

struct BakeStats {
  std::uint32_t nodeCount = 0;
  /// Over all baked profiles.
  std::uint32_t linkCount = 0;
  std::uint32_t profileCount = 0;
  /// Time spent in the last bake, without the pauses between its slices.
  double milliseconds = 0;
  std::uint32_t slices = 0;
  /// Memory held by the links and search data of all profiles.
  std::size_t bytes = 0;
  /// Whether this build has vector instructions.
  bool simd = false;
};

struct NodeCost {
  NodeIndex node = 0;
  double cost = 0;
};

/// Where a body can get from a start, and where it is then stuck.
struct ReachReport {
  /// In index order.
  std::vector<NodeIndex> reachable;
  /// The reachable nodes from which none of the exits can be reached.
  std::vector<NodeIndex> traps;
};

/// A door or a danger zone: a rectangle that makes the links on which the body touches it dearer. It stops no body.
struct Zone {
  /// Its corner with the smallest x and y.
  Vec2 corner;
  Vec2 size;
  /// A factor, at least 1. Infinity closes the links, except those that start inside.
  double cost = kInfinity;
};

class GraphState;

/// A query bakes its profile first if it has no links yet, or has changed and no bake of it is under way.
class Graph {
 public:
  explicit Graph(std::unique_ptr<GraphState> state);
  Graph(const Graph&) = delete;
  Graph& operator=(const Graph&) = delete;
  ~Graph();

  [[nodiscard]] const Terrain& terrain() const;
  [[nodiscard]] const Frame& frame() const;
  [[nodiscard]] bool contains(Vec2 position) const;
  [[nodiscard]] std::uint32_t maxSearchNodes() const;
  void setMaxSearchNodes(std::uint32_t count);

  /// Edits change the terrain at once. The links follow in `World::step` or `catchUp`, and `isBaking` is true until
  /// then.
  void setCell(CellCoord at, Cell cell);
  void fill(CellBox box, Cell cell);
  Fill addShape(const Shape& shape);
  std::uint8_t addArea(std::string_view name);
  /// Finishes this graph's bakes and repairs now.
  void catchUp();

  /// Zones take effect at once, for all profiles, with no rebake.
  ZoneId addZone(const Zone& zone);
  void setZone(ZoneId id, const Zone& zone);
  void removeZone(ZoneId id);

  /// Bakes now: the listed profiles, or all of the world's if the list is empty. See also `World::startBake`.
  void bake(std::span<const ProfileId> profiles = {});
  [[nodiscard]] bool isBaked() const;
  [[nodiscard]] bool isBaking() const;
  [[nodiscard]] bool hasLinks(ProfileId profile) const;
  [[nodiscard]] BakeStats stats() const;
  /// Changes whenever nodes or links do, so that callers can cache them.
  [[nodiscard]] std::uint32_t revision() const;
  /// Builds the search bounds now. Otherwise steps and queries build them a little at a time.
  void prepareSearch(ProfileId profile);

  /// The links of all baked profiles, in a versioned and checksummed format. Bakes first if nothing is baked.
  [[nodiscard]] std::vector<std::uint8_t> saveBaked();
  /// False, with nothing changed, if the level or physics differ, or the profiles do: one set must hold all of the
  /// other. Throws DamagedData for bytes that `saveBaked` did not write.
  bool loadBaked(std::span<const std::uint8_t> bytes);
  [[nodiscard]] bool isUsingBakedData() const;

  [[nodiscard]] std::uint32_t nodeCount();
  [[nodiscard]] Node node(NodeIndex index);
  [[nodiscard]] std::optional<NodeIndex> nodeAt(CellCoord cell);
  /// The nearest node with no solid ground in between, within `radius` cells; usable by `profile` unless that is null.
  [[nodiscard]] std::optional<NodeIndex> nearestNode(Vec2 position, ProfileId profile = {}, double radius = 64);
  /// The node up to `maxDrop` cells straight below, else the nearest.
  [[nodiscard]] std::optional<NodeIndex> groundNode(Vec2 position, ProfileId profile = {}, double maxDrop = 5);

  [[nodiscard]] bool isUsable(ProfileId profile, NodeIndex node);
  /// Appends the links that leave `node`, ordered by their `to`.
  void linksOf(ProfileId profile, NodeIndex node, std::vector<Link>& out);
  [[nodiscard]] std::optional<Link> findLink(ProfileId profile, NodeIndex from, NodeIndex to);
  /// Indexed by LinkType.
  [[nodiscard]] std::array<std::uint32_t, kLinkTypeCount> countLinksByType(ProfileId profile);

  /// The profile's vertical motion in world units, positive towards the ground.
  [[nodiscard]] Gravity gravityOf(ProfileId profile) const;
  /// One jump from the node at `from` to the node at `to`, planned now against the terrain, whether baked or not.
  [[nodiscard]] std::optional<Link> validateJump(ProfileId profile, Vec2 from, Vec2 to);
  /// The lowest plain arc between two points that the profile can fly, ignoring the terrain.
  [[nodiscard]] std::optional<Link> solveJump(ProfileId profile, Vec2 from, Vec2 to) const;
  /// Whether the body, flown by the link's moves, meets no solid, hazard or one-way floor before it lands.
  [[nodiscard]] bool isPathClear(ProfileId profile, const Link& link) const;
  /// The feet at take-off and after each step; the two ends for a link that is not airborne.
  [[nodiscard]] std::vector<Vec2> sampleLink(ProfileId profile, const Link& link) const;

  /// The cheapest path. `from` snaps as in `nearestNode`, `to` as in `groundNode`.
  PathStatus findPath(ProfileId profile, Vec2 from, Vec2 to, Path& result, const PathOptions& options = {});
  [[nodiscard]] bool canReach(ProfileId profile, Vec2 from, Vec2 to);
  /// How many nodes the last query on this graph expanded.
  [[nodiscard]] std::uint32_t lastExpandedCount() const;
  /// Replaces `out` with every node that costs at most `maxCost` to reach, cheapest first.
  void nodesWithinCost(ProfileId profile, Vec2 from, double maxCost, std::vector<NodeCost>& out);
  /// With no `exits`, the start itself is the only one.
  [[nodiscard]] ReachReport analyseReach(ProfileId profile, Vec2 from, std::span<const Vec2> exits = {});

  /// What stops the trip, and the smallest change to the profile that opens it. It catches up with edits first, and
  /// then bakes up to some dozens of changed profiles, so it is not for every frame.
  [[nodiscard]] Explanation explain(ProfileId profile, Vec2 from, Vec2 to);

  /// For the library's own layers.
  [[nodiscard]] GraphState& state() { return *state_; }
  [[nodiscard]] const GraphState& state() const { return *state_; }

 private:
  std::unique_ptr<GraphState> state_;
};

}  // namespace ledgenav
