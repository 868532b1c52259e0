// One profile on one graph, as its agents share it: the body's measures, the links, and the platforms' docks.
#pragma once

#include <span>
#include <vector>

#include "agent/docks.hpp"
#include "search/navigator.hpp"

namespace ledgenav {

class Stage;

class Course {
 public:
  Course(Stage& stage, GraphId graph, ProfileId profile, Mover mover);

  [[nodiscard]] GraphId graph() const { return graph_; }
  [[nodiscard]] ProfileId profile() const { return profile_; }
  /// That of the links, if there are any.
  [[nodiscard]] const Mover& mover() const { return mover_; }
  /// Bakes as a query does.
  [[nodiscard]] Navigator& navigator();
  /// Null until the links are baked.
  [[nodiscard]] Navigator* bakedNavigator() const { return navigator_; }
  [[nodiscard]] const LinkSet& links() const { return navigator_->links(); }
  [[nodiscard]] std::span<Platform* const> platforms() const { return platforms_; }
  /// Null if that platform offers this profile no ride.
  [[nodiscard]] const Service* serviceOf(std::uint32_t slot) const;

  /// The node that a body at `feet` stands on or hangs at, else the nearest.
  [[nodiscard]] NodeId nodeUnder(Vec2 feet, bool isHanging) const;
  /// Where on a node a body stops that wants to be at `x`.
  [[nodiscard]] Vec2 spotOn(NodeId node, double x) const;
  /// The point of the walkable ground around a node that is nearest to `x`, at the height at which the box rests there.
  [[nodiscard]] Vec2 closestOn(NodeId node, double x) const;
  PathStatus findRoute(NodeId start, NodeId goal, Route& route, RouteOptions options);

  /// True if the profile has changed since the links before these.
  bool onLinked(Navigator& navigator);
  void onEdited(CellBox cells);
  void forgetDocks() { services_.clear(); }
  void onProfileChanged(Mover mover);
  /// Call it after platforms or custom links have changed, naming the platform whose settings did, if any.
  void refresh(PlatformId changed = {});

 private:
  void setExtraLinks();
  void addCustomLinks(std::vector<ExtraLink>& extras) const;

  Navigator* navigator_ = nullptr;
  std::vector<Platform*> platforms_;
  Mover mover_;
  Stage* stage_;
  const Terrain* terrain_;
  GraphId graph_;
  ProfileId profile_;
  /// One for each platform, once there are links.
  std::vector<Service> services_;
  bool hasProfileChanged_ = false;
};

/// How long a body takes over a custom link between two points of a graph.
[[nodiscard]] double durationOf(const CustomLinkSettings& settings, const Mover& mover, const Frame& frame, Vec2 delta);

}  // namespace ledgenav
