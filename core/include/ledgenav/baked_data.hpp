// Looking into what `Graph::saveBaked` wrote, without a graph.
#pragma once

#include <cstdint>
#include <span>
#include <vector>

#include "ledgenav/profile.hpp"
#include "ledgenav/terrain.hpp"

namespace ledgenav {

struct BakedDataInfo {
  std::uint32_t version = 0;
  int width = 0;
  int height = 0;
  std::uint32_t nodeCount = 0;
  /// Over all profiles, without rides and custom links, which are not stored.
  std::uint32_t linkCount = 0;
  /// With every Measure in cells, and without their animations, on which no stored link depends.
  std::vector<MovementProfile> profiles;
};

/// Throws DamagedData for bytes that `saveBaked` did not write.
[[nodiscard]] BakedDataInfo describeBaked(std::span<const std::uint8_t> bytes);

/// Whether the bytes were baked from these very cells, whatever their profiles and physics. Throws as above.
[[nodiscard]] bool matchesBaked(const Terrain& terrain, std::span<const std::uint8_t> bytes);

}  // namespace ledgenav
