// Copies a Route, with all that is needed to unpack its links, into a Path.
#pragma once

#include "search/search.hpp"

namespace ledgenav {

class PathPacker {
 public:
  static void pack(const LinkSet& links, const Route& route, const Frame& frame, Path& path);
};

}  // namespace ledgenav
