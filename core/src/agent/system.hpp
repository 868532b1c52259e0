// How later layers join the Stage: by stepping and saving with it, and by finding routes for crowds.
#pragma once

#include "ledgenav/agent.hpp"
#include "terrain/archive.hpp"

namespace ledgenav {

class Navigator;
struct Route;

/// Enemies, projectiles and the like. Systems are stepped and saved in the order in which they were attached.
class System {
 public:
  System() = default;
  System(const System&) = delete;
  System& operator=(const System&) = delete;
  virtual ~System() = default;

  /// Targets and the game's bodies are up to date, and no agent has decided yet.
  virtual void beforeAgents() {}
  /// The built-in bodies have moved.
  virtual void afterBodies() {}
  /// Called just before the object goes.
  virtual void agentRemoved(AgentId /*agent*/) {}
  virtual void graphRemoved(GraphId /*graph*/) {}
  /// Reading replaces all of its state, after the agents and targets have been replaced; hold handles, not pointers.
  virtual void transfer(Archive& archive) = 0;
};

/// Answers for ground agents whose destination has `sharesSearch`. It is asked only for goals that can be reached, and
/// only by agents whose costs no filter changes.
class RouteSource {
 public:
  struct Request {
    AgentId agent;
    GraphId graph;
    ProfileId profile;
    /// NodeIds of the navigator's links.
    std::uint32_t start = 0;
    std::uint32_t goal = 0;
  };

  RouteSource() = default;
  RouteSource(const RouteSource&) = delete;
  RouteSource& operator=(const RouteSource&) = delete;
  virtual ~RouteSource() = default;

  /// False when this step's budget is spent: the agent keeps to its old path and asks again on each step. A route with
  /// the status Found may stop short of the goal, to save copying; the agent asks again as it nears that end.
  virtual bool findRoute(const Request& request, Navigator& navigator, Route& route) = 0;
};

}  // namespace ledgenav
