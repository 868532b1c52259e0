// The settings of enemies. Each type's field table lists those of `common` as its own.
#pragma once

#include <variant>

#include "ledgenav/settings.hpp"

namespace ledgenav {

struct EnemySettings {
  Measure detectionRange = cells(10);
  bool requireLineOfSight = true;
  bool oneWaysBlockSight = false;
  bool hazardsBlockSight = false;
  Measure eyeHeight = cells(1.5);
  double reactionTime = 0.3;
  double giveUpWhenUnreachable = 3;
  double giveUpWhenOutOfRange = 5;
  double reengageCooldown = 2;
  double repathInterval = 0.25;
  double patrolWaitTime = 1;

  /// The telegraph. Colours are 0xRRGGBB.
  std::int32_t baseColor = 0xffffff;
  std::int32_t windupColor = 0xff4030;
  std::int32_t attackColor = 0xfff2a8;
  std::int32_t stunColor = 0x58a8ff;
  double windupBlinkRate = 8;
  double stunBlinkRate = 4;

  static FieldTable fields();
};

struct ChaserSettings {
  EnemySettings common;
  Measure attackRange = cells(1.2);
  Measure attackHeightTolerance = cells(1);
  double attackWindup = 0.4;
  Measure attackHitRange = cells(1.5);
  double attackDuration = 0.1;
  double attackCooldown = 1;

  static FieldTable fields();
};

struct AmbusherSettings {
  EnemySettings common;
  Measure minLeapDistance = cells(3);
  Measure maxLeapDistance = cells(5);
  double leapWindup = 0.5;
  Measure maxTargetDrift = cells(1.5);
  Measure hitRadius = cells(1);
  double leapCooldown = 1;

  static FieldTable fields();
};

enum class CoverMode : std::uint8_t { WaitNearby, Follow, GiveUp };

struct FlyerSettings {
  EnemySettings common{.eyeHeight = cells(0.4)};
  Measure hoverHeight = cells(3);
  Measure hoverOffset = cells(2);
  double diveWindup = 0.5;
  Measure diveSpeed = cells(12);
  Measure hitRadius = cells(0.8);
  double diveCooldown = 1.2;
  CoverMode coverMode = CoverMode::WaitNearby;

  static FieldTable fields();
};

enum class Trajectory : std::uint8_t { Straight, Arc };

struct ShooterSettings {
  EnemySettings common;
  Measure minRange = cells(4);
  Measure maxRange = cells(9);
  Measure retreatDistance = cells(3);
  double aimTime = 0.6;
  double attackDuration = 0.1;
  double cooldown = 1.2;
  Trajectory trajectory = Trajectory::Straight;
  bool highArc = false;
  Measure projectileSpeed = cells(12);
  Measure projectileGravity = cells(20);
  double projectileLifetime = 4;
  Measure projectileRadius = cells(0.15);
  bool projectilePassesOneWay = true;
  bool leadTarget = true;
  Measure muzzleForward = kUnset;
  Measure muzzleHeight = kUnset;

  static FieldTable fields();
};

enum class EnemyType : std::uint8_t { Chaser, Ambusher, Flyer, Shooter, Custom };

/// In the order of EnemyType.
using AnyEnemySettings = std::variant<ChaserSettings, AmbusherSettings, FlyerSettings, ShooterSettings, EnemySettings>;

/// How much replanning one step may do, for all enemies together. Both are counts, so they are the same on any machine.
struct CrowdSettings {
  std::int32_t replansPerStep = 200;
  std::int32_t searchNodesPerStep = 1500;

  static FieldTable fields();
};

}  // namespace ledgenav
