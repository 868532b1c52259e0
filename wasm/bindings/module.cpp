// What belongs to the module as a whole: the last error, the version and the memory in use.
#include <malloc.h>

#include <array>
#include <cstring>
#include <new>
#include <stdexcept>

#include "guard.hpp"
#include "ledgenav/version.hpp"

namespace ledgenav::js {
namespace {

/// Its layout and kinds are read by `native.ts`. The size is fixed, because it also reports a lack of memory.
struct LastError {
  enum class Kind : std::uint8_t { None, Core, OutOfMemory, Internal };

  Kind kind = Kind::None;
  ErrorCode code = ErrorCode::InvalidArgument;
  std::array<char, 1022> message{};
} lastError;

void record(LastError::Kind kind, const char* message) {
  lastError.kind = kind;
  std::strncpy(lastError.message.data(), message, lastError.message.size() - 1);
}

}  // namespace

void recordError() noexcept {
  constexpr const char* kNoMemory = "out of memory: the WebAssembly heap cannot grow; dispose worlds that are unused";
  try {
    throw;
  } catch (const Error& error) {
    lastError.code = error.code();
    record(LastError::Kind::Core, error.what());
  } catch (const std::bad_alloc&) {
    record(LastError::Kind::OutOfMemory, kNoMemory);
  } catch (const std::length_error&) {
    record(LastError::Kind::OutOfMemory, kNoMemory);
  } catch (const std::exception& error) {
    record(LastError::Kind::Internal, error.what());
  }
}

EMSCRIPTEN_BINDINGS(module) {
  bind("lastError", [] { return addressOf(&lastError); });
  bind("version", [] { return addressOf(version()); });
  bind("usedBytes", [] { return static_cast<std::uint32_t>(mallinfo().uordblks); });
}

}  // namespace ledgenav::js
