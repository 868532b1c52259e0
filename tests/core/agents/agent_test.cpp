#include <gtest/gtest.h>

#include <algorithm>
#include <cstring>

#include "support/allocations.hpp"
#include "support/stage.hpp"
#include "terrain/archive.hpp"

namespace ledgenav::test {
namespace {

const Rows kGap = {"............", "............", "............", "............", "####....####"};

AgentStatus finish(World& world, Agent& agent) {
  for (int i = 0; i < 3000 && agent.status() == AgentStatus::Moving; ++i) {
    world.step();
  }
  return agent.status();
}

/// A platform, a custom link and agents that are on their way across a level of ledges.
void populate(Stage& stage, int count) {
  stage.world.addPlatform(std::array{Vec2{2, 0}, Vec2{50, 0}});
  stage.world.addCustomLink({{}, stage.graph.node(0).position, stage.graph.node(99).position, "", {}});
  const std::uint32_t nodes = stage.graph.nodeCount();
  for (std::uint32_t i = 0; i < static_cast<std::uint32_t>(count); ++i) {
    const AgentId id =
        stage.world.addAgent(stage.profile, stage.graph.node(i * 37 % nodes).position, {.avoidance = i % 2 == 0});
    stage.world.agent(id).watch(0);
    stage.world.agent(id).setDestination(stage.graph.node(((i * 101) + 13) % nodes).position);
  }
}

TEST(Agents, ArriveAndReportTheirLinks) {
  Stage stage(kGap);
  GroundAgent& agent = stage.world.groundAgent(stage.world.addAgent(stage.profile, feet(0, 3)));
  ASSERT_TRUE(agent.setDestination(feet(11, 3)));
  int jumps = 0;
  while (agent.status() == AgentStatus::Moving) {
    stage.world.update(0.1);
    for (const Event& event : stage.world.events()) {
      if (event.type == EventType::LinkCompleted) {
        EXPECT_EQ(event.details[1], 1U);
        jumps += stage.world.completedLink(event.details[0])->type == LinkType::Jump ? 1 : 0;
      }
    }
  }
  EXPECT_EQ(jumps, 1);
  EXPECT_NEAR(agent.position().x, 11.5, 0.011);
  EXPECT_TRUE(agent.movementState().has(MovementState::kReachedDestination));
}

TEST(Agents, SteadyStepsAllocateNothing) {
  Stage stage(ledgeRows(120, 40, 1));
  stage.graph.prepareSearch(stage.profile);
  populate(stage, 60);
  stage.world.step();
  const std::size_t before = allocationCount();
  for (int i = 0; i < 200; ++i) {
    stage.world.step();
  }
  EXPECT_EQ(allocationCount(), before);
  const auto isMoving = [&](AgentId id) { return stage.world.agent(id).status() == AgentStatus::Moving; };
  EXPECT_GT(std::ranges::count_if(stage.world.agents(), isMoving), 20);
}

TEST(Agents, SteerABodyOfTheGame) {
  struct Cart final : Body {
    double x = 0.5;
    [[nodiscard]] BodyState read() const override { return {{x, 4}, {}, true}; }
    void apply(const BodyCommand& command) override { x += command.setsVx ? command.velocity.x / 60 : 0; }
  } cart;
  Stage stage(kGap);
  WorldAgent& agent = stage.world.agent(stage.world.addAgent(stage.profile, feet(0, 3)));
  agent.attachBody(&cart);
  agent.setDestination(feet(3, 3));
  EXPECT_EQ(finish(stage.world, agent), AgentStatus::Arrived);
  EXPECT_NEAR(cart.x, 3.5, 0.03);
}

TEST(Agents, AskAControllerOfTheGame) {
  struct Blinker final : MovementController {
    GroundAgent* agent = nullptr;
    bool canJump = false;
    std::vector<MovementRequest::Mode> modes;

    void setMovementRequest(const MovementRequest& request) override {
      modes.push_back(request.mode);
      agent->report({request.goal, {}, true});
      agent->exactGoToEnded();
      agent->animationEnded();
    }
    void clearMovementRequest() override { modes.push_back(MovementRequest::Mode::None); }
    [[nodiscard]] bool isAnimationSupported(std::string_view name) const override { return canJump || name != "jump"; }
  } blinker;
  Stage stage(kGap);
  GroundAgent& agent = stage.world.groundAgent(stage.world.addAgent(stage.profile, feet(0, 3)));
  blinker.agent = &agent;
  agent.attachController(&blinker);
  EXPECT_FALSE(agent.setDestination(feet(11, 3)));
  blinker.canJump = true;
  EXPECT_TRUE(agent.setDestination(feet(11, 3)));
  EXPECT_EQ(finish(stage.world, agent), AgentStatus::Arrived);
  using enum MovementRequest::Mode;
  EXPECT_EQ(blinker.modes, (std::vector{ExactGoTo, Animation, GoTo, None}));
}

// A state can come from a share link, where a checksum proves nothing. The sanitizers judge the steps.
TEST(Agents, AnAlteredStateIsRefusedOrRunsSafely) {
  Stage stage(ledgeRows(60, 16, 2));
  populate(stage, 3);
  stage.world.update(0.25);
  const std::vector<std::uint8_t> state = stage.world.saveState();
  const std::size_t size = state.size() - sizeof(std::uint64_t);
  int refused = 0;
  for (std::size_t at = 0; at < size; ++at) {
    std::vector<std::uint8_t> altered = state;
    altered[at] = static_cast<std::uint8_t>(at % 3 == 0 ? altered[at] ^ 0x7FU : altered[at] + (at % 7) + 1);
    const std::uint64_t checksum = hashBytes(std::span(altered).first(size));
    std::memcpy(&altered[size], &checksum, sizeof checksum);
    const std::uint64_t hash = stage.world.stateHash();
    if (errorOf([&] { stage.world.loadState(altered); })) {
      ++refused;
      EXPECT_EQ(stage.world.stateHash(), hash);
      continue;
    }
    stage.world.update(0.25);
    for (const AgentId id : stage.world.agents()) {
      (void)stage.world.groundAgent(id).movementState();
      (void)stage.world.groundAgent(id).currentLink();
    }
  }
  EXPECT_GT(refused, 20);
}

}  // namespace
}  // namespace ledgenav::test
