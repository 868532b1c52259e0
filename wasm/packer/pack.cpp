// pack <effort> < input > output: writes the form of `format.hpp`. The effort is how many earlier places are tried for
// each copy. The build runs this under Node.
#include <algorithm>
#include <cmath>
#include <cstdio>
#include <cstdlib>
#include <limits>
#include <memory>
#include <span>
#include <utility>
#include <vector>

#include "format.hpp"

namespace ledgenav::packer {
namespace {

class Encoder {
 public:
  std::uint32_t bit(Odds& odds, std::uint32_t value) {
    decide(odds.ofZero(), value);
    odds.learn(value);
    return value;
  }
  std::uint32_t evenBit(std::uint32_t value) {
    decide(Odds::kCertain / 2, value);
    return value;
  }
  [[nodiscard]] std::span<const std::uint16_t> digits() const { return digits_; }

 private:
  void decide(std::uint32_t ofZero, std::uint32_t value) {
    if (range_ < kDigitRange) {
      range_ *= kDigitRange;
      digits_.push_back(0);
    }
    const std::uint32_t split = range_ / Odds::kCertain * ofZero;
    range_ = value != 0 ? range_ - split : split;
    std::uint64_t carry = value != 0 ? split : 0;
    for (auto digit = digits_.rbegin(); carry != 0; ++digit, carry /= kDigitRange) {
      carry += *digit;
      *digit = static_cast<std::uint16_t>(carry);
    }
  }

  /// The low end of the range, most significant digit first.
  std::vector<std::uint16_t> digits_{0};
  std::uint32_t range_ = kDigitRange - 1;
};

/// Counts what a token would take, in bits, and leaves the odds as they are.
struct Pricer {
  float bits = 0;

  std::uint32_t bit(const Odds& odds, std::uint32_t value) {
    static const auto kBits = [] {
      std::array<float, Odds::kCertain> table{};
      for (std::uint32_t chance = 1; chance < Odds::kCertain; ++chance) {
        table[chance] = std::log2(static_cast<float>(Odds::kCertain) / static_cast<float>(chance));
      }
      return table;
    }();
    bits += kBits[value != 0 ? Odds::kCertain - odds.ofZero() : odds.ofZero()];
    return value;
  }
  std::uint32_t evenBit(std::uint32_t value) {
    ++bits;
    return value;
  }
};

CodeSection findCode(std::span<const std::uint8_t> module) {
  constexpr std::uint8_t kCodeId = 10;
  // The magic number and the version come first.
  CodeSection section{.start = 0, .size = 8};
  for (std::uint8_t id = 0; id != kCodeId;) {
    std::uint32_t at = section.start + section.size;
    id = module[at];
    section.size = 0;
    for (std::uint32_t shift = 0, more = 1; more != 0; shift += 7, more = module[at] >> 7U) {
      section.size |= (module[++at] & 0x7FU) << shift;
    }
    section.start = at + 1;
  }
  return section;
}

void rankLocals(std::span<std::uint8_t> bytes, Place place) {
  RecentLocals recent;
  for (std::uint8_t& byte : bytes) {
    byte = recent.store(place, byte);
    place.pass(byte);
  }
}

/// Chooses tokens a block at a time, as the cheapest path through the block at the model's present odds.
class Packer {
 public:
  Packer(std::span<const std::uint8_t> plain, Place place, int effort) : plain_(plain), effort_(effort) {
    std::vector<std::uint32_t> latest(1U << 16U);
    std::uint32_t window = 0;
    earlier_.resize(plain.size());
    for (std::uint32_t at = 0; at < plain.size(); ++at) {
      places_.push_back(place);
      place.pass(plain[at]);
      window = (window | plain[at]) << 8U;
      if (at >= 2) {
        earlier_[at - 2] = std::exchange(latest[(window * 0x9E3779B1U) >> 16U], at - 2);
      }
    }
  }

