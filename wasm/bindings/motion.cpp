#include "ledgenav/graph.hpp"
#include "links.hpp"

namespace ledgenav::js {
namespace {

Address offsetAtStep(const Graph& graph, ProfileId profile, Vec2 velocity, std::uint32_t steps) {
  const Gravity gravity = graph.gravityOf(profile);
  const double down = graph.frame().scale.y < 0 ? -1 : 1;
  const double drop = gravity.after({0, velocity.y * down}, steps).y;
  return (Out() << velocity.x * gravity.timeStep * steps << drop * down).done();
}

Address sampleLink(const Graph& graph, ProfileId profile) {
  Out out;
  for (const Vec2 feet : graph.sampleLink(profile, sentLink())) {
    out << feet;
  }
  return out.done();
}

}  // namespace

EMSCRIPTEN_BINDINGS(motion) {
  bind("maxAirSteps", [] { return kMaxAirSteps; });
  bind("offsetAtStep", [](Graph& graph, ProfileId profile, double vx, double vy, std::uint32_t steps) {
    return offsetAtStep(graph, profile, {vx, vy}, steps);
  });
  bind("apexHeight",
       [](Graph& graph, ProfileId profile, double speed) { return graph.gravityOf(profile).apexHeight(speed); });
  bind("launchSpeedForApex", [](Graph& graph, ProfileId profile, double height) {
    return graph.gravityOf(profile).launchSpeedForApex(height);
  });
  bind("landingStep", [](Graph& graph, ProfileId profile, double speed, double drop) {
    const std::optional<std::uint32_t> step = graph.gravityOf(profile).landingStep(speed, drop);
    return step ? static_cast<int>(*step) : -1;
  });
  bind("solveJump", [](Graph& graph, ProfileId profile, double fromX, double fromY, double toX, double toY) {
    return optionalLink(graph.solveJump(profile, {fromX, fromY}, {toX, toY}));
  });
  bind("validateJump", [](Graph& graph, ProfileId profile, double fromX, double fromY, double toX, double toY) {
    return optionalLink(graph.validateJump(profile, {fromX, fromY}, {toX, toY}));
  });
  bind("isPathClear", [](Graph& graph, ProfileId profile) { return graph.isPathClear(profile, sentLink()); });
  bind("sampleLink", [](Graph& graph, ProfileId profile) { return sampleLink(graph, profile); });
}

}  // namespace ledgenav::js
