// Links and paths on their way across the boundary; `link.ts` and `path.ts` are the other end.
#pragma once

#include "exchange.hpp"
#include "ledgenav/path.hpp"

namespace ledgenav::js {

Out& operator<<(Out& out, const Link& link);
/// A list of one link or none.
Address optionalLink(const std::optional<Link>& link);
/// Reads what `sendLink` sent.
Link sentLink();
/// The result for `new Path`. The path must outlast the call.
Address lendPath(const Path& path);

}  // namespace ledgenav::js
