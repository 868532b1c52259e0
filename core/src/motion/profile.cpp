#include "ledgenav/profile.hpp"

#include <cmath>

namespace ledgenav {
namespace {

using P = MovementProfile;
constexpr double kMostPenalty = 1e6;

constexpr std::array kFields{
    LEDGENAV_FIELD(P, width, Across, 0.05, 16, "Width of the body's box."),
    LEDGENAV_FIELD(P, height, Upright, 0.05, 32, "Height of the body's box."),
    LEDGENAV_FIELD(P, runSpeed, Across, 0.05, 200, "Top sideways speed, on the ground and in the air, per second."),
    LEDGENAV_FIELD(P, jumpHeight, Upright, 0, 64, "How far the feet really rise in a full jump; 0 cannot jump."),
    LEDGENAV_FIELD(P, jumpSpeed, Upright, 0, 1000, "Upward speed of a full jump. If given, it replaces jumpHeight.",
                   nullptr, true),
    LEDGENAV_FIELD(P, variableJump, Flag, 0, 1, "Whether the body can jump with less than its full speed."),
    LEDGENAV_FIELD(P, gravity, Upright, 0.1, 10000, "Downward acceleration, per second squared."),
    LEDGENAV_FIELD(P, maxFallSpeed, Upright, 0.1, kInfinity, "Terminal speed, per second."),
    LEDGENAV_FIELD(P, maxFallDistance, Upright, 0, kInfinity,
                   "The longest safe fall, from the highest point of a flight to its landing."),
    LEDGENAV_FIELD(P, climbSpeed, Upright, 0.05, 200, "Speed on ladders, per second."),
    LEDGENAV_FIELD(P, stepHeight, Upright, 0, 8, "The highest step that the body walks up and down."),
    LEDGENAV_FIELD(P, maxSlope, Number, 0, 80, "The steepest slope that the body walks on, in degrees."),
    LEDGENAV_FIELD(P, canDropThrough, Flag, 0, 1, "Whether the body can drop through one-way platforms."),
    LEDGENAV_FIELD(P, canClimb, Flag, 0, 1, "Whether the body can use ladders."),
    LEDGENAV_FIELD(P, canRide, Flag, 0, 1, "Whether the body can ride moving platforms."),
    LEDGENAV_FIELD(P, margin, Across, 0, 1, "Clearance kept from corners, walls and hazards in the air."),
    LEDGENAV_FIELD(P, avoidHazards, Flag, 0, 1, "Whether hazard cells are kept clear of."),
    LEDGENAV_FIELD(P, acceleration, Across, 0.5, kInfinity,
                   "How fast the sideways speed changes on the ground, per second squared."),
    LEDGENAV_FIELD(P, airAcceleration, Across, 0, kInfinity,
                   "The same in the air, where 0 is no control. Default: acceleration.", nullptr, true),
    LEDGENAV_FIELD(
        P, jumpCut, Number, 0, 0.99,
        "If given, a low jump is a full one whose upward speed is multiplied by this when the button is let go.",
        nullptr, true),
    LEDGENAV_FIELD(P, coyoteTime, Number, 0, 1, "Seconds after running off an edge in which the body can still jump."),
    LEDGENAV_FIELD(P, airJumps, Integer, 0, 3, "Extra jumps in one flight."),
    LEDGENAV_FIELD(P, airJumpHeight, Upright, 0.1, 64, "How far an air jump rises. Default: as a jump.", nullptr, true),
    LEDGENAV_FIELD(P, wallJump, Flag, 0, 1,
                   "Whether the body can jump off a wall. It needs an infinite airAcceleration."),
    LEDGENAV_FIELD(P, wallJumpHeight, Upright, 0.1, 64, "How far a wall jump rises. Default: as a jump.", nullptr,
                   true),
    LEDGENAV_FIELD(P, wallJumpSpeed, Across, 0, 200, "The speed away from the wall. Default: runSpeed.", nullptr, true),
    LEDGENAV_FIELD(P, wallJumpTime, Number, 0, 2, "Seconds after a wall jump in which the body cannot steer."),
    LEDGENAV_FIELD(P, dash, Flag, 0, 1, "Whether the body can dash once in a flight: level, with gravity off."),
    LEDGENAV_FIELD(P, dashSpeed, Across, 0.05, 200, "Speed of a dash, per second."),
    LEDGENAV_FIELD(P, dashTime, Number, 0.001, 2, "Seconds that a dash lasts."),
};

}  // namespace

FieldTable MovementProfile::fields() { return kFields; }

void MovementProfile::validate() const {
  validateFields(kFields, this);
  if (wallJump && (std::isnan(airAcceleration.value) ? acceleration : airAcceleration).value != kInfinity) {
    fail(ErrorCode::InvalidArgument, "wallJump needs full control in the air: set airAcceleration to Infinity");
  }
  for (const double penalty : linkPenalties) {
    if (!(penalty >= 0 && penalty <= kMostPenalty)) {
      fail(ErrorCode::InvalidArgument, "linkPenalties must be from 0 to %g seconds, got %g", kMostPenalty, penalty);
    }
  }
  for (const AreaCost& cost : areaCosts) {
    if (!(cost.factor >= 1 / kMostPenalty && (cost.factor <= kMostPenalty || cost.factor == kInfinity))) {
      fail(ErrorCode::InvalidArgument, "areaCosts.%s must be from %g to %g, or Infinity, got %g", cost.area.c_str(),
           1 / kMostPenalty, kMostPenalty, cost.factor);
    }
  }
}

}  // namespace ledgenav
