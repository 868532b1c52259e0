// Aims a shooter's shots, and tries each against the terrain with the projectile's own motion and radius.
#pragma once

#include "agent/projectile_system.hpp"
#include "enemy/machine.hpp"

namespace ledgenav {

class Gunnery {
 public:
  explicit Gunnery(const EnemyMachine& shooter);

  /// Whether a shooter on `feet` could hit the target where it stands.
  [[nodiscard]] bool hasShotFrom(Vec2 feet) const { return aim(feet, {}).has_value(); }
  /// The shot to fire now: ahead of a moving target if that way is clear, else straight at it.
  [[nodiscard]] std::optional<ProjectileLaunch> prepareLaunch() const;

 private:
  [[nodiscard]] Vec2 muzzleAt(Vec2 feet) const;
  [[nodiscard]] std::optional<FlightState> aim(Vec2 feet, Vec2 lead) const;
  [[nodiscard]] bool arrives(FlightState flight, std::uint32_t steps, Vec2 lead) const;

  const EnemyMachine& shooter_;
  const ShooterSettings& settings_;
  ProjectileSettings projectile_;
  ProjectileModel model_;
  /// The feet that are aimed at. A target in a jump will be back on the ground by the time a shot gets there.
  Vec2 mark_;
};

}  // namespace ledgenav
