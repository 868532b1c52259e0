// A seeded run of each native target of `npm run fuzz`.
#include <gtest/gtest.h>

#include <algorithm>
#include <random>
#include <vector>

#include "targets.hpp"

namespace ledgenav::fuzz {
namespace {

int countAccepted(int (*target)(std::span<const std::uint8_t>), std::uint32_t runs, std::size_t length) {
  int accepted = 0;
  for (std::uint32_t seed = 1; seed <= runs; ++seed) {
    SCOPED_TRACE(seed);
    std::mt19937 random(seed);
    std::vector<std::uint8_t> input(length);
    std::ranges::generate(input, [&] { return static_cast<std::uint8_t>(random()); });
    accepted += target(input);
  }
  return accepted;
}

TEST(Fuzz, DamagedBakedDataIsRefusedOrHarmless) { EXPECT_GT(countAccepted(fuzzBakedData, 100, 8), 5); }

TEST(Fuzz, DamagedStateIsRefusedOrHarmless) { EXPECT_GT(countAccepted(fuzzSavedState, 100, 7), 5); }

TEST(Fuzz, RandomCallsLeaveTheWorldSound) { EXPECT_GT(countAccepted(fuzzCalls, 20, 400), 200); }

}  // namespace
}  // namespace ledgenav::fuzz
