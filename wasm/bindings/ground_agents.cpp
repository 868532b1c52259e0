// What only a ground agent has: a profile, a path, a movement state and movement requests.
#include "actors.hpp"
#include "ledgenav/world.hpp"
#include "links.hpp"

namespace ledgenav::js {
namespace {

Path& agentPath() {
  static Path path;
  return path;
}

Address movementState(GroundAgent& agent) {
  const MovementState state = agent.movementState();
  const MovementState::Steering& steering = state.steering;
  Out out;
  out << state.flags << state.closestOnGraph << state.nextCorner << state.endOfPath
      << state.remainingDistanceToEndOfPart << state.isOnValidNode << state.graphIndex << state.regionIndex
      << state.pathVersion << state.isPathStale << steering.goal << steering.velocity << steering.stalledTime
      << steering.retries << state.positionOffset << state.avoidanceRotation << state.slopeRotation;
  return out.done();
}

Address movementRequest(const GroundAgent& agent) {
  const MovementRequest request = agent.movementRequest();
  Out out;
  out << static_cast<int>(request.mode) << request.goal << request.speed << request.lookTarget << request.bodyTarget
      << request.allowStrafing << request.positionTolerance << request.facingTolerance << request.animation
      << request.start << request.duration;
  return out.done();
}

}  // namespace

EMSCRIPTEN_BINDINGS(groundAgents) {
  bindSettings<AgentSettings>("agent");
  bind("addAgent", [](World& world, ProfileId profile, GraphId graph, double x, double y) {
    In in;
    return world.addAgent(profile, {x, y}, readSettings<AgentSettings>(in), graph);
  });
  bind("agentSettings", [](World& world, AgentId id) {
    Out out;
    const GroundAgent& agent = world.groundAgent(id);
    writeInWorldUnits(out, AgentSettings::fields(), &agent.settings(), world.graph(agent.graph()));
    return out.done();
  });
  bind("setAgentSettings", [](World& world, AgentId id) {
    In in;
    GroundAgent& agent = world.groundAgent(id);
    agent.setSettings(readSettings(in, agent.settings()));
  });
  bind("agentProfile", [](World& world, AgentId id) { return world.groundAgent(id).profile(); });
  bind("setAgentProfile",
       [](World& world, AgentId id, ProfileId profile) { world.groundAgent(id).setProfile(profile); });
  bind("standingOn", [](World& world, AgentId id) { return world.groundAgent(id).standingOn(); });
  bind("agentDestination", [](World& world, AgentId id) {
    const std::optional<Vec2> destination = world.groundAgent(id).destination();
    return destination ? (Out() << *destination).done() : 0;
  });
  // The index of the current link, or -1. After that `lastAgentPath` has the path.
  bind("readAgentPath", [](World& world, AgentId id) {
    const std::optional<std::size_t> index = world.groundAgent(id).path(agentPath());
    return index ? static_cast<int>(*index) : -1;
  });
  bind("lastAgentPath", [] { return lendPath(agentPath()); });
  bind("currentLink", [](World& world, AgentId id) { return optionalLink(world.groundAgent(id).currentLink()); });
  bind("completedLink", [](World& world, std::uint32_t number) {
    const Link* link = world.completedLink(number);
    return optionalLink(link != nullptr ? std::optional(*link) : std::nullopt);
  });
  bind("movementState", [](World& world, AgentId id) { return movementState(world.groundAgent(id)); });
  bind("setInput", [](World& world, AgentId id, double run, double climb, bool jump, bool drop, bool dash) {
    world.groundAgent(id).setInput({run, climb, jump, drop, dash});
  });

  bind("movementRequest", [](World& world, AgentId id) { return movementRequest(world.groundAgent(id)); });
  bind("setAnimationSupported", [](World& world, AgentId id, bool isSupported) {
    world.groundAgent(id).setAnimationSupported(In().text(), isSupported);
  });
  bind("exactGoToEnded", [](World& world, AgentId id) { world.groundAgent(id).exactGoToEnded(); });
  bind("animationEnded", [](World& world, AgentId id) { world.groundAgent(id).animationEnded(); });
  bind("setLookTarget", [](World& world, AgentId id, bool hasTarget, double x, double y) {
    world.groundAgent(id).setLookTarget(hasTarget ? std::optional(Vec2{x, y}) : std::nullopt);
  });
}

}  // namespace ledgenav::js
