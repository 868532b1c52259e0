// The small value types that every other header uses.
#pragma once

#include <cstdint>
#include <exception>
#include <limits>
#include <string>
#include <utility>

namespace ledgenav {

inline constexpr double kInfinity = std::numeric_limits<double>::infinity();

struct Vec2 {
  double x = 0;
  double y = 0;

  friend constexpr Vec2 operator+(Vec2 a, Vec2 b) { return {a.x + b.x, a.y + b.y}; }
  friend constexpr Vec2 operator-(Vec2 a, Vec2 b) { return {a.x - b.x, a.y - b.y}; }
  friend constexpr Vec2 operator*(Vec2 a, double scale) { return {a.x * scale, a.y * scale}; }
  friend constexpr bool operator==(Vec2, Vec2) = default;
};

/// Counts from the top left. Row -1 is the sky just above the level, where a body on the top row stands.
struct CellCoord {
  int col = 0;
  int row = 0;

  friend constexpr bool operator==(CellCoord, CellCoord) = default;
};

/// A block of cells, both ends included. The default one is empty.
struct CellBox {
  int left = std::numeric_limits<int>::max();
  int top = std::numeric_limits<int>::max();
  int right = std::numeric_limits<int>::min();
  int bottom = std::numeric_limits<int>::min();

  [[nodiscard]] constexpr bool isEmpty() const { return left > right || top > bottom; }
  [[nodiscard]] constexpr bool overlaps(const CellBox& other) const {
    return left <= other.right && other.left <= right && top <= other.bottom && other.top <= bottom;
  }
  /// The box must not be empty.
  [[nodiscard]] constexpr CellBox grown(int cols, int rows) const {
    return {left - cols, top - rows, right + cols, bottom + rows};
  }
  constexpr void include(const CellBox& other) {
    left = other.left < left ? other.left : left;
    top = other.top < top ? other.top : top;
    right = other.right > right ? other.right : right;
    bottom = other.bottom > bottom ? other.bottom : bottom;
  }
};

/// Names an object inside a World. Zero is null; a handle of a removed object is refused with StaleHandle.
template <class Tag>
struct Handle {
  std::uint32_t bits = 0;

  explicit constexpr operator bool() const { return bits != 0; }
  friend constexpr bool operator==(Handle, Handle) = default;
};

using GraphId = Handle<struct GraphTag>;
using ProfileId = Handle<struct ProfileTag>;
using BakeJobId = Handle<struct BakeJobTag>;
using ZoneId = Handle<struct ZoneTag>;
using SearchId = Handle<struct SearchTag>;

enum class ErrorCode : std::uint8_t { InvalidArgument, UnknownOption, StaleHandle, LimitExceeded, DamagedData };

/// Thrown for bad input. The call that throws has changed nothing.
class Error : public std::exception {
 public:
  Error(ErrorCode code, std::string message) : code_(code), message_(std::move(message)) {}

  [[nodiscard]] ErrorCode code() const noexcept { return code_; }
  [[nodiscard]] const char* what() const noexcept override { return message_.c_str(); }

 private:
  ErrorCode code_;
  std::string message_;
};

/// Throws an Error whose message is formatted as by printf.
[[noreturn, gnu::format(printf, 2, 3)]] void fail(ErrorCode code, const char* format, ...);

/// Throws InvalidArgument, naming the argument, unless both coordinates are finite.
void requireFinite(Vec2 point, const char* name);

}  // namespace ledgenav
