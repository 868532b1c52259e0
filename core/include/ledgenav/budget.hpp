// How much a sliced job may do before it returns.
#pragma once

#include <cstdint>

namespace ledgenav {

/// One unit of work is about a microsecond on a desktop machine, and the same count on every machine.
/// A job always does at least one piece of work, so that any budget makes progress.
class Budget {
 public:
  [[nodiscard]] static Budget unlimited() { return {}; }
  [[nodiscard]] static Budget milliseconds(double duration);
  [[nodiscard]] static Budget work(double units);

  /// Counts work that was done.
  void spend(std::int64_t units) {
    spent_ += units;
    if (spent_ >= nextCheck_) {
      check();
    }
  }
  [[nodiscard]] bool isSpent() const { return isSpent_; }
  [[nodiscard]] std::int64_t spent() const { return spent_; }

 private:
  void check();

  std::int64_t spent_ = 0;
  std::int64_t nextCheck_ = INT64_MAX;
  double deadlineMs_ = -1;
  bool isSpent_ = false;
};

/// A steady clock, for budgets and statistics only: no result depends on it.
[[nodiscard]] double nowMilliseconds();

}  // namespace ledgenav
