#include "ledgenav/budget.hpp"

#include <algorithm>
#include <chrono>
#include <ctime>

#include "ledgenav/types.hpp"

namespace ledgenav {
namespace {

// Reading the clock costs about a tenth of a unit, and a slice overruns by up to this many.
constexpr std::int64_t kUnitsBetweenClockReads = 25;
constexpr double kMostUnits = 1e18;

void requireAmount(double amount, const char* name) {
  if (!(amount >= 0)) {
    fail(ErrorCode::InvalidArgument, "%s must be zero or more, got %g", name, amount);
  }
}

}  // namespace

double nowMilliseconds() {
#ifdef __wasm__
  // The same clock, without the table of system error messages that steady_clock links in.
  timespec now{};
  clock_gettime(CLOCK_MONOTONIC, &now);
  return (static_cast<double>(now.tv_sec) * 1e3) + (static_cast<double>(now.tv_nsec) / 1e6);
#else
  return std::chrono::duration<double, std::milli>(std::chrono::steady_clock::now().time_since_epoch()).count();
#endif
}

Budget Budget::milliseconds(double duration) {
  requireAmount(duration, "budgetMs");
  Budget budget;
  budget.deadlineMs_ = nowMilliseconds() + duration;
  budget.nextCheck_ = 1;
  return budget;
}

Budget Budget::work(double units) {
  requireAmount(units, "work");
  Budget budget;
  budget.nextCheck_ = static_cast<std::int64_t>(std::clamp(units, 1.0, kMostUnits));
  return budget;
}

void Budget::check() {
  isSpent_ = deadlineMs_ < 0 || nowMilliseconds() >= deadlineMs_;
  nextCheck_ = spent_ + kUnitsBetweenClockReads;
}

}  // namespace ledgenav
