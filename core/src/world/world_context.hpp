// What a world shares with everything in it.
#pragma once

#include <vector>

#include "ledgenav/world.hpp"
#include "terrain/pool.hpp"

namespace ledgenav {

struct ProfileSlot {
  MovementProfile profile;
  /// Counts its changes.
  std::uint32_t version = 0;
};

struct WorldContext {
  WorldSettings settings;
  Pool<ProfileId, ProfileSlot> profiles{"profile"};
  std::vector<Event> events;
};

}  // namespace ledgenav
