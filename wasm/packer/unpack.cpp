// A WebAssembly module of its own, which `unpack.ts` runs once and drops.
#include "format.hpp"

namespace ledgenav::packer {
namespace {

class Decoder {
 public:
  explicit Decoder(const std::uint16_t* digits) : next_(digits + 1), code_(*digits) {}

  [[gnu::always_inline]] std::uint32_t bit(Odds& odds, std::uint32_t /*value*/) {
    const std::uint32_t bit = decide(odds.ofZero());
    odds.learn(bit);
    return bit;
  }
  [[gnu::always_inline]] std::uint32_t evenBit(std::uint32_t /*value*/) { return decide(Odds::kCertain / 2); }

 private:
  [[gnu::always_inline]] std::uint32_t decide(std::uint32_t ofZero) {
    if (range_ < kDigitRange) [[unlikely]] {
      range_ *= kDigitRange;
      code_ = (code_ * kDigitRange) + *next_++;
    }
    const std::uint32_t split = range_ / Odds::kCertain * ofZero;
    // Masks, because no branch predictor can guess well-compressed bits.
    const auto bit = static_cast<std::uint32_t>(code_ >= split);
    code_ -= split & -bit;
    range_ = split + ((range_ - (2 * split)) & -bit);
    return bit;
  }

  const std::uint16_t* next_ = nullptr;
  std::uint32_t code_ = 0;
  std::uint32_t range_ = kDigitRange - 1;
};

struct Progress {
  Decoder decoder;
  Place place;
  Token token;
  std::uint32_t size = 0;
};

struct {
  CodeSection code;
  std::array<std::uint16_t, kMostBytes / 2> digits{};
} packed;
/// What the copies draw on: the bytes, with ranks in place of locals.
std::array<std::uint8_t, kMostBytes> ranked;
std::array<std::uint8_t, kMostBytes> plain;
Model model;

/// Engines swap in optimised code only between calls, so the work goes in many short ones.
[[gnu::noinline]] void unpackSome(Progress& progress, RecentLocals& recent, std::uint32_t end) {
  // Local copies stay in registers, whatever is stored to the byte arrays.
  Decoder decoder = progress.decoder;
  Place place = progress.place;
  Token token = progress.token;
  std::uint32_t size = progress.size;
  while (size < end) {
    token = model.token(decoder, place, token, {});
    for (std::uint32_t i = 0; i < token.length; ++i, ++size) {
      const std::uint8_t byte = token.kind == Token::Kind::Literal ? token.literal : ranked[size - token.distance];
      ranked[size] = byte;
      plain[size] = recent.restore(place, byte);
      place.pass(byte);
    }
  }
  progress = {.decoder = decoder, .place = place, .token = token, .size = size};
}

}  // namespace

/// Where the packed bytes go.
[[clang::export_name("input")]] void* input() { return &packed; }

/// Returns the address of the `size` unpacked bytes.
[[clang::export_name("unpack")]] void* unpack(std::uint32_t size) {
  constexpr std::uint32_t kStride = 1024;
  Progress progress{.decoder = Decoder(packed.digits.data()), .place = Place(packed.code), .token = {}};
  RecentLocals recent;
  while (progress.size < size) {
    unpackSome(progress, recent, size - progress.size < kStride ? size : progress.size + kStride);
  }
  return plain.data();
}

}  // namespace ledgenav::packer
