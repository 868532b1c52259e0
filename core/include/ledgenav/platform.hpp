// Moving platforms and custom links: the ways across a level that its tiles do not give. All is in world space.
#pragma once

#include <cstdint>
#include <string>
#include <vector>

#include "ledgenav/body.hpp"
#include "ledgenav/settings.hpp"

namespace ledgenav {

using CustomLinkId = Handle<struct CustomLinkTag>;

inline constexpr std::size_t kMaxPlatformStops = 64;

enum class RouteMode : std::uint8_t { PingPong, Loop };

/// A one-way floor that travels between stops. Its position is the middle of its top.
struct PlatformSettings {
  Measure width = cells(3);
  Measure speed = cells(3);
  double waitTime = 1.5;
  RouteMode mode = RouteMode::PingPong;
  bool isPaused = false;
  bool isExternal = false;

  static FieldTable fields();
};

struct PlatformState {
  GraphId graph;
  Vec2 position;
  Vec2 velocity;
  double width = 0;
  /// The stop at which it is, or -1 between stops.
  int dockedStop = -1;
  /// A loop through three or more stops.
  bool loops = false;
};

/// What the `tag` of a Ride link stands for.
struct RideInfo {
  /// Null if the platform has been removed.
  PlatformId platform;
  int fromStop = 0;
  int toStop = 0;
};

/// How a body gets along a custom link. A movement controller is asked to play the link's animation instead.
enum class Traversal : std::uint8_t { Glide, Teleport, Manual };

/// A door, teleporter, zipline or jetpack. The `tag` of its Link is the bits of its handle.
struct CustomLinkSettings {
  double cost = kUnset;
  double duration = kUnset;
  Traversal traversal = Traversal::Glide;
  bool isBidirectional = false;
  bool isEnabled = true;

  static FieldTable fields();
};

struct CustomLink {
  GraphId graph;
  /// Each end snaps to the ground as a destination does.
  Vec2 from;
  Vec2 to;
  /// If not empty, the link is planned only for profiles that list it, and for controllers that support it.
  std::string animation;
  CustomLinkSettings settings;
};

}  // namespace ledgenav
