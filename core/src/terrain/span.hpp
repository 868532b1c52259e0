// A closed range of x, held as one two-lane vector so that growing, intersecting and joining are one instruction each.
#pragma once

#include <algorithm>

namespace ledgenav {

class Span {
 public:
  using Lanes = double __attribute__((vector_size(16)));

  Span() = default;
  Span(double lo, double hi) : lanes_{-lo, hi} {}
  [[nodiscard]] static Span point(double x) { return {x, x}; }

  [[nodiscard]] double lo() const { return -lanes_[0]; }
  [[nodiscard]] double hi() const { return lanes_[1]; }
  [[nodiscard]] double middle() const { return (lo() + hi()) / 2; }
  [[nodiscard]] double length() const { return lanes_[0] + lanes_[1]; }
  [[nodiscard]] bool isEmpty() const { return length() < 0; }
  [[nodiscard]] bool contains(double x) const { return x >= lo() && x <= hi(); }
  [[nodiscard]] bool contains(Span other) const { return other.lanes_[0] <= lanes_[0] && other.hi() <= hi(); }
  [[nodiscard]] double clamp(double x) const { return std::min(std::max(x, lo()), hi()); }
  /// Each end moved outwards by the distance; a negative one moves it inwards.
  [[nodiscard]] Span grown(double distance) const { return Span(lanes_ + distance); }
  /// Lane 0 moves the low end and lane 1 the high end.
  [[nodiscard]] Span grown(Lanes distances) const { return Span(lanes_ + distances); }

  [[nodiscard]] Span moved(double distance) const { return Span(lanes_ + point(distance).lanes_); }
  /// Each end moved by that end of the offsets.
  [[nodiscard]] Span widenedBy(Span offsets) const { return Span(lanes_ + offsets.lanes_); }
  /// By a number above zero.
  [[nodiscard]] Span divided(double divisor) const { return Span(lanes_ / divisor); }
  /// Per end, as a mask for choosing between Lanes: whether it lies inside the other's, and whether it is about `x`.
  [[nodiscard]] auto fallsShortOf(Span other) const { return lanes_ < other.lanes_; }
  [[nodiscard]] auto endsNear(double x, double tolerance) const {
    const Lanes gap = lanes_ - point(x).lanes_;
    return gap * gap < tolerance * tolerance;
  }

  friend Span operator&(Span a, Span b) { return Span(b.lanes_ < a.lanes_ ? b.lanes_ : a.lanes_); }
  /// The smallest span that holds both.
  friend Span operator|(Span a, Span b) { return Span(a.lanes_ < b.lanes_ ? b.lanes_ : a.lanes_); }

 private:
  explicit Span(Lanes lanes) : lanes_(lanes) {}

  /// The low end is negated, so that outwards is the same direction in both lanes.
  Lanes lanes_{};
};

}  // namespace ledgenav
