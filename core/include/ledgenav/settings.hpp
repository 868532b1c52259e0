// Settings are plain structs with a table of their fields. Validation, unit conversion, the bindings, the TypeScript
// types, the viewer's panels and the stored formats all follow from the table.
#pragma once

#include <cstddef>
#include <cstdint>
#include <span>
#include <string_view>

#include "ledgenav/types.hpp"

namespace ledgenav {

/// A length, speed or acceleration. A plain number is in world units; `cells(n)` scales with the graph's cell size.
struct Measure {
  double value = 0;
  bool inCells = false;

  // NOLINTNEXTLINE(google-explicit-constructor): `profile.width = 24` is the point of the type.
  constexpr Measure(double worldUnits = 0) : value(worldUnits) {}
  friend constexpr bool operator==(Measure, Measure) = default;
};

constexpr Measure cells(double count) {
  Measure measure(count);
  measure.inCells = true;
  return measure;
}

/// The value of a field that may be left out.
inline constexpr double kUnset = std::numeric_limits<double>::quiet_NaN();

enum class FieldKind : std::uint8_t {
  Number,   ///< double
  Integer,  ///< std::int32_t
  Flag,     ///< bool
  Choice,   ///< an enum over std::uint8_t
  Across,   ///< Measure, scaled by the cell width
  Upright,  ///< Measure, scaled by the cell height
};

struct Field {
  const char* name;
  FieldKind kind;
  std::size_t offset;
  /// The allowed range, both ends included. For a Measure it is in cells.
  double min;
  double max;
  const char* doc;
  /// For a Choice: the enumerators' names in order, separated by '|'.
  const char* choices = nullptr;
  /// Whether kUnset is allowed.
  bool isOptional = false;
};

using FieldTable = std::span<const Field>;

/// Every settings struct has `static FieldTable fields()`. These take that table and the struct's address.
[[nodiscard]] const Field& findField(FieldTable table, std::string_view name);
/// Flags and choices read as numbers.
[[nodiscard]] Measure readField(const Field& field, const void* settings);
/// Throws if the value is out of range; a Measure in world units is fully checked only by `convertToCells`.
void writeField(const Field& field, void* settings, Measure value);
[[nodiscard]] bool isSameField(const Field& field, const void* settings, const void* others);
void validateFields(FieldTable table, const void* settings);
void convertFieldsToCells(FieldTable table, void* settings, Vec2 cellSize);

/// A copy with every Measure in cells. Throws if one is then out of range.
template <class Settings>
[[nodiscard]] Settings convertToCells(Settings settings, Vec2 cellSize) {
  convertFieldsToCells(Settings::fields(), &settings, cellSize);
  return settings;
}

}  // namespace ledgenav

/// One row of a field table: LEDGENAV_FIELD(Struct, member, Kind, min, max, "Doc line.").
#define LEDGENAV_FIELD(Struct, member, kind, ...) \
  ::ledgenav::Field { #member, ::ledgenav::FieldKind::kind, offsetof(Struct, member), __VA_ARGS__ }
