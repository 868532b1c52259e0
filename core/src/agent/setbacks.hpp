// What keeps one agent off links that its profile has: its own failures, and animations that it cannot play.
#pragma once

#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "agent/plan.hpp"

namespace ledgenav {

class Stage;

/// The links on which an agent has failed.
class Setbacks {
 public:
  /// Returns the larger of the failures in a row and the failures of this link. `isCertain` avoids it at once.
  int noteFailure(const Hop& from, const Hop& to, std::uint64_t now, bool isCertain);
  void noteSuccess(const Hop& from, const Hop& to);
  /// Forgets the failures before `oldest`. With `isNewTrip`, the others no longer count towards giving up.
  void forgive(std::uint64_t oldest, bool isNewTrip);

  [[nodiscard]] int retries() const { return retries_; }
  [[nodiscard]] bool avoidsAny() const;
  [[nodiscard]] bool avoids(CellCoord from, const Hop& to) const;
  void transfer(Archive& archive);

 private:
  struct Entry {
    CellCoord from;
    CellCoord to;
    LinkType type = LinkType::Walk;
    /// For a ride, the platform's slot: all of its rides stand or fall together.
    std::uint32_t tag = 0;
    std::uint16_t failures = 0;
    bool isAvoided = false;
    std::uint64_t time = 0;

    [[nodiscard]] bool matches(CellCoord start, const Hop& hop) const;
    void transfer(Archive& archive) { archive(from, to, type, tag, failures, isAvoided, time); }
  };

  std::vector<Entry> entries_;
  std::uint16_t retries_ = 0;
};

/// The name under which a controller is asked to play a link.
[[nodiscard]] std::string_view animationOf(const Stage& stage, LinkType type, std::uint32_t tag);

class Restrictions final : public CostFilter {
 public:
  Restrictions(const Stage& stage, const Setbacks* setbacks, std::span<const std::string> refusedAnimations)
      : stage_(&stage), setbacks_(setbacks), refused_(refusedAnimations) {}

  [[nodiscard]] double costOf(const LinkSet& links, NodeId from, Edge edge) const override;
  /// Null if it forbids nothing, which keeps the fast searches.
  [[nodiscard]] const CostFilter* filter() const { return setbacks_ != nullptr || !refused_.empty() ? this : nullptr; }
  /// Allows the avoided links again. False if there were none.
  bool relent() { return std::exchange(setbacks_, nullptr) != nullptr; }

 private:
  const Stage* stage_;
  const Setbacks* setbacks_;
  std::span<const std::string> refused_;
};

}  // namespace ledgenav
