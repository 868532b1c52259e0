// The world that the targets start from, and what must hold of a world whatever was done to it.
#pragma once

#include "ledgenav/world.hpp"

namespace ledgenav::fuzz {

inline constexpr int kCols = 20;
inline constexpr int kRows = 8;
inline constexpr Vec2 kStart{1.5, 7};
inline constexpr Vec2 kGoal{18.5, 7};
inline constexpr int kBodyCount = 4;

/// Adds a level with every kind of cell, and one of the bodies: plain, or with momentum, moves or steps.
void addLevel(World& world, int body);
/// Adds one of everything that moves, all under way.
void addActors(World& world);
/// Reads all that the agents tell, and throws unless they are somewhere and the world's own state loads again.
void checkWorld(World& world);
/// Throws what no target catches.
void require(bool condition, const char* promise);

}  // namespace ledgenav::fuzz
