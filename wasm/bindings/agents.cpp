// What every agent can do, and the bulk exchange with a game's own bodies.
#include "actors.hpp"
#include "ledgenav/world.hpp"
#include "world/world_state.hpp"

namespace ledgenav::js {
namespace {

Address optionalPoint(std::optional<Vec2> point) { return point ? (Out() << *point).done() : 0; }

const GroundAgent* asGround(World& world, AgentId id) {
  return world.isGroundAgent(id) ? &world.groundAgent(id) : nullptr;
}

/// The order of `agentStateFields` in `agent.ts`.
void writeState(Out& out, World& world, AgentId id) {
  const WorldAgent& agent = world.agent(id);
  const GroundAgent* ground = asGround(world, id);
  const unsigned flags = (agent.isGrounded() ? 1U : 0U) | (ground != nullptr && ground->isAirborne() ? 2U : 0U) |
                         (ground != nullptr && ground->isClimbing() ? 4U : 0U) |
                         (ground != nullptr && ground->isRiding() ? 8U : 0U) | (agent.isSuspended() ? 16U : 0U);
  out << agent.position() << agent.velocity() << agent.drawPosition(world.stepFraction())
      << static_cast<int>(agent.status()) << static_cast<int>(agent.animation()) << agent.facing() << flags;
}

/// Takes seven numbers a body and gives four back; `bodies.ts` has the layout.
Address stepWithBodies(World& world) {
  struct Report {
    double id, x, y, vx, vy, isGrounded, isCarried;
  };
  // A copy, because a game's own agent is called in the step, and may send something else.
  const auto* sent = reinterpret_cast<const Report*>(sentBytes().data());
  static std::vector<Report> reports;
  reports.assign(sent, sent + (sentBytes().size() / sizeof(Report)));
  const auto agentOf = [&](const Report& report) -> WorldAgent& {
    return world.agent({static_cast<std::uint32_t>(report.id)});
  };
  for (const Report& report : reports) {
    agentOf(report).report(
        {{report.x, report.y}, {report.vx, report.vy}, report.isGrounded != 0, report.isCarried != 0});
  }
  world.step();
  Out out;
  for (const Report& report : reports) {
    const BodyCommand command = agentOf(report).command();
    const auto [left, right, up, down, jump, dash] = command.buttons;
    const int buttons =
        (left ? 1 : 0) + (right ? 2 : 0) + (up ? 4 : 0) + (down ? 8 : 0) + (jump ? 16 : 0) + (dash ? 32 : 0);
    out << command.velocity << command.dropLevel
        << (command.setsVx ? 1 : 0) + (command.setsVy ? 2 : 0) + (command.isWeightless ? 4 : 0) +
               (command.dropsThrough ? 8 : 0) + (16 * buttons);
  }
  return out.done();
}

/// The filter is the caller's to apply, once no C++ is on the stack.
Address listStandingSpots(Agent& agent, Vec2 around, DistanceBand band, bool wantsAll) {
  std::vector<Vec2> spots;
  (void)agent.findStandingSpot(around, band, [&](Vec2 spot) {
    spots.push_back(spot);
    return !wantsAll;
  });
  Out out;
  for (const Vec2 spot : spots) {
    out << spot;
  }
  return out.done();
}

}  // namespace

EMSCRIPTEN_BINDINGS(agents) {
  bind("removeAgent", [](World& world, AgentId id) { world.removeAgent(id); });
  bind("listAgents", [](World& world) { return listHandles(world.agents()); });
  bind("agentState", [](World& world, AgentId id) {
    Out out;
    writeState(out, world, id);
    return out.done();
  });
  bind("allAgentStates", [](World& world) {
    Out out;
    for (const AgentId id : world.agents()) {
      writeState(out, world, id);
    }
    return out.done();
  });
  bind("agentStatus", [](World& world, AgentId id) { return static_cast<int>(world.agent(id).status()); });
  bind("describeAgent", [](World& world, AgentId id) {
    const WorldAgent& agent = world.agent(id);
    const int kind = static_cast<int>(world.state().stage->actor(id).kind());
    return (Out() << kind << agent.graph().bits << agent.size() << static_cast<int>(agent.failureReason())
                  << static_cast<int>(agent.bodyKind()))
        .done();
  });
  bind("stepWithBodies", [](World& world) { return stepWithBodies(world); });
  bind("watchAgent", [](World& world, AgentId id, std::uint8_t events) { world.agent(id).watch(events); });
  bind("setBodyKind",
       [](World& world, AgentId id, int kind) { world.agent(id).setBodyKind(static_cast<BodyKind>(kind)); });
  bind("placeAgent", [](World& world, AgentId id, GraphId graph, double x, double y) {
    world.agent(id).place(graph ? graph : world.agent(id).graph(), {x, y});
  });
  bind("faceAgent", [](World& world, AgentId id, int direction) { world.agent(id).face(direction); });

  bind("setDestination",
       [](World& world, AgentId id, double x, double y, bool allowPartial, double range, int facing, bool isShared) {
         return world.agent(id).setDestination({x, y}, {allowPartial, range, facing, isShared});
       });
  bind("agentCanReach", [](World& world, AgentId id, double x, double y) { return world.agent(id).canReach({x, y}); });
  bind("stopAgent", [](World& world, AgentId id) { world.agent(id).stop(); });
  bind("suspendAgent", [](World& world, AgentId id, double seconds) { world.agent(id).suspend(seconds); });
  bind("resumeAgent", [](World& world, AgentId id) { world.agent(id).resume(); });
  bind("applyKnockback", [](World& world, AgentId id, double vx, double vy, double seconds) {
    world.agent(id).applyKnockback({vx, vy}, seconds);
  });
  bind("jumpTo", [](World& world, AgentId id, double x, double y) { return world.agent(id).jumpTo({x, y}); });
  bind("findJumpSpot", [](World& world, AgentId id, double x, double y, double min, double max) {
    return optionalPoint(world.agent(id).findJumpSpot({x, y}, {min, max}));
  });
  bind("listStandingSpots", [](World& world, AgentId id, double x, double y, double min, double max, bool wantsAll) {
    return listStandingSpots(world.agent(id), {x, y}, {min, max}, wantsAll);
  });
}

}  // namespace ledgenav::js
