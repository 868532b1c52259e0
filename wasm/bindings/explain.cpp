// Why a trip is impossible.
#include "exchange.hpp"
#include "ledgenav/world.hpp"

namespace ledgenav::js {
namespace {

void writeFix(Out& out, const ProfileFix& fix) { out << std::string_view(fix.field) << fix.value << fix.opensTrip; }

Address explain(Graph& graph, ProfileId profile, Vec2 from, Vec2 to) {
  const Explanation result = graph.explain(profile, from, to);
  Out out;
  out << static_cast<int>(result.reason) << result.message << result.shortfall << result.takeoff << result.landing
      << result.arc.size();
  for (const Vec2 point : result.arc) {
    out << point;
  }
  out << result.cell.has_value();
  if (result.cell) {
    out << result.cell->col << result.cell->row;
  }
  out << result.fix.has_value();
  if (result.fix) {
    writeFix(out, *result.fix);
  }
  out << result.moveFixes.size();
  for (const ProfileFix& fix : result.moveFixes) {
    writeFix(out, fix);
  }
  return out.done();
}

}  // namespace

EMSCRIPTEN_BINDINGS(explain) {
  bind("explain", [](Graph& graph, ProfileId profile, double fromX, double fromY, double toX, double toY) {
    return explain(graph, profile, {fromX, fromY}, {toX, toY});
  });
}

}  // namespace ledgenav::js
