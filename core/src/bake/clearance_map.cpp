#include "bake/clearance_map.hpp"

#include "terrain/simd.hpp"

namespace ledgenav {

ClearanceMap::ClearanceMap(const Terrain& terrain, const Mover& mover)
    : height_(terrain.height()),
      bodyRows_(bodyRowsOf(mover)),
      avoidsHazards_(mover.profile.avoidHazards),
      bits_(terrain.width(), terrain.height()) {}

void ClearanceMap::refresh(const Terrain& terrain, int firstRow, int lastRow) {
  fill(terrain, firstRow, lastRow + bodyRows_ - 1);
}

void ClearanceMap::fill(const Terrain& terrain, int firstRow, int lastRow) {
  const BitGrid& hazards = avoidsHazards_ ? terrain.hazards() : terrain.solids();
  for (int row = std::max(firstRow, -1); row <= std::min(lastRow, height_); ++row) {
    for (int word = 0; word < bits_.wordsPerRow(); word += 2) {
      Bits128 blocked{};
      for (int above = std::max(row - bodyRows_ + 1, -1); above <= row; ++above) {
        blocked |= loadVector<Bits128>(terrain.solids().words(above) + word) |
                   loadVector<Bits128>(hazards.words(above) + word);
      }
      storeVector(bits_.words(row) + word, blocked);
    }
  }
}

}  // namespace ledgenav
