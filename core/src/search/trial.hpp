// Finds out by trial bakes which change to a profile opens a trip. Everything is in grid space.
#pragma once

#include <optional>
#include <vector>

#include "ledgenav/explanation.hpp"
#include "search/navigator.hpp"

namespace ledgenav {

/// A link of a path that a changed profile found.
struct TrialHop {
  CellCoord from;
  CellCoord to;
  Link link;
};

struct Remedy {
  /// TooHigh and TooFar only say which setting it is.
  Obstacle cause = Obstacle::None;
  /// Its value is in cells.
  ProfileFix fix;
  MovementProfile profile;
  std::vector<TrialHop> path;
};

class Trials {
 public:
  /// The terrain must outlive it.
  Trials(const Terrain& terrain, const Physics& physics, Vec2 cellSize, CellCoord start, CellCoord goal)
      : terrain_(terrain), physics_(physics), cellSize_(cellSize), start_(start), goal_(goal) {}

  /// Bakes the profile and returns its path between the two cells, if there is one.
  [[nodiscard]] std::optional<std::vector<TrialHop>> pathFor(const MovementProfile& profile) const;
  /// An ability that is switched off, if one is enough; else the least relative change of a size or a strength.
  [[nodiscard]] std::optional<Remedy> smallestRemedy(const Mover& mover) const;
  /// The moves that the profile lacks, each of which is enough.
  [[nodiscard]] std::vector<Remedy> addedMoves(const MovementProfile& base) const;

 private:
  struct Dial;

  [[nodiscard]] std::optional<Remedy> tryValue(const MovementProfile& base, Obstacle cause, const char* field,
                                               double value) const;
  [[nodiscard]] std::optional<Remedy> turn(const MovementProfile& base, const Dial& dial) const;
  [[nodiscard]] std::optional<Remedy> liftRestriction(const MovementProfile& base) const;

  const Terrain& terrain_;
  Physics physics_;
  Vec2 cellSize_;
  CellCoord start_;
  CellCoord goal_;
};

}  // namespace ledgenav
