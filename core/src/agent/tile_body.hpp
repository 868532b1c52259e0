// The built-in body: an upright box against the terrain and the moving platforms, in grid space.
#pragma once

#include <span>

#include "agent/platform.hpp"
#include "ledgenav/body.hpp"
#include "motion/mover.hpp"

namespace ledgenav {

/// A short-lived view that moves one body. Each axis is swept, so no speed tunnels.
class TileBody {
 public:
  /// `platforms` are those that can hold the body; `carrier` is the one that does, or null.
  TileBody(const Terrain& terrain, const Mover& mover, BodyState& state, std::span<Platform* const> platforms = {},
           const Platform* carrier = nullptr)
      : terrain_(&terrain), mover_(&mover), state_(&state), platforms_(platforms), carrier_(carrier) {}

  /// One physics step, after the platforms have made theirs.
  void step(const BodyCommand& command);
  /// For a body that has just been put somewhere: frees it from solids, and finds what it stands on.
  void settle();
  [[nodiscard]] const Platform* carrier() const { return carrier_; }

 private:
  [[nodiscard]] bool isClearOfTiles(Span xs, double top, double bottom) const;
  [[nodiscard]] bool hasFloorTile(Span xs, int row) const;
  [[nodiscard]] double slide(double dx) const;
  [[nodiscard]] double riseLimit(double x, double dy) const;
  [[nodiscard]] std::optional<Support> floorBelow(double fromX, double dy) const;
  [[nodiscard]] const Platform* platformMet(double fromY, double reach) const;

  bool freeFromSolids();
  /// Returns the part of `dx` that is left when the ground ends.
  double walk(double dx);
  bool walkStride(double dx);
  double ride(double dx);
  void fly(double dx, double dy);
  void rise(double dx, double dy);
  void descend(double dx, double dy);
  void slideDown(const Support& support, double dy);
  void mount(const Platform* platform);

  const Terrain* terrain_;
  const Mover* mover_;
  BodyState* state_;
  std::span<Platform* const> platforms_;
  const Platform* carrier_;
  /// One-way floors hold the body from this y down.
  double oneWayTop_ = -kInfinity;
};

}  // namespace ledgenav