  Encoder run() {
    Encoder encoder;
    Token last;
    for (start_ = 0; start_ < plain_.size(); start_ = end_) {
      end_ = std::min<std::uint32_t>(start_ + kBlock, plain_.size());
      std::uint32_t at = start_;
      for (const Token& token : cheapestTokens(last)) {
        last = model_->token(encoder, places_[at], last, token);
        at += token.length;
      }
    }
    return encoder;
  }

 private:
  static constexpr std::uint32_t kBlock = 4096;
  /// Literals also train the odds for later ones, which their price does not show.
  static constexpr float kCopyHandicapBits = 1.5F;

  /// The cheapest way found to a place in the block, and its last token.
  struct Arrival {
    float bits = std::numeric_limits<float>::infinity();
    Token token;
  };

  std::vector<Token> cheapestTokens(const Token& last) {
    arrivals_.assign(end_ - start_ + 1, {});
    arrivals_[0] = {.bits = 0, .token = last};
    for (std::uint32_t at = start_; at < end_; ++at) {
      offerTokensAt(at);
    }
    std::vector<Token> tokens;
    for (std::uint32_t i = end_ - start_; i > 0; i -= tokens.back().length) {
      tokens.push_back(arrivals_[i].token);
    }
    std::ranges::reverse(tokens);
    return tokens;
  }

  void offerTokensAt(std::uint32_t at) {
    offer(at, {.literal = plain_[at]});
    const std::uint32_t repeated = arrivals_[at - start_].token.distance;
    for (std::uint32_t length = at > 0 ? sharedLength(at, repeated) : 0; length > 0; --length) {
      offer(at, {.kind = Token::Kind::Repeat, .length = length});
    }
    // Each length is offered from the nearest place that has it.
    std::uint32_t length = 3;
    int tries = effort_;
    for (std::uint32_t from = earlier_[at]; from > 0 && tries-- > 0; from = earlier_[from]) {
      for (const std::uint32_t shared = sharedLength(at, at - from); length <= shared; ++length) {
        offer(at, {.kind = Token::Kind::Copy, .length = length, .distance = at - from});
      }
    }
  }

  void offer(std::uint32_t at, const Token& token) {
    const Arrival& from = arrivals_[at - start_];
    Pricer pricer{from.bits + (token.kind == Token::Kind::Literal ? 0 : kCopyHandicapBits)};
    const Token coded = model_->token(pricer, places_[at], from.token, token);
    if (Arrival& to = arrivals_[at - start_ + token.length]; pricer.bits < to.bits) {
      to = {.bits = pricer.bits, .token = coded};
    }
  }

  [[nodiscard]] std::uint32_t sharedLength(std::uint32_t at, std::uint32_t distance) const {
    const auto ahead = plain_.subspan(at, std::min(kLongestCopy, end_ - at));
    return std::ranges::mismatch(ahead, plain_.subspan(at - distance)).in1 - ahead.begin();
  }

  std::span<const std::uint8_t> plain_;
  int effort_;
  std::vector<Place> places_;
  /// For each place, the last one before it whose three bytes have the same hash, or zero.
  std::vector<std::uint32_t> earlier_;
  std::unique_ptr<Model> model_ = std::make_unique<Model>();
  std::uint32_t start_ = 0;
  std::uint32_t end_ = 0;
  std::vector<Arrival> arrivals_;
};

}  // namespace
}  // namespace ledgenav::packer

// NOLINTNEXTLINE(bugprone-exception-escape): a lack of memory may as well end the build.
int main(int /*count*/, char** arguments) {
  using namespace ledgenav::packer;
  std::vector<std::uint8_t> plain(kMostBytes);
  plain.resize(std::fread(plain.data(), 1, plain.size(), stdin));
  if (plain.size() == kMostBytes) {
    std::fputs("The module has outgrown kMostBytes in wasm/packer/format.hpp.\n", stderr);
    return EXIT_FAILURE;
  }
  const CodeSection code = findCode(plain);
  rankLocals(plain, Place(code));
  const Encoder encoder = Packer(plain, Place(code), std::atoi(arguments[1])).run();
  std::fwrite(&code, sizeof code, 1, stdout);
  std::fwrite(encoder.digits().data(), 2, encoder.digits().size(), stdout);
}
