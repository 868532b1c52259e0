// The stored form of a Baker's work. Only flights are stored: stands, walks and climbs are quicker to find again than
// to read. The bytes depend on the links alone, not on the edits or slices that led to them.
#pragma once

#include "bake/baker.hpp"
#include "terrain/archive.hpp"

namespace ledgenav {

class BakedLinks {
 public:
  /// The baker must have caught up with all edits.
  static void write(const Baker& baker, Archive& archive);
  /// Takes the place of a new baker's first bake.
  static void read(Baker& baker, const Terrain& terrain, Archive& archive);

 private:
  static void readChunk(Baker& baker, std::size_t chunk, Archive& archive);
};

}  // namespace ledgenav
