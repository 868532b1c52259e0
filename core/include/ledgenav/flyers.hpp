// Bodies that fly: their profiles, their free space and their agents. Positions are feet, in world space.
#pragma once

#include <optional>
#include <span>
#include <vector>

#include "ledgenav/path.hpp"
#include "ledgenav/world_agent.hpp"

namespace ledgenav {

using FlyingProfileId = Handle<struct FlyingProfileTag>;

struct FlyingProfile {
  Measure width = cells(0.8);
  Measure height = cells(0.8);
  Measure flySpeed = cells(5);
  Measure acceleration = cells(30);
  Measure margin = cells(0.1);
  bool passThroughOneWay = true;
  bool avoidHazards = true;

  static FieldTable fields();
};

/// Reuse one for many queries, and they allocate nothing.
struct FlightPath {
  PathStatus status = PathStatus::NoStart;
  double length = 0;
  /// The start, each corner and the end. Empty unless the status is Found or Partial.
  std::vector<Vec2> points;
};

struct Box {
  Vec2 min;
  Vec2 max;
};

class FlySpace;

/// Where one size of body can fly on one graph. It follows edits at once, and is valid until the world's next call.
class FreeSpace {
 public:
  FreeSpace(FlySpace& space, const Frame& frame) : space_(&space), frame_(frame) {}

  [[nodiscard]] bool isBodyFree(Vec2 feet) const { return hasClearLine(feet, feet); }
  [[nodiscard]] bool hasClearLine(Vec2 from, Vec2 to) const;
  /// Needs no search.
  [[nodiscard]] bool canReach(Vec2 from, Vec2 to) const;
  /// An end at which the body does not fit moves to a free place nearby, but never through solid ground.
  PathStatus findPath(Vec2 from, Vec2 to, FlightPath& path, bool allowPartial = false) const;
  [[nodiscard]] std::uint32_t lastExpandedCount() const;
  /// The boxes in which paths may put the feet, as far as they overlap `view`.
  [[nodiscard]] std::vector<Box> boxes(const Box& view) const;

 private:
  [[nodiscard]] Vec2 centreOf(Vec2 feet, const char* name) const;
  [[nodiscard]] Vec2 feetOf(Vec2 centre) const;

  FlySpace* space_;
  Frame frame_;
};

class FlyingAgent : public virtual WorldAgent {
 public:
  [[nodiscard]] virtual FlyingProfileId profile() const = 0;
  virtual void setProfile(FlyingProfileId profile) = 0;
  /// The middle of the body.
  [[nodiscard]] virtual Vec2 center() const = 0;
  [[nodiscard]] virtual std::optional<Vec2> destination() const = 0;
  /// The path being flown, from where it was planned.
  [[nodiscard]] virtual std::vector<Vec2> waypoints() const = 0;
  /// The waypoint that it is heading for.
  [[nodiscard]] virtual std::size_t waypointIndex() const = 0;
};

/// A world's flyers. `World::removeAgent` removes one.
class Flyers {
 public:
  virtual FlyingProfileId addProfile(const FlyingProfile& profile) = 0;
  /// Its agents change at once, and plan again.
  virtual void setProfile(FlyingProfileId id, const FlyingProfile& profile) = 0;
  /// Throws while an agent uses it.
  virtual void removeProfile(FlyingProfileId id) = 0;
  [[nodiscard]] virtual const FlyingProfile& profile(FlyingProfileId id) const = 0;
  [[nodiscard]] virtual std::span<const FlyingProfileId> profiles() const = 0;

  [[nodiscard]] virtual FreeSpace freeSpace(GraphId graph, FlyingProfileId profile) = 0;
  /// A null graph means the one at the position.
  virtual AgentId add(FlyingProfileId profile, Vec2 position, GraphId graph = {}) = 0;
  [[nodiscard]] virtual FlyingAgent& get(AgentId id) = 0;

 protected:
  ~Flyers() = default;
};

}  // namespace ledgenav
