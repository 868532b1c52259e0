// Turns state into bytes and back with one function per type: `void transfer(Archive& archive)` lists the members, and
// the archive writes or reads each. The bytes are the same on every platform.
#pragma once

#include <cstdint>
#include <span>
#include <string>
#include <type_traits>
#include <vector>

#include "ledgenav/settings.hpp"

namespace ledgenav {

[[nodiscard]] constexpr std::uint64_t mixHash(std::uint64_t hash, std::uint64_t word) {
  constexpr std::uint64_t kOddMixer = 0x9E3779B97F4A7C15;
  const std::uint64_t product = (hash ^ word) * kOddMixer;
  return product ^ (product >> 29U);
}

/// A 64-bit hash that catches damage and tells states apart. It is no defence against forgery.
[[nodiscard]] std::uint64_t hashBytes(std::span<const std::uint8_t> bytes);

/// Reading throws DamagedData when the bytes run out or a value cannot be what was written. The reader must still
/// check, with `require`, whatever it will use as an index or a position.
class Archive {
 public:
  [[nodiscard]] static Archive writer() { return {}; }
  /// `what` names the data in error messages. Both arguments must outlive the archive.
  [[nodiscard]] static Archive reader(std::span<const std::uint8_t> bytes, const char* what);

  [[nodiscard]] bool isReading() const { return what_ != nullptr; }
  [[nodiscard]] std::vector<std::uint8_t>& written() { return written_; }
  [[nodiscard]] std::size_t bytesLeft() const { return unread_.size(); }
  void require(bool condition, const char* problem) const;

  template <class... Values>
  void operator()(Values&... values) {
    (transfer(values), ...);
  }
  /// Every field of a settings struct, in the table's order.
  void fields(FieldTable table, void* settings);
  /// Only the fields that differ from `defaults`, by name. Use it in stored formats: it survives new fields.
  void changedFields(FieldTable table, void* settings, const void* defaults);
  void blob(std::vector<std::uint8_t>& bytes);
  /// The length of a list whose items each take at least a byte.
  [[nodiscard]] std::size_t count(std::size_t size);

 private:
  void transfer(std::uint64_t& value);
  void transfer(std::int64_t& value);
  void transfer(float& value);
  void transfer(double& value);
  void transfer(std::string& text);
  void transfer(Vec2& point) { (*this)(point.x, point.y); }
  void transfer(CellCoord& cell) { (*this)(cell.col, cell.row); }
  void transferRaw(void* data, std::size_t size);

  template <class Tag>
  void transfer(Handle<Tag>& handle) {
    transfer(handle.bits);
  }
  template <class Item>
  void transfer(std::vector<Item>& items) {
    items.resize(count(items.size()));
    for (Item& item : items) {
      transfer(item);
    }
  }
  template <class Value>
  void transfer(Value& value) {
    if constexpr (std::is_integral_v<Value> || std::is_enum_v<Value>) {
      using Wide = std::conditional_t<std::is_signed_v<Value>, std::int64_t, std::uint64_t>;
      auto wide = static_cast<Wide>(value);  // NOLINT(bugprone-signed-char-misuse): an int8_t here is a number.
      transfer(wide);
      value = static_cast<Value>(wide);
      require(static_cast<Wide>(value) == wide, "a number is out of range");
    } else {
      value.transfer(*this);
    }
  }

  const char* what_ = nullptr;
  std::span<const std::uint8_t> unread_;
  std::vector<std::uint8_t> written_;
};

}  // namespace ledgenav
