// libFuzzer's entry. The build names the target.
#include "targets.hpp"

// NOLINTNEXTLINE(readability-identifier-naming): libFuzzer's name.
extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
  ledgenav::fuzz::LEDGENAV_FUZZ_TARGET({data, size});
  return 0;
}
