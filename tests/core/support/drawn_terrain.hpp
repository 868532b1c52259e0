// Levels drawn in the legend of tests/support/levels.mjs.
#pragma once

#include <string>
#include <vector>

#include "ledgenav/terrain.hpp"

namespace ledgenav::test {

using Rows = std::vector<std::string>;

Terrain drawTerrain(const Rows& rows);

}  // namespace ledgenav::test
