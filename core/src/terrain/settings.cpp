#include "ledgenav/settings.hpp"

#include <cmath>

namespace ledgenav {
namespace {

template <class Value>
Value& member(const Field& field, void* settings) {
  return *reinterpret_cast<Value*>(static_cast<std::byte*>(settings) + field.offset);
}

template <class Value>
const Value& member(const Field& field, const void* settings) {
  return *reinterpret_cast<const Value*>(static_cast<const std::byte*>(settings) + field.offset);
}

bool isMeasure(const Field& field) { return field.kind == FieldKind::Across || field.kind == FieldKind::Upright; }

bool isInRange(const Field& field, double value) {
  return (value >= field.min && value <= field.max) || (field.isOptional && std::isnan(value));
}

// Without a cell size, only the sign and the finiteness of a length can be checked.
void checkWorldUnits(const Field& field, double value) {
  if (field.isOptional && std::isnan(value)) {
    return;
  }
  if (std::isnan(value) || (std::isinf(value) && !isInRange(field, value))) {
    fail(ErrorCode::InvalidArgument, "%s must be a finite number, got %g", field.name, value);
  }
  if ((field.min > 0 && value <= 0) || (field.min == 0 && value < 0)) {
    fail(ErrorCode::InvalidArgument, "%s must be %s, got %g", field.name, field.min > 0 ? "above zero" : "zero or more",
         value);
  }
}

void check(const Field& field, Measure measure) {
  if (isMeasure(field) && !measure.inCells) {
    checkWorldUnits(field, measure.value);
    return;
  }
  if (!isInRange(field, measure.value)) {
    fail(ErrorCode::InvalidArgument, "%s must be from %g to %g%s, got %g", field.name, field.min, field.max,
         isMeasure(field) ? " cells" : "", measure.value);
  }
  if (!isMeasure(field) && field.kind != FieldKind::Number && measure.value != std::floor(measure.value)) {
    fail(ErrorCode::InvalidArgument, "%s must be a whole number, got %g", field.name, measure.value);
  }
}

}  // namespace

const Field& findField(FieldTable table, std::string_view name) {
  for (const Field& field : table) {
    if (name == field.name) {
      return field;
    }
  }
  fail(ErrorCode::UnknownOption, "unknown option \"%.*s\"", static_cast<int>(name.size()), name.data());
}

Measure readField(const Field& field, const void* settings) {
  switch (field.kind) {
    case FieldKind::Number: return member<double>(field, settings);
    case FieldKind::Integer: return member<std::int32_t>(field, settings);
    case FieldKind::Flag: return member<bool>(field, settings) ? 1 : 0;
    case FieldKind::Choice: return member<std::uint8_t>(field, settings);
    default: return member<Measure>(field, settings);
  }
}

void writeField(const Field& field, void* settings, Measure value) {
  check(field, value);
  switch (field.kind) {
    case FieldKind::Number: member<double>(field, settings) = value.value; break;
    case FieldKind::Integer: member<std::int32_t>(field, settings) = static_cast<std::int32_t>(value.value); break;
    case FieldKind::Flag: member<bool>(field, settings) = value.value != 0; break;
    case FieldKind::Choice: member<std::uint8_t>(field, settings) = static_cast<std::uint8_t>(value.value); break;
    default: member<Measure>(field, settings) = value;
  }
}

bool isSameField(const Field& field, const void* settings, const void* others) {
  const Measure a = readField(field, settings);
  const Measure b = readField(field, others);
  return a == b || (std::isnan(a.value) && std::isnan(b.value));
}

void validateFields(FieldTable table, const void* settings) {
  for (const Field& field : table) {
    check(field, readField(field, settings));
  }
}

void convertFieldsToCells(FieldTable table, void* settings, Vec2 cellSize) {
  for (const Field& field : table) {
    if (!isMeasure(field) || member<Measure>(field, settings).inCells) {
      continue;
    }
    auto& measure = member<Measure>(field, settings);
    const double size = field.kind == FieldKind::Across ? cellSize.x : cellSize.y;
    if (!isInRange(field, measure.value / size)) {
      fail(ErrorCode::LimitExceeded,
           "%s is %g, which is %g cells at a cell size of %g; it must be from %g to %g cells. Give the level its "
           "cellSize, or add units: 'cells' if the settings are in cells",
           field.name, measure.value, measure.value / size, size, field.min, field.max);
    }
    measure = cells(measure.value / size);
  }
}

}  // namespace ledgenav
