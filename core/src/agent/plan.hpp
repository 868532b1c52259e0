// An agent's own copy of its route. It names nodes by their cells, so it outlives repairs, bakes and saving.
#pragma once

#include <vector>

#include "search/search.hpp"
#include "terrain/archive.hpp"

namespace ledgenav {

/// A node of a plan, with the link that leads to it.
struct Hop {
  std::int16_t col = 0;
  std::int16_t row = 0;
  CellOffset feet;
  std::uint32_t tag = 0;
  LinkType type = LinkType::Walk;
  bool isGround = true;
  /// The link was planned through a danger zone, so finding one there is no news.
  bool isZoned = false;

  [[nodiscard]] static Hop to(const Stand& stand, LinkType type = LinkType::Walk, std::uint32_t tag = 0) {
    return {stand.col, stand.row, stand.feet, tag, type, stand.is(Stand::kGround)};
  }
  [[nodiscard]] CellCoord cell() const { return {col, row}; }
  [[nodiscard]] Vec2 position() const { return feet.from(cell()); }
};

/// Hop 0 is the start. The hop at `next` is the one being made.
class Plan {
 public:
  [[nodiscard]] bool exists() const { return !hops_.empty(); }
  [[nodiscard]] std::size_t size() const { return hops_.size(); }
  [[nodiscard]] std::size_t next() const { return next_; }
  [[nodiscard]] bool isDone() const { return next_ >= hops_.size(); }
  [[nodiscard]] const Hop& operator[](std::size_t index) const { return hops_[index]; }
  [[nodiscard]] const Hop& from() const { return hops_[next_ - 1]; }
  [[nodiscard]] const Hop& to() const { return hops_[next_]; }
  [[nodiscard]] const Hop& last() const { return hops_.back(); }
  /// Counts the routes that it has held.
  [[nodiscard]] std::uint32_t version() const { return version_; }

  void clear();
  void begin(const Hop& start);
  /// Drops all but the hop being made.
  void keepCurrent();
  void add(const Hop& hop) { hops_.push_back(hop); }
  /// The route must start where the plan ends.
  void add(const LinkSet& links, const Route& route);
  void advance() { ++next_; }

  /// The edge for a hop from 1 on; null if the links have lost it, or one of its nodes has moved.
  [[nodiscard]] const Edge* edgeOf(const LinkSet& links, std::size_t index) const;
  [[nodiscard]] NodeId nodeOf(const LinkSet& links, std::size_t index) const;
  /// Whether the links still have the hops from `first` on, looking at `count` of them at most.
  [[nodiscard]] bool isIntact(const LinkSet& links, std::size_t first, std::size_t count) const;
  /// The hop after the run from `first` that walks, or climbs, in one straight direction.
  [[nodiscard]] std::size_t endOfRun(std::size_t first, LinkType type) const;

  /// Whether the walk that ends before hop `end` can stop at `point`, on the last node's floor, without going on to
  /// that node first. It cannot if it would still be on another floor there.
  [[nodiscard]] bool canCutTo(Vec2 point, std::size_t end) const;

  void transfer(Archive& archive);

 private:
  std::vector<Hop> hops_;
  std::uint32_t next_ = 0;
  std::uint32_t version_ = 0;
};

}  // namespace ledgenav
