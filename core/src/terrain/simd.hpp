// 128-bit vectors through the compiler's own types, which become WASM SIMD, SSE or NEON from the one source.
#pragma once

#include <cstdint>
#include <cstring>

namespace ledgenav {

#if defined(__wasm_simd128__) || defined(__SSE2__) || defined(__ARM_NEON)
inline constexpr bool kHasSimd = true;
#else
inline constexpr bool kHasSimd = false;
#endif

/// 128 cells of a BitGrid row.
using Bits128 = std::uint64_t __attribute__((vector_size(16)));
using U16x8 = std::uint16_t __attribute__((vector_size(16)));

template <class Vector>
[[nodiscard]] Vector loadVector(const void* from) {
  Vector vector;
  std::memcpy(&vector, from, sizeof vector);
  return vector;
}

template <class Vector>
void storeVector(void* to, Vector vector) {
  std::memcpy(to, &vector, sizeof vector);
}

[[nodiscard]] inline U16x8 maxLanes(U16x8 a, U16x8 b) {
#ifdef __clang__
  return __builtin_elementwise_max(a, b);
#else
  return a > b ? a : b;
#endif
}

/// a - b, or zero where b is larger.
[[nodiscard]] inline U16x8 subtractOrZero(U16x8 a, U16x8 b) {
#ifdef __clang__
  return __builtin_elementwise_sub_sat(a, b);
#else
  return maxLanes(a, b) - b;
#endif
}

[[nodiscard]] inline std::uint16_t largestLane(U16x8 v) {
  v = maxLanes(v, __builtin_shufflevector(v, v, 4, 5, 6, 7, 4, 5, 6, 7));
  v = maxLanes(v, __builtin_shufflevector(v, v, 2, 3, 2, 3, 2, 3, 2, 3));
  return maxLanes(v, __builtin_shufflevector(v, v, 1, 1, 3, 3, 5, 5, 7, 7))[0];
}

}  // namespace ledgenav
