// What a body can do.
#pragma once

#include <array>
#include <cstdint>
#include <string>
#include <vector>

#include "ledgenav/settings.hpp"

namespace ledgenav {

enum class LinkType : std::uint8_t { Walk, Jump, Fall, DropThrough, Climb, Ride, Custom };
inline constexpr std::size_t kLinkTypeCount = 7;

struct AreaCost {
  std::string area;
  /// Multiplies the seconds of links in the area. Above zero; infinity keeps the body out.
  double factor = 1;
};

struct MovementProfile {
  Measure width = cells(0.8);
  Measure height = cells(1.8);
  Measure runSpeed = cells(6);
  Measure jumpHeight = cells(3.6);
  Measure jumpSpeed = kUnset;
  bool variableJump = true;
  Measure gravity = cells(40);
  Measure maxFallSpeed = cells(30);
  Measure maxFallDistance = cells(kInfinity);
  Measure climbSpeed = cells(4);
  Measure stepHeight = cells(0);
  double maxSlope = 45;
  bool canDropThrough = true;
  bool canClimb = true;
  bool canRide = true;
  Measure margin = cells(0.04);
  bool avoidHazards = true;
  Measure acceleration = cells(kInfinity);
  Measure airAcceleration = kUnset;
  double jumpCut = kUnset;
  double coyoteTime = 0;
  std::int32_t airJumps = 0;
  Measure airJumpHeight = kUnset;
  bool wallJump = false;
  Measure wallJumpHeight = kUnset;
  Measure wallJumpSpeed = kUnset;
  double wallJumpTime = 0.15;
  bool dash = false;
  Measure dashSpeed = cells(18);
  double dashTime = 0.2;

  /// Seconds added to the cost of each link, by LinkType.
  std::array<double, kLinkTypeCount> linkPenalties{};
  std::vector<AreaCost> areaCosts;
  /// The animations that the body can play; a custom link that names another is not planned.
  std::vector<std::string> animations;

  /// All but the three lists above.
  static FieldTable fields();
  void validate() const;
};

}  // namespace ledgenav
