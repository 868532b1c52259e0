// The form in which the module is inlined: literal bytes and copies of earlier ones, under an adaptive binary range
// coder. It knows where WebAssembly's instructions start, which makes it a quarter smaller than deflate.
// The packed bytes are a CodeSection, then the coder's digits.
//
// The format is written once, over a `Coder` whose `bit(odds, value)` writes, reads or prices one decision and returns
// it. A reader ignores the values that it is given. Both ends come from one build, so the format may change freely.
#pragma once

#include <array>
#include <bit>
#include <cstdint>

#include "instructions.hpp"

namespace ledgenav::packer {

inline constexpr std::uint32_t kMostBytes = 1U << 22U;
inline constexpr std::uint32_t kLongestCopy = 255;
/// The coders work in 16-bit digits, and shift one in when the range falls below this.
inline constexpr std::uint32_t kDigitRange = 1U << 16U;

/// What the decisions in one context have been. All zero is "nothing seen", so the tables need no setting up.
class Odds {
 public:
  static constexpr std::uint32_t kCertain = 1U << 12U;

  /// The chance of a zero, out of kCertain, and never none or all of it.
  [[nodiscard]] std::uint32_t ofZero() const { return static_cast<std::uint32_t>((state_ + 0x8000) >> 4) | 1U; }

  void learn(std::uint32_t bit) {
    // In 256ths: the first decisions of a context count for more.
    static constexpr std::array<std::uint8_t, 8> kRates{100, 64, 48, 36, 28, 22, 16, 10};
    const int seen = state_ & 7;
    const int goal = 32700 - (65400 * static_cast<int>(bit));
    const int moved = state_ + (((goal - state_) * kRates[seen]) >> 8);
    state_ = static_cast<std::int16_t>((moved & ~7) | (seen + static_cast<int>(seen < 7)));
  }

 private:
  /// The chance less a half. Its low three bits count the decisions seen.
  std::int16_t state_ = 0;
};

struct Token {
  /// A Repeat is a copy from the same distance as the last one.
  enum class Kind : std::uint8_t { Literal, Copy, Repeat };

  Kind kind = Kind::Literal;
  std::uint32_t length = 1;
  std::uint32_t distance = 1;
  std::uint32_t literal = 0;
  /// Tokens since the last copy, up to two.
  std::uint32_t sinceCopy = 2;
};

class Model {
 public:
  /// Codes the token that follows `last`. Of `next` it uses the kind and what that kind needs.
  template <class Coder>
  [[gnu::always_inline]] Token token(Coder& coder, const Place& place, const Token& last, Token next) {
    auto& kinds = kinds_[place.context()][last.sinceCopy];
    if (coder.bit(kinds[0], next.kind != Token::Kind::Literal) == 0) {
      return {.distance = last.distance,
              .literal = tree<8>(coder, literals_[place.context()], next.literal),
              .sinceCopy = last.sinceCopy == 0 ? 1U : 2U};
    }
    const std::uint32_t isRepeat = coder.bit(kinds[1], next.kind == Token::Kind::Repeat);
    const std::uint32_t length = number(coder, lengths_[isRepeat][place.isOperand()], next.length);
    if (isRepeat != 0) {
      return {.kind = Token::Kind::Repeat, .length = length, .distance = last.distance, .sinceCopy = 0};
    }
    const std::uint32_t distance = number(coder, distances_[std::bit_width(length - 1)], next.distance);
    return {.kind = Token::Kind::Copy, .length = length, .distance = distance, .sinceCopy = 0};
  }

 private:
  /// For numbers from 1 that have up to 2^WidthBits bits.
  template <int WidthBits>
  struct NumberOdds {
    std::array<Odds, 1U << WidthBits> width;
    /// By width: the two bits below the leading one. The rest are as good as random.
    std::array<std::array<Odds, 4>, 1U << WidthBits> leading;
  };

  template <int Bits, class Coder>
  [[gnu::always_inline]] static std::uint32_t tree(Coder& coder, std::array<Odds, 1U << Bits>& odds,
                                                   std::uint32_t value) {
    std::uint32_t node = 1;
    for (int i = Bits; i-- > 0;) {
      node = (node * 2) + coder.bit(odds[node], (value >> i) & 1U);
    }
    return node - (1U << Bits);
  }

  template <int WidthBits, class Coder>
  [[gnu::always_inline]] static std::uint32_t number(Coder& coder, NumberOdds<WidthBits>& odds, std::uint32_t value) {
    const std::uint32_t width = tree<WidthBits>(coder, odds.width, std::bit_width(value / 2));
    std::uint32_t known = 1;
    for (std::uint32_t i = width; i-- > 0;) {
      const std::uint32_t bit = (value >> i) & 1U;
      known = (known * 2) + (known < 4 ? coder.bit(odds.leading[width][known], bit) : coder.evenBit(bit));
    }
    return known;
  }

  std::array<std::array<std::array<Odds, 2>, 3>, Place::kCount> kinds_;
  std::array<std::array<Odds, 256>, Place::kCount> literals_;
  std::array<std::array<NumberOdds<3>, 2>, 2> lengths_;
  std::array<NumberOdds<5>, 9> distances_;
};

}  // namespace ledgenav::packer
