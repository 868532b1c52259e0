// Debug geometry as data, for any renderer to show. All is in world space. Drawing never bakes and changes nothing.
#pragma once

#include <array>
#include <cstdint>
#include <initializer_list>
#include <span>
#include <vector>

#include "ledgenav/flyers.hpp"
#include "ledgenav/world.hpp"

namespace ledgenav {

/// The numbers of one item: x, y for a dot; x1, y1, x2, y2 for a line; the least x and y, then the width and height,
/// for a box (an outline) or a fill; x, y, radius for a circle.
enum class DebugShape : std::uint8_t { Dots, Lines, Boxes, Fills, Circles };

/// What an item stands for, in the order in which to paint. Walk to Custom are the link types.
enum class DebugRole : std::uint8_t {
  FreeSpace,
  Reachable,
  Trap,
  SearchClosed,
  SearchOpen,
  SweptBody,
  Path,
  Walk,
  Jump,
  Fall,
  DropThrough,
  Climb,
  Ride,
  Custom,
  UnusableNode,
  Node,
  OneWayNode,
  PlatformRoute,
  Platform,
  Patrol,
  SightBlocked,
  SightClear,
  Spot,
  Destination,
  Target,
  Agent,
  Enemy,
  Projectile,
};
inline constexpr std::size_t kDebugRoleCount = static_cast<std::size_t>(DebugRole::Projectile) + 1;

struct DebugStyle {
  DebugShape shape = DebugShape::Lines;
  /// 0xRRGGBB.
  std::uint32_t color = 0;
  std::uint8_t opacityPercent = 100;
};

[[nodiscard]] DebugStyle styleOf(DebugRole role);
[[nodiscard]] DebugRole roleOf(LinkType type);

/// The rectangle that is on screen. The default one holds everything.
struct DebugView {
  Vec2 min{-kInfinity, -kInfinity};
  Vec2 max{kInfinity, kInfinity};
};

/// Collects items by role, and drops those that lie wholly outside its view.
class DebugDrawing {
 public:
  explicit DebugDrawing(const DebugView& view = {}) : view_(view) {}

  [[nodiscard]] const DebugView& view() const { return view_; }
  /// Whether the box with these opposite corners meets the view.
  [[nodiscard]] bool shows(Vec2 a, Vec2 b) const;
  /// The items of a role, end to end.
  [[nodiscard]] std::span<const double> coords(DebugRole role) const { return coords_[static_cast<std::size_t>(role)]; }

  /// Each call must suit the role's shape. `box` serves boxes and fills, and takes any two opposite corners.
  void dot(DebugRole role, Vec2 at);
  void line(DebugRole role, Vec2 from, Vec2 to);
  void box(DebugRole role, Vec2 a, Vec2 b);
  void circle(DebugRole role, Vec2 centre, double radius);

 private:
  void add(DebugRole role, std::initializer_list<double> numbers);

  DebugView view_;
  std::array<std::vector<double>, kDebugRoleCount> coords_;
};

struct DebugLinkOptions {
  /// A bit for each LinkType.
  std::uint8_t types = UINT8_MAX;
  /// The true flight of an airborne link, in place of a straight line.
  bool trajectories = true;
  /// The body's box along each flight.
  bool sweptBodies = false;
};

/// With a null profile, or one that has no links yet, no node is shown as unusable.
void drawNodes(Graph& graph, ProfileId profile, DebugDrawing& out);
/// The links that start or end in or near the view. Its cost follows the size of the view, not of the level.
void drawLinks(Graph& graph, ProfileId profile, const DebugLinkOptions& options, DebugDrawing& out);
/// The links that leave one node.
void drawLinksOf(Graph& graph, ProfileId profile, NodeIndex node, const DebugLinkOptions& options, DebugDrawing& out);
/// Fills the cells of some nodes, such as those of `Graph::analyseReach`, with a role whose shape is Fills.
void drawNodeCells(Graph& graph, std::span<const NodeIndex> nodes, DebugRole role, DebugDrawing& out);
/// A path of this graph from link `firstLink` on: each link in the role of its type, over one line in the role Path.
void drawPath(const Graph& graph, ProfileId profile, const Path& path, std::size_t firstLink,
              const DebugLinkOptions& options, DebugDrawing& out);

struct DebugActorOptions {
  DebugLinkOptions links;
  /// The boxes of agents, enemies and targets.
  bool bodies = true;
  /// What is left of each agent's path, and its destination.
  bool paths = true;
  /// Each enemy's sight line, chosen spot and patrol points.
  bool senses = true;
};

/// Platforms, custom links and projectiles, and what the options ask for.
void drawActors(World& world, const DebugActorOptions& options, DebugDrawing& out);
/// Where a flyer's feet can be, within the level.
void drawFreeSpace(World& world, GraphId graph, FlyingProfileId profile, DebugDrawing& out);

}  // namespace ledgenav
