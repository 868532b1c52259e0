// Treats the settings of every type of enemy alike.
#pragma once

#include "ledgenav/enemy_settings.hpp"

namespace ledgenav {

struct SettingsView {
  FieldTable table;
  /// The first member, and so also the address that the table's offsets count from.
  EnemySettings* common = nullptr;
};

[[nodiscard]] AnyEnemySettings defaultSettings(EnemyType type);
[[nodiscard]] SettingsView viewOf(AnyEnemySettings& settings);
/// Throws if a value is out of range at this cell size, or two contradict each other.
void validateSettings(AnyEnemySettings settings, Vec2 cellSize);
/// A copy with every Measure in world units.
[[nodiscard]] AnyEnemySettings inWorldUnits(AnyEnemySettings settings, Vec2 cellSize);

}  // namespace ledgenav
