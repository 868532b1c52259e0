// Says what stops a trip. It bakes changed profiles to find out, so it is for tools and failures, not for every frame.
#pragma once

#include "ledgenav/explanation.hpp"
#include "search/navigator.hpp"

namespace ledgenav {

/// A custom link, whether or not the body can use it, in world space.
struct Passage {
  Vec2 from;
  Vec2 to;
};

struct Trip {
  /// In world space.
  Vec2 from;
  Vec2 to;
  std::vector<Passage> passages;
};

/// The links must have caught up with the terrain. The result is in world space.
[[nodiscard]] Explanation explainTrip(const Terrain& terrain, const Frame& frame, const Physics& physics,
                                      Navigator& navigator, const Trip& trip);

}  // namespace ledgenav
