// Reads a fuzzer's bytes as choices. Past the end, every choice is the first.
#pragma once

#include <array>
#include <cstdint>
#include <initializer_list>
#include <span>

#include "ledgenav/settings.hpp"

namespace ledgenav::fuzz {

class Choices {
 public:
  explicit Choices(std::span<const std::uint8_t> bytes) : unread_(bytes) {}

  [[nodiscard]] bool isUsedUp() const { return unread_.empty(); }
  std::uint8_t byte() {
    const std::uint8_t value = unread_.empty() ? 0 : unread_.front();
    unread_ = unread_.subspan(unread_.empty() ? 0 : 1);
    return value;
  }
  /// From 0 to `count` - 1, for a count from 1 to 65,536.
  int below(std::size_t count) {
    const std::size_t low = byte();
    return static_cast<int>((count > 256 ? low + (256 * std::size_t{byte()}) : low) % count);
  }
  bool flag() { return below(2) == 1; }
  bool rarely() { return below(16) == 15; }
  template <class Value>
  Value among(std::initializer_list<Value> values) {
    return values.begin()[below(values.size())];
  }

  double extreme() {
    return among({kUnset, kInfinity, -kInfinity, 1e300, -1e300, 4294967296.0, -3e9, 1e6, 4e5, -4e5, -1.0, 0.0, 1e-300});
  }
  /// In eighths from 0 to `most`, but rarely an extreme.
  double number(double most) { return rarely() ? extreme() : below(static_cast<std::size_t>(most * 8) + 1) / 8.0; }
  Vec2 velocity() { return {number(30) - 15, number(30) - 15}; }

  /// A live handle, but rarely a stale, null or invented one.
  template <class Id>
  Id handle(std::span<const Id> live) {
    if (live.empty() || rarely()) {
      return {among({0U, 1U << 18U, (1U << 18U) + 1, 2U << 18U, 7U, ~0U})};
    }
    return live[below(live.size())];
  }

  /// Changes a few fields: by a factor, to an end of the range, or to an extreme, which throws.
  template <class Settings>
  Settings changed(Settings settings = {}) {
    for (int count = below(4); count > 0; --count) {
      const Field& field = Settings::fields()[below(Settings::fields().size())];
      writeField(field, &settings, cells(valueFor(field, readField(field, &settings).value)));
    }
    return settings;
  }

 private:
  double valueFor(const Field& field, double old) {
    if (rarely()) {
      return among({field.min, field.max, extreme()});
    }
    if (field.kind == FieldKind::Flag || field.kind == FieldKind::Choice || field.kind == FieldKind::Integer) {
      return field.min + below(field.max - field.min < 3 ? static_cast<std::size_t>(field.max - field.min) + 1 : 4);
    }
    const double factor = among({0.25, 0.5, 0.8, 1.0, 1.3, 2.0, 4.0});
    return old > 0 && old < kInfinity ? old * factor : factor * (old == kInfinity ? 20 : 1);
  }

  std::span<const std::uint8_t> unread_;
};

}  // namespace ledgenav::fuzz
