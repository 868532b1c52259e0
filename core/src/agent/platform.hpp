// A moving platform, in the grid space of its graph. Its position is the middle of its top.
#pragma once

#include <cmath>
#include <span>
#include <vector>

#include "ledgenav/platform.hpp"
#include "ledgenav/terrain.hpp"
#include "terrain/archive.hpp"
#include "terrain/geometry.hpp"

namespace ledgenav {

/// Two floors that differ in height by no more than this, in rows, are level with each other.
inline constexpr double kFlush = 0.02;

class Platform {
 public:
  static constexpr int kNoStop = -1;

  /// For `transfer` to fill.
  Platform(GraphId graph, const Frame& frame, double timeStep) : graph_(graph), frame_(frame), timeStep_(timeStep) {}

  /// `stops` are in world space. New stops put the platform on the first. Throws, with nothing changed, for bad input.
  void configure(std::span<const Vec2> stops, const PlatformSettings& settings);
  /// For a platform that the game moves: where it is for the next step, in world space.
  void report(Vec2 position);
  void step();
  void transfer(Archive& archive);

  [[nodiscard]] GraphId graph() const { return graph_; }
  [[nodiscard]] const Frame& frame() const { return frame_; }
  [[nodiscard]] const PlatformSettings& settings() const { return settings_; }
  [[nodiscard]] PlatformState state() const;
  [[nodiscard]] Vec2 position() const { return position_; }
  /// Before the last step.
  [[nodiscard]] Vec2 previous() const { return previous_; }
  [[nodiscard]] Vec2 velocity() const { return (position_ - previous_) * (1 / timeStep_); }
  [[nodiscard]] double halfWidth() const { return halfWidth_; }
  /// Whether its top is under some of `xs`, and within `tolerance` of `y`.
  [[nodiscard]] bool holds(Span xs, double y, double tolerance) const {
    return std::abs(y - position_.y) <= tolerance && xs.hi() > position_.x - halfWidth_ + kSkin &&
           xs.lo() < position_.x + halfWidth_ - kSkin;
  }

  [[nodiscard]] int stopCount() const { return static_cast<int>(stops_.size()); }
  [[nodiscard]] Vec2 stop(int index) const { return stops_[static_cast<std::size_t>(index)]; }
  [[nodiscard]] bool loops() const { return settings_.mode == RouteMode::Loop && stops_.size() > 2; }
  [[nodiscard]] int dockedStop() const { return docked_; }
  /// The stop after `index` when travelling up (1) or down (-1) the list; kNoStop at the end of a ping-pong route.
  [[nodiscard]] int nextStop(int index, int direction) const;
  [[nodiscard]] double travelSeconds(int from, int to) const;
  /// Once round the route, waits included.
  [[nodiscard]] double period() const;
  [[nodiscard]] std::uint32_t waitSteps() const { return waitSteps_; }
  /// For how many more steps it stays docked.
  [[nodiscard]] std::uint32_t stepsLeft() const { return waitSteps_ - std::min(dockedSteps_, waitSteps_); }
  /// In how many steps its timetable brings it to a stop, on the first visit that lasts until step `after` and leaves
  /// with this `heading` (zero for either). Not above zero for the visit that it is on; infinite if there is none.
  [[nodiscard]] double nextVisit(int index, int heading = 0, double after = 0) const;

  PlatformId id;

 private:
  /// The direction in which it leaves, or left, its last stop.
  [[nodiscard]] int heading() const;
  void applySettings(const PlatformSettings& settings);
  void travel();
  void observe();
  void dock(int index);

  GraphId graph_;
  Frame frame_;
  double timeStep_;
  PlatformSettings settings_;
  std::vector<Vec2> stops_;
  double halfWidth_ = 0;
  /// In columns a second; a row counts for its height in columns.
  double speed_ = 0;
  std::uint32_t waitSteps_ = 0;

  Vec2 position_;
  Vec2 previous_;
  Vec2 reported_;
  int docked_ = 0;
  int lastStop_ = 0;
  int direction_ = 1;
  std::uint32_t dockedSteps_ = 0;
};

/// A Ride link's tag. It holds the platform's slot, not its generation.
struct RideTag {
  std::uint32_t slot = 0;
  int fromStop = 0;
  int toStop = 0;

  static constexpr std::uint32_t kStops = kMaxPlatformStops;
  [[nodiscard]] static RideTag unpack(std::uint32_t tag) {
    return {tag / (kStops * kStops), static_cast<int>(tag / kStops % kStops), static_cast<int>(tag % kStops)};
  }
  [[nodiscard]] std::uint32_t pack() const {
    return (((slot * kStops) + static_cast<std::uint32_t>(fromStop)) * kStops) + static_cast<std::uint32_t>(toStop);
  }
};

}  // namespace ledgenav
