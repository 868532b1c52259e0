// Bulk data crosses the boundary in two buffers, one each way, which `exchange.ts` fills and reads.
// Their content lasts until the next call that uses them.
#pragma once

#include <cstddef>
#include <optional>
#include <span>
#include <string>
#include <vector>

#include "guard.hpp"

namespace ledgenav::js {

/// What `sendBytes` sent, aligned for any number.
std::span<const std::byte> sentBytes();

/// Reads what `send` sent, in order.
class In {
 public:
  double number();
  std::uint32_t integer() { return static_cast<std::uint32_t>(number()); }
  bool flag() { return number() != 0; }
  Vec2 point() { return {number(), number()}; }
  /// NaN stands for none.
  std::optional<double> optional();
  std::string text();

  template <class Id>
  std::vector<Id> handles() {
    std::vector<Id> ids(integer());
    for (Id& id : ids) {
      id.bits = integer();
    }
    return ids;
  }

 private:
  std::size_t next_ = 0;
};

/// Writes numbers for a `Reader`. Only one may be in use at a time.
class Out {
 public:
  Out();

  Out& operator<<(double number);
  Out& operator<<(Vec2 point) { return *this << point.x << point.y; }
  /// For `Reader.string`. Text that outlasts the call can go by its address instead, for `Reader.text`.
  Out& operator<<(std::string_view text);
  /// The binding's result: the address of the count of numbers, which they follow.
  [[nodiscard]] Address done();
};

/// The result for `receiveBytes`. The bytes must outlast the call.
Address lendBytes(std::span<const std::byte> bytes);
/// The same, for bytes that do not.
Address copyBytes(std::span<const std::byte> bytes);

}  // namespace ledgenav::js
