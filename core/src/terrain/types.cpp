#include "ledgenav/types.hpp"

#include <array>
#include <cmath>
#include <cstdarg>
#include <cstdio>

namespace ledgenav {

// NOLINTNEXTLINE(modernize-avoid-variadic-functions,cert-dcl50-cpp): a template would be copied into every caller.
void fail(ErrorCode code, const char* format, ...) {
  std::array<char, 512> message{};
  va_list arguments;
  va_start(arguments, format);
  std::vsnprintf(message.data(), message.size(), format, arguments);
  va_end(arguments);
  throw Error(code, message.data());
}

void requireFinite(Vec2 point, const char* name) {
  if (!std::isfinite(point.x) || !std::isfinite(point.y)) {
    fail(ErrorCode::InvalidArgument, "%s must have a finite x and y, got (%g, %g)", name, point.x, point.y);
  }
}

}  // namespace ledgenav
