#include "ledgenav/profile.hpp"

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
};

}  // namespace

FieldTable MovementProfile::fields() { return kFields; }

void MovementProfile::validate() const {
  validateFields(kFields, this);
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
