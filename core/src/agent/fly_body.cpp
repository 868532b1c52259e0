#include "agent/fly_body.hpp"

#include <array>

namespace ledgenav {
namespace {

using P = FlyingProfile;
constexpr std::array kFields{
    LEDGENAV_FIELD(P, width, Across, 0.05, 16, "Width of the body's box."),
    LEDGENAV_FIELD(P, height, Upright, 0.05, 16, "Height of the body's box."),
    LEDGENAV_FIELD(P, flySpeed, Across, 0.05, 200, "Top speed, per second."),
    LEDGENAV_FIELD(P, acceleration, Across, 0.1, 100000,
                   "How quickly it speeds up, turns and stops, per second squared."),
    LEDGENAV_FIELD(P, margin, Across, 0, 0.5, "Clearance kept from obstacles, wherever that closes no gap."),
    LEDGENAV_FIELD(P, passThroughOneWay, Flag, 0, 1, "Whether one-way platforms are open air. If not, they are solid."),
    LEDGENAV_FIELD(P, avoidHazards, Flag, 0, 1, "Whether hazard cells are kept clear of."),
};

// Even with no margin a corner is taken this loosely, or the body would stop at each.
constexpr double kLeastSwing = 0.03;
// A box can be wedged between two faces at most; the third pass finds that it cannot move.
constexpr int kSlidePasses = 3;

}  // namespace

FieldTable FlyingProfile::fields() { return kFields; }

FlyBody::FlyBody(const FlyingProfile& profile, Vec2 cellSize) : aspect(cellSize.y / cellSize.x) {
  const FlyingProfile inCells = convertToCells(profile, cellSize);
  shape.hull = {.half = {inCells.width.value / 2, inCells.height.value / 2},
                .oneWays = profile.passThroughOneWay ? OneWayRule::Pass : OneWayRule::Solid,
                .hitsHazards = profile.avoidHazards};
  shape.margin = {inCells.margin.value, std::min(inCells.margin.value / aspect, 0.5)};
  speed = inCells.flySpeed.value;
  acceleration = inCells.acceleration.value;
}

double FlyBody::swing() const { return std::max(shape.margin.x, kLeastSwing); }

// Turning comes before speeding up, which would otherwise take nearly all the acceleration and leave it drifting wide.
Vec2 FlyBody::steer(Vec2 velocity, Vec2 wanted, double seconds) const {
  const double most = acceleration * seconds;
  const double wantedSpeed = length(wanted);
  const Vec2 ahead = wanted * (wantedSpeed > 0 ? 1 / wantedSpeed : 0);
  const double along = (velocity.x * ahead.x) + (velocity.y * ahead.y * aspect * aspect);
  if (along < 0 || along >= wantedSpeed) {
    return velocity + limit(wanted - velocity, most);
  }
  const Vec2 turn = limit((ahead * along) - velocity, most);
  const double left = std::sqrt(std::max((most * most) - (length(turn) * length(turn)), 0.0));
  return velocity + turn + (ahead * std::min(wantedSpeed - along, left));
}

// The velocity must change by speed * |out - in| for unit directions, and drifts by half of that squared over the
// acceleration meanwhile.
double FlyBody::cornerSpeed(Vec2 in, Vec2 out) const {
  const double turn = length((out * (1 / (length(out) + kSkin))) - (in * (1 / (length(in) + kSkin))));
  return std::sqrt(2 * acceleration * swing()) / (turn + kSkin);
}

bool slide(const Terrain& terrain, const Hull& hull, Vec2& centre, Vec2& velocity, double seconds) {
  for (int pass = 0; pass < kSlidePasses; ++pass) {
    const auto hit = sweep(terrain, hull, centre, velocity * seconds);
    if (hit && hit->normal == Vec2{}) {
      return pass > 0;
    }
    centre = centre + (velocity * (seconds * (hit ? hit->t : 1)));
    if (!hit) {
      break;
    }
    seconds *= 1 - hit->t;
    velocity = velocity - (hit->normal * (dot(velocity, hit->normal) / dot(hit->normal, hit->normal)));
  }
  const Vec2 inside{std::min(std::max(centre.x, hull.half.x), terrain.width() - hull.half.x),
                    std::min(std::max(centre.y, -kSkyHeight), terrain.height() - hull.half.y)};
  velocity = {inside.x == centre.x ? velocity.x : 0, inside.y == centre.y ? velocity.y : 0};
  centre = inside;
  return true;
}

}  // namespace ledgenav
