#include "enemy/settings_view.hpp"

#include <algorithm>
#include <array>

namespace ledgenav {
namespace {

constexpr double kFar = 1e6;
constexpr double kLong = 1e6;
constexpr double kWhite = 0xffffff;

using E = EnemySettings;
constexpr std::array kCommon{
    LEDGENAV_FIELD(E, detectionRange, Across, 0, kInfinity, "Distance within which the target is noticed."),
    LEDGENAV_FIELD(E, requireLineOfSight, Flag, 0, 1,
                   "Whether noticing needs the target's head, centre or feet in sight."),
    LEDGENAV_FIELD(E, oneWaysBlockSight, Flag, 0, 1, "Whether one-way platforms hide the target, as solids do."),
    LEDGENAV_FIELD(E, hazardsBlockSight, Flag, 0, 1, "Whether hazard cells hide the target."),
    LEDGENAV_FIELD(E, eyeHeight, Upright, 0, 64, "Height of the eye above the feet. A ceiling holds it down."),
    LEDGENAV_FIELD(E, reactionTime, Number, 0, kLong, "Seconds from noticing to chasing."),
    LEDGENAV_FIELD(E, giveUpWhenUnreachable, Number, 0, kInfinity, "Seconds that the target may stay unreachable."),
    LEDGENAV_FIELD(E, giveUpWhenOutOfRange, Number, 0, kInfinity, "Seconds that the target may stay out of range."),
    LEDGENAV_FIELD(E, reengageCooldown, Number, 0, kInfinity,
                   "Seconds for which it ignores the target after giving up."),
    LEDGENAV_FIELD(E, repathInterval, Number, 0, kLong, "Seconds between plans in a chase."),
    LEDGENAV_FIELD(E, patrolWaitTime, Number, 0, kLong, "Seconds spent at each patrol point."),
    LEDGENAV_FIELD(E, baseColor, Integer, 0, kWhite, "The tint at rest, as 0xRRGGBB."),
    LEDGENAV_FIELD(E, windupColor, Integer, 0, kWhite, "The colour that blinks in the wind-up."),
    LEDGENAV_FIELD(E, attackColor, Integer, 0, kWhite, "The colour during the attack."),
    LEDGENAV_FIELD(E, stunColor, Integer, 0, kWhite, "The colour that blinks in a stun."),
    LEDGENAV_FIELD(E, windupBlinkRate, Number, 0, 60, "Blinks a second in the wind-up; 0 holds the colour."),
    LEDGENAV_FIELD(E, stunBlinkRate, Number, 0, 60, "Blinks a second in a stun; 0 holds the colour."),
};

// `common` is each struct's first member, so its rows hold for all of them.
template <std::size_t Count>
constexpr auto withCommon(const std::array<Field, Count>& own) {
  std::array<Field, kCommon.size() + Count> all{};
  std::ranges::copy(own, std::ranges::copy(kCommon, all.begin()).out);
  return all;
}

using C = ChaserSettings;
constexpr auto kChaser = withCommon(std::array{
    LEDGENAV_FIELD(C, attackRange, Across, 0.02, kFar, "Sideways distance at which the wind-up starts."),
    LEDGENAV_FIELD(C, attackHeightTolerance, Upright, 0, kFar,
                   "The most that the two heights may differ in an attack."),
    LEDGENAV_FIELD(C, attackWindup, Number, 0, kLong, "Seconds before the blow."),
    LEDGENAV_FIELD(C, attackHitRange, Across, 0, kFar, "Sideways reach of the blow. A target beyond it has dodged."),
    LEDGENAV_FIELD(C, attackDuration, Number, 0, kLong, "Seconds in the attack state."),
    LEDGENAV_FIELD(C, attackCooldown, Number, 0, kLong, "Seconds of recovery."),
});

using A = AmbusherSettings;
constexpr auto kAmbusher = withCommon(std::array{
    LEDGENAV_FIELD(A, minLeapDistance, Across, 0, kFar, "The nearest that it leaps from, given room."),
    LEDGENAV_FIELD(A, maxLeapDistance, Across, 0.1, kFar, "The furthest that it leaps from."),
    LEDGENAV_FIELD(A, leapWindup, Number, 0, kLong, "Seconds of crouching."),
    LEDGENAV_FIELD(A, maxTargetDrift, Across, 0, kInfinity,
                   "A target that moves this far in the crouch cancels the leap."),
    LEDGENAV_FIELD(A, hitRadius, Across, 0, kFar, "Distance between the two centres that counts as a hit."),
    LEDGENAV_FIELD(A, leapCooldown, Number, 0, kLong, "Seconds of recovery after landing."),
});

using F = FlyerSettings;
constexpr auto kFlyer = withCommon(std::array{
    LEDGENAV_FIELD(F, hoverHeight, Upright, 0, 1000, "Height above the target's feet at which it hovers."),
    LEDGENAV_FIELD(F, hoverOffset, Across, 0, 1000, "Sideways distance at which it hovers."),
    LEDGENAV_FIELD(F, diveWindup, Number, 0, kLong, "Seconds of hovering before the dive."),
    LEDGENAV_FIELD(F, diveSpeed, Across, 0.05, 1000, "Speed of the dive, per second."),
    LEDGENAV_FIELD(F, hitRadius, Across, 0, kFar, "Distance between the two centres that counts as a hit."),
    LEDGENAV_FIELD(F, diveCooldown, Number, 0, kLong, "Seconds of recovery."),
    LEDGENAV_FIELD(F, coverMode, Choice, 0, 2, "What it does when the target is under cover.",
                   "waitNearby|follow|giveUp"),
});

using S = ShooterSettings;
constexpr auto kShooter = withCommon(std::array{
    LEDGENAV_FIELD(S, minRange, Across, 0, kFar, "The nearest that it fires from, given room."),
    LEDGENAV_FIELD(S, maxRange, Across, 0.1, kFar, "The furthest that it fires from."),
    LEDGENAV_FIELD(S, retreatDistance, Across, 0, kFar, "A target nearer than this makes it break off and retreat."),
    LEDGENAV_FIELD(S, aimTime, Number, 0, kLong, "Seconds of aiming."),
    LEDGENAV_FIELD(S, attackDuration, Number, 0, kLong, "Seconds in the attack state."),
    LEDGENAV_FIELD(S, cooldown, Number, 0, kLong, "Seconds of recovery."),
    LEDGENAV_FIELD(S, trajectory, Choice, 0, 1, "Whether shots fly straight or fall.", "straight|arc"),
    LEDGENAV_FIELD(S, highArc, Flag, 0, 1, "Whether an arc is the high one of the two that hit."),
    LEDGENAV_FIELD(S, projectileSpeed, Across, 0.05, 10000, "Speed of a straight shot, and the most for an arc."),
    LEDGENAV_FIELD(S, projectileGravity, Upright, 0.1, 10000, "Downward acceleration of an arc."),
    LEDGENAV_FIELD(S, projectileLifetime, Number, 0.01, 600, "Seconds until a shot expires."),
    LEDGENAV_FIELD(S, projectileRadius, Across, 0, 16, "Radius of a shot."),
    LEDGENAV_FIELD(S, projectilePassesOneWay, Flag, 0, 1, "Whether shots come down through one-way platforms."),
    LEDGENAV_FIELD(S, leadTarget, Flag, 0, 1, "Whether it aims at where a moving target will be."),
    LEDGENAV_FIELD(S, muzzleForward, Across, 0, 64, "How far ahead shots start. Unset: the body's front.", nullptr,
                   true),
    LEDGENAV_FIELD(S, muzzleHeight, Upright, 0, 64, "How high shots start. Unset: 2/3 of the body.", nullptr, true),
});

constexpr std::array kCrowd{
    LEDGENAV_FIELD(CrowdSettings, replansPerStep, Integer, 1, 1e9,
                   "Plans per step. A chaser's counts as 1, a flyer's as 4, and a search for a spot as 10."),
    LEDGENAV_FIELD(CrowdSettings, searchNodesPerStep, Integer, 2, 1e9, "Nodes that shared searches expand per step."),
};

void requireOrder(Measure low, Measure high, const char* lowName, const char* highName) {
  if (low.value > high.value) {
    fail(ErrorCode::InvalidArgument, "%s is %g, which is above %s, %g", lowName, low.value, highName, high.value);
  }
}

}  // namespace

FieldTable EnemySettings::fields() { return kCommon; }
FieldTable ChaserSettings::fields() { return kChaser; }
FieldTable AmbusherSettings::fields() { return kAmbusher; }
FieldTable FlyerSettings::fields() { return kFlyer; }
FieldTable ShooterSettings::fields() { return kShooter; }
FieldTable CrowdSettings::fields() { return kCrowd; }

AnyEnemySettings defaultSettings(EnemyType type) {
  switch (type) {
    case EnemyType::Chaser: return ChaserSettings{};
    case EnemyType::Ambusher: return AmbusherSettings{};
    case EnemyType::Flyer: return FlyerSettings{};
    case EnemyType::Shooter: return ShooterSettings{};
    default: return EnemySettings{};
  }
}

SettingsView viewOf(AnyEnemySettings& settings) {
  return std::visit([](auto& own) { return SettingsView{own.fields(), reinterpret_cast<EnemySettings*>(&own)}; },
                    settings);
}

AnyEnemySettings inWorldUnits(AnyEnemySettings settings, Vec2 cellSize) {
  const SettingsView view = viewOf(settings);
  for (const Field& field : view.table) {
    const Measure measure = readField(field, view.common);
    if (measure.inCells) {
      writeField(field, view.common, measure.value * (field.kind == FieldKind::Across ? cellSize.x : cellSize.y));
    }
  }
  return settings;
}

void validateSettings(AnyEnemySettings settings, Vec2 cellSize) {
  const SettingsView view = viewOf(settings);
  validateFields(view.table, view.common);
  const AnyEnemySettings resolved = inWorldUnits(settings, cellSize);
  convertFieldsToCells(view.table, view.common, cellSize);
  if (const auto* ambusher = std::get_if<A>(&resolved)) {
    requireOrder(ambusher->minLeapDistance, ambusher->maxLeapDistance, "minLeapDistance", "maxLeapDistance");
  } else if (const auto* shooter = std::get_if<S>(&resolved)) {
    requireOrder(shooter->minRange, shooter->maxRange, "minRange", "maxRange");
  }
}

}  // namespace ledgenav
