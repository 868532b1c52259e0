// Local avoidance: agents that overlap on one floor press each other apart. Each decides for itself how far to give
// way.
#pragma once

#include <span>
#include <vector>

#include "ledgenav/types.hpp"

namespace ledgenav {

class Follower;

class Crowd {
 public:
  void press(std::span<Follower* const> agents);

 private:
  struct Member {
    std::uint32_t graph = 0;
    int row = 0;
    double x = 0;
    std::uint32_t order = 0;

    friend auto operator<=>(const Member&, const Member&) = default;
  };

  std::vector<Member> members_;
};

}  // namespace ledgenav
