#include "ledgenav/enemies.hpp"

#include <fstream>

#include "ledgenav/flyers.hpp"
#include "support/allocations.hpp"
#include "support/stage.hpp"

namespace ledgenav::test {
namespace {

Rows openFloor() { return {std::string(60, '.'), std::string(60, '.'), std::string(60, '.'), std::string(60, '#')}; }

TargetId addPlayer(World& world, Vec2 position) {
  Target target;
  target.position = position;
  target.size = {0.8, 1.8};
  return world.addTarget(target);
}

void run(World& world, int steps) {
  for (int i = 0; i < steps; ++i) {
    world.step();
    world.clearEvents();
  }
}

template <class Settings>
Settings farSighted(double range) {
  Settings settings;
  settings.common.detectionRange = range;
  return settings;
}

// tests/node/enemies/crowds.test.mjs builds the same scene in WebAssembly, and records the hash.
TEST(Enemies, AllFourGiveTheHashOfWebAssembly) {
  std::ifstream file("tests/support/enemy-scene.txt");
  std::uint64_t recorded = 0;
  file >> std::hex >> recorded;
  Rows rows;
  for (std::string row; file >> row;) {
    rows.push_back(row);
  }
  Stage stage(rows, {});
  World& world = stage.world;
  Target player;
  player.agent = world.addAgent(stage.profile, feet(20, 10));
  world.addTarget(player);
  world.enemies().add(world.addAgent(stage.profile, feet(12, 10)), farSighted<ChaserSettings>(30));
  world.enemies().add(world.addAgent(stage.profile, feet(16, 10)), farSighted<AmbusherSettings>(30));
  world.enemies().add(world.flyers().add(world.flyers().addProfile({}), feet(20, 10)), farSighted<FlyerSettings>(30));
  world.enemies().add(world.addAgent(stage.profile, feet(24, 10)), farSighted<ShooterSettings>(30));
  for (std::uint32_t leg = 0; leg < 25; ++leg) {
    world.agent(player.agent).setDestination(stage.graph.node(leg * 17 % stage.graph.nodeCount()).position);
    run(world, 400);
  }
  EXPECT_EQ(world.stateHash(), recorded);
}

class Coward final : public Behaviour {
  void update(Enemy& enemy) override {
    if (enemy.isRepathDue()) {
      const Vec2 position = enemy.agent().position();
      enemy.pursue(position + Vec2{position.x < enemy.target().position.x ? -6.0 : 6.0, 0});
    }
  }
};

TEST(Enemies, ACustomBehaviourIsKeptByARewind) {
  Stage stage(openFloor());
  Enemies& enemies = stage.world.enemies();
  addPlayer(stage.world, feet(50, 2));
  const EnemyId id = enemies.add(stage.world.addAgent(stage.profile, feet(46, 2)), EnemySettings{});
  enemies.setBehaviour(id, std::make_unique<Coward>());
  stage.world.loadState(stage.world.saveState());
  run(stage.world, 120);
  EXPECT_EQ(enemies.get(id).state(), EnemyState::Chase);
  EXPECT_LT(enemies.get(id).agent().position().x, 38);
}

class Bomb final : public Behaviour {
 public:
  explicit Bomb(World& world) : world_(world) {}

 private:
  void update(Enemy& enemy) override {
    world_.removeAgent(enemy.agentId());
    fail(ErrorCode::InvalidArgument, "from the game");
  }
  World& world_;
};

TEST(Enemies, ABehaviourMayRemoveItsEnemyAndThrow) {
  Stage stage(openFloor());
  Enemies& enemies = stage.world.enemies();
  addPlayer(stage.world, feet(50, 2));
  const EnemyId bomb = enemies.add(stage.world.addAgent(stage.profile, feet(46, 2)), EnemySettings{});
  const EnemyId chaser = enemies.add(stage.world.addAgent(stage.profile, feet(44, 2)), ChaserSettings{});
  enemies.setBehaviour(bomb, std::make_unique<Bomb>(stage.world));
  EXPECT_EQ(errorOf([&] { run(stage.world, 30); }), ErrorCode::InvalidArgument);
  EXPECT_EQ(errorOf([&] { (void)enemies.get(bomb); }), ErrorCode::StaleHandle);
  run(stage.world, 60);
  EXPECT_EQ(enemies.get(chaser).state(), EnemyState::Windup);
}

TEST(Enemies, AFlightQueryAllocatesNothing) {
  Stage stage(ledgeRows(120, 30, 1));
  const FreeSpace space = stage.world.flyers().freeSpace(stage.id, stage.world.flyers().addProfile({}));
  FlightPath path;
  ASSERT_EQ(space.findPath(feet(1, 28), feet(118, 0), path), PathStatus::Found);
  const std::size_t before = allocationCount();
  space.findPath(feet(1, 28), feet(118, 0), path);
  EXPECT_EQ(allocationCount(), before);
}

}  // namespace
}  // namespace ledgenav::test
