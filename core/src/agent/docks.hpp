// Where one profile can get on and off one moving platform, and the ride links that follow. All is in grid space.
#pragma once

#include <vector>

#include "agent/platform.hpp"
#include "bake/link_set.hpp"

namespace ledgenav {

/// A node beside a stop.
struct Dock {
  int stop = 0;
  CellCoord cell;
  Vec2 stand;
  /// The floor runs on to the platform, so that neither jump is needed.
  bool isLevel = false;
  /// A jump that does not exist has no air steps.
  FlightPlan boarding;
  FlightPlan leaving;
  /// Between the stand and the middle of the platform.
  double boardingSeconds = kInfinity;
  double leavingSeconds = kInfinity;

  /// Where a rider waits.
  [[nodiscard]] Vec2 entry() const { return isLevel ? stand : boarding.takeoff; }
};

struct Service {
  PlatformId platform;
  std::uint32_t slot = 0;
  std::vector<Dock> docks;
  /// Bit i: a rider fits all the way from stop i to the next in the list.
  std::uint64_t clearStretches = 0;
  /// Edits outside this box change nothing here.
  CellBox reach;
  bool isStale = true;

  [[nodiscard]] const Dock* findDock(int stop, CellCoord cell) const;
  void addRides(const LinkSet& links, const Platform& vehicle, std::vector<ExtraLink>& extras) const;
};

[[nodiscard]] Service surveyPlatform(const Terrain& terrain, const LinkSet& links, const Platform& platform);

/// The steps that walking from a level dock takes until the whole body is aboard.
[[nodiscard]] std::uint32_t stepsToWalkAboard(const Mover& mover, const Platform& platform, const Dock& dock);

}  // namespace ledgenav
