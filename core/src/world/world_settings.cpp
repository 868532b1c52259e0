#include "ledgenav/world.hpp"

namespace ledgenav {
namespace {

using W = WorldSettings;
static_assert(offsetof(W, physics) == 0, "the table addresses Physics members as the world's own");

constexpr std::array kFields{
    LEDGENAV_FIELD(Physics, timeStep, Number, 0.001, 0.2, "Seconds in one physics step."),
    LEDGENAV_FIELD(Physics, integrator, Number, -1, 2,
                   "k in y(n) = v·n·dt + g·dt²·(n² + k·n)/2: 1 is semi-implicit Euler, 0 is exact."),
    LEDGENAV_FIELD(Physics, airDrag, Number, 0, 0.5, "The fraction of vertical speed lost in each step."),
    LEDGENAV_FIELD(Physics, oneWaySnap, Upright, 0, 4,
                   "How far below a one-way floor the game's physics still lifts falling feet onto it."),
    LEDGENAV_FIELD(Physics, movesYFirst, Flag, 0, 1,
                   "Whether the game moves and collides a body vertically before horizontally. Such a body cannot jump "
                   "from the very edge of a floor round a low ceiling that ends there."),
    LEDGENAV_FIELD(W, yAxis, Choice, 0, 1, "Which way y points.", "down|up"),
    LEDGENAV_FIELD(W, seed, Integer, INT32_MIN, INT32_MAX, "Seeds the world's one random generator."),
    LEDGENAV_FIELD(W, bakeWorkPerStep, Integer, 1, INT32_MAX,
                   "Units of work, about a microsecond each, that a step may spend on repairs and bakes."),
};

}  // namespace

FieldTable WorldSettings::fields() { return kFields; }

}  // namespace ledgenav
