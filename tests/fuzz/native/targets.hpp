// The native fuzz targets. Any bytes are a valid input, so libFuzzer and the seeded test need no corpus.
// A fault is a sanitizer's report, or any exception that leaves the target.
#pragma once

#include <cstdint>
#include <span>

namespace ledgenav::fuzz {

/// Each damages what a world saved, repairs the checksum, loads it and uses the world. They return 1 if it loaded.
int fuzzBakedData(std::span<const std::uint8_t> input);
int fuzzSavedState(std::span<const std::uint8_t> input);
/// Makes calls with sound and unsound arguments, and returns how many were accepted.
int fuzzCalls(std::span<const std::uint8_t> input);

}  // namespace ledgenav::fuzz
