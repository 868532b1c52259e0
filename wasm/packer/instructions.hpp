// What the packed form knows of WebAssembly. It is a guess that both ends make alike: where it is wrong, as in the
// headers of functions, only the compression suffers.
#pragma once

#include <algorithm>
#include <array>
#include <cstdint>
#include <numeric>
#include <utility>

namespace ledgenav::packer {

struct CodeSection {
  std::uint32_t start = 0;
  std::uint32_t size = 0;
};

/// Follows a module byte by byte, to tell opcodes from operands.
class Place {
 public:
  static constexpr std::uint32_t kCount = 5 * 256;

  explicit Place(CodeSection code) : intoCode_(-code.start), codeSize_(code.size) {}

  /// Below kCount: the last opcode and how far into its operands the next byte is; outside the code, the last byte.
  [[nodiscard]] std::uint32_t context() const { return (stage_ * 256) + opcode_; }
  [[nodiscard]] bool isOperand() const { return left_ > 0; }
  /// Whether this next byte is the index of a local variable, or the end of one.
  [[nodiscard]] bool isLocal(std::uint32_t byte) const { return isOperand() && opcode_ - kLocalGet < 3 && byte < 0x80; }
  /// A function that has a stack frame starts by reading the one global.
  [[nodiscard]] bool isFunctionStart() const { return isOperand() && opcode_ == kGlobalGet; }

  void pass(std::uint32_t byte) {
    if (++intoCode_ >= codeSize_) {
      opcode_ = byte;
      left_ = 0;
      stage_ = kOutsideCode;
    } else if (left_ == 0 || opcode_ == kSimdPrefix) {
      opcode_ = left_ == 0 ? byte : standInFor(byte);
      left_ = kOperands[opcode_];
      stage_ = std::min(left_, 1U);
    } else {
      left_ -= static_cast<std::uint32_t>(byte < 0x80 || opcode_ == kDoubleConstant);
      stage_ = left_ == 0 ? 0 : std::min(stage_ + 1, kOutsideCode - 1);
    }
  }

 private:
  static constexpr std::uint32_t kOutsideCode = 4;
  /// Set and tee follow it.
  static constexpr std::uint32_t kLocalGet = 0x20;
  static constexpr std::uint32_t kGlobalGet = 0x23;
  static constexpr std::uint32_t kDoubleConstant = 0x44;
  static constexpr std::uint32_t kSimdPrefix = 0xFD;

  /// Unassigned opcodes, for the kinds of SIMD instruction.
  enum StandIn : std::uint8_t { SimdLoad = 0xF0, SimdStore, SimdBytes, SimdLane, SimdPlain };

  static constexpr std::uint32_t standInFor(std::uint32_t simd) {
    if (simd <= 13) {
      return simd < 11 ? SimdLoad : SimdStore + static_cast<std::uint32_t>(simd > 11);
    }
    // The second byte of a long opcode passes for a lane.
    return (simd >= 21 && simd <= 34) || simd >= 0x80 ? SimdLane : SimdPlain;
  }

  /// By opcode: how many LEB128 numbers follow, or for a double how many bytes.
  static constexpr auto kOperands = [] {
    std::array<std::uint8_t, 256> counts{};
    // Blocks, branches, calls, variables, integer constants and the two prefixes.
    for (const int opcode : {2, 3, 4, 6, 9, 12, 13, 16, 0x18, 0x20, 0x21, 0x22, 0x23, 0x24, 0x41, 0x42, 0xFC, 0xFD}) {
      counts[opcode] = 1;
    }
    for (int loadOrStore = 0x28; loadOrStore <= 0x3E; ++loadOrStore) {
      counts[loadOrStore] = 2;
    }
    counts[kDoubleConstant] = 8;
    counts[SimdLoad] = counts[SimdStore] = 2;
    counts[SimdBytes] = 16;
    counts[SimdLane] = 1;
    return counts;
  }();

  /// Wraps round before the code starts.
  std::uint32_t intoCode_ = 0;
  std::uint32_t codeSize_ = 0;
  std::uint32_t opcode_ = 0;
  std::uint32_t left_ = 0;
  std::uint32_t stage_ = kOutsideCode;
};

/// A local variable is stored as its rank by last use, so that like code has like bytes in every function.
class RecentLocals {
 public:
  RecentLocals() { std::iota(locals_.begin(), locals_.end(), 0); }

  /// The byte to store for this one of the module.
  std::uint8_t store(const Place& place, std::uint8_t byte) {
    const auto stored = place.isLocal(byte) ? std::ranges::find(locals_, byte) - locals_.begin() : byte;
    restore(place, static_cast<std::uint8_t>(stored));
    return static_cast<std::uint8_t>(stored);
  }

  /// The byte of the module for this stored one.
  std::uint8_t restore(const Place& place, std::uint8_t stored) {
    if (!place.isLocal(stored)) {
      if (place.isFunctionStart()) {
        *this = {};
      }
      return stored;
    }
    std::uint8_t carried = locals_[stored];
    for (std::uint32_t rank = 0; rank <= stored; ++rank) {
      std::swap(carried, locals_[rank]);
    }
    return carried;
  }

 private:
  std::array<std::uint8_t, 0x80> locals_{};
};

}  // namespace ledgenav::packer
