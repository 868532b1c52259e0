// A flying profile made concrete for one graph, and the built-in body that flies by it. All in grid space.
#pragma once

#include "ledgenav/flyers.hpp"
#include "search/fly_space.hpp"

namespace ledgenav {

/// Speeds and distances are in columns, whichever way they point.
struct FlyBody {
  FlyBody() = default;
  /// Throws if a value is out of range at this cell size.
  FlyBody(const FlyingProfile& profile, Vec2 cellSize);

  FlyShape shape;
  /// The height of a cell over its width.
  double aspect = 1;
  double speed = 0;
  double acceleration = 0;

  [[nodiscard]] Vec2 centreOf(Vec2 feet) const { return {feet.x, feet.y - shape.hull.half.y}; }
  [[nodiscard]] Vec2 feetOf(Vec2 centre) const { return {centre.x, centre.y + shape.hull.half.y}; }
  [[nodiscard]] double length(Vec2 vector) const { return lengthOf({vector.x, vector.y * aspect}); }
  [[nodiscard]] Vec2 limit(Vec2 vector, double most) const {
    const double size = length(vector);
    return size > most ? vector * (most / size) : vector;
  }
  /// How far the body may drift wide of a corner.
  [[nodiscard]] double swing() const;
  /// The velocity after `seconds` of changing towards the wanted one.
  [[nodiscard]] Vec2 steer(Vec2 velocity, Vec2 wanted, double seconds) const;
  /// The speed at which a corner can be taken without swinging out by more than the margin.
  [[nodiscard]] double cornerSpeed(Vec2 in, Vec2 out) const;
};

/// Moves a centre by its velocity for `seconds`, sliding along whatever it meets, which takes that part of the
/// velocity. False, with nothing changed, if it starts inside an obstacle.
bool slide(const Terrain& terrain, const Hull& hull, Vec2& centre, Vec2& velocity, double seconds);

}  // namespace ledgenav
