#include "agent/crowd.hpp"

#include <algorithm>

#include "agent/follower.hpp"

namespace ledgenav {
namespace {

// An overlap below this share of the wanted distance is left alone, so that a crowd comes to rest.
constexpr double kRestingOverlap = 0.05;

}  // namespace

// Only neighbours in the order of x press on each other, which keeps a heap of any size linear.
void Crowd::press(std::span<Follower* const> agents) {
  members_.clear();
  for (std::uint32_t i = 0; i < agents.size(); ++i) {
    if (const Follower& agent = *agents[i]; agent.avoidsOthers()) {
      members_.push_back({agent.graph().bits, floorToInt(agent.feet().y + 0.25), agent.feet().x, i});
    }
  }
  std::ranges::make_heap(members_);
  std::ranges::sort_heap(members_);
  for (std::size_t i = 1; i < members_.size(); ++i) {
    const Member& a = members_[i - 1];
    const Member& b = members_[i];
    Follower& left = *agents[a.order];
    Follower& right = *agents[b.order];
    const double overlap = 1 - ((b.x - a.x) / (left.personalSpace() + right.personalSpace()));
    // Bodies in a side view pass each other, so only those that stand together or walk the same way press.
    if (a.graph == b.graph && a.row == b.row && overlap > kRestingOverlap && left.heading() == right.heading()) {
      const double pressure = left.heading() == 0 ? overlap * 4 : overlap * 2;
      left.press(left.heading() < 0 ? 0 : -pressure);
      right.press(left.heading() > 0 ? 0 : pressure);
    }
  }
}

}  // namespace ledgenav
