// Random sequences of the core's public calls.
#include <algorithm>

#include "choices.hpp"
#include "ledgenav/collision.hpp"
#include "ledgenav/debug.hpp"
#include "ledgenav/enemies.hpp"
#include "ledgenav/projectiles.hpp"
#include "ledgenav/rasterize.hpp"
#include "scene.hpp"
#include "targets.hpp"

namespace ledgenav::fuzz {
namespace {

constexpr int kMostCalls = 60;

class Caller {
 public:
  Caller(World& world, Choices& choices) : world_(world), in_(choices) {}

  void callAny() {
    const auto group =
        in_.among({&Caller::editTerrain, &Caller::changeProfiles, &Caller::advanceJobs, &Caller::askForPaths,
                   &Caller::askAboutLinks, &Caller::changeAgents, &Caller::directAgent, &Caller::directAgent,
                   &Caller::driveAgent, &Caller::changeFixtures, &Caller::changeCombat, &Caller::changeEnemies});
    (this->*group)();
  }

 private:
  Vec2 point() { return {in_.number(kCols + 2) - 1, in_.flag() ? in_.number(kRows + 2) - 1 : in_.below(kRows)}; }
  CellCoord cell() { return {in_.rarely() ? INT32_MAX : in_.below(kCols + 1), in_.below(kRows + 1) - 1}; }
  Cell content() {
    return {static_cast<Fill>(in_.below(in_.flag() ? 3 : 12)),
            in_.flag() ? std::uint8_t{0} : in_.among<std::uint8_t>({kLadder, kHazard, 6 * kSpringHalfCell, 255}),
            static_cast<std::uint8_t>(in_.rarely() ? in_.below(3) : 0)};
  }
  Shape shape() {
    return {in_.number(0.5), 1 - in_.number(0.5), in_.number(0.25), in_.number(1), in_.number(1), in_.flag()};
  }
  std::vector<Vec2> points() {
    std::vector<Vec2> list(in_.below(5));
    std::ranges::generate(list, [&] { return point(); });
    return list;
  }
  DistanceBand band() { return {in_.number(4), in_.number(12)}; }
  Budget budget() { return Budget::work(in_.number(30) * 10); }

  GraphId graphId() { return in_.handle(world_.graphs()); }
  Graph& graph() { return world_.graph(graphId()); }
  ProfileId profile() { return in_.handle(world_.profiles()); }
  FlyingProfileId wings() { return in_.handle(world_.flyers().profiles()); }
  AgentId agentId() { return in_.handle(world_.agents()); }
  TargetId target() { return in_.handle(world_.targets()); }
  PlatformId platform() { return in_.handle(world_.platforms()); }
  Enemy& enemy() { return world_.enemies().get(in_.handle(world_.enemies().ids())); }
  template <class Id>
  Id oneOf(const std::vector<Id>& ids) {
    return in_.handle(std::span(ids));
  }

  Terrain rasterizedTerrain() {
    const std::vector<Vec2> corners = points();
    const std::array outlines{Outline{corners, in_.flag(), static_cast<OutlineRole>(in_.below(4))}};
    const Raster raster = rasterize(kCols, kRows, outlines, in_.number(0.25));
    Terrain terrain(kCols, kRows);
    for (const Shape& part : raster.shapes) {
      terrain.addShape(part);
    }
    terrain.assign(raster.fills, raster.flags, raster.areas);
    return terrain;
  }

  void editTerrain() {
    switch (in_.below(12)) {
      case 0:
        world_.addGraph(in_.flag() ? graph().terrain() : rasterizedTerrain(),
                        {point(), {in_.number(2), in_.number(2)}});
        break;
      case 1: world_.removeGraph(graphId()); break;
      case 2: graph().fill({cell().col, cell().row, cell().col, cell().row}, content()); break;
      case 3: graph().addShape(shape()); break;
      case 4:
        zones_.push_back(
            graph().addZone({point(), {in_.number(4), in_.number(4)}, in_.flag() ? kInfinity : in_.number(9)}));
        break;
      case 5: graph().setZone(oneOf(zones_), {point(), {in_.number(4), in_.number(4)}, in_.number(9)}); break;
      case 6: graph().removeZone(oneOf(zones_)); break;
      case 7: (void)collisionOf(graph().terrain()); break;
      default: graph().setCell(cell(), content());
    }
  }

  void changeProfiles() {
    switch (in_.below(7)) {
      case 0: world_.addProfile(in_.changed<MovementProfile>()); break;
      case 1: world_.removeProfile(profile()); break;
      case 2: world_.flyers().addProfile(in_.changed<FlyingProfile>()); break;
      case 3: world_.flyers().setProfile(wings(), in_.changed<FlyingProfile>()); break;
      case 4: world_.flyers().removeProfile(wings()); break;
      default: world_.setProfile(profile(), in_.changed(world_.profile(profile())));
    }
  }

  void advanceJobs() {
    switch (in_.below(13)) {
      case 0: bakes_.push_back(world_.startBake(std::array{graphId()})); break;
      case 1: world_.advanceBake(oneOf(bakes_), budget()); break;
      case 2: world_.endBake(oneOf(bakes_)); break;
      case 3: world_.advanceBakes(budget()); break;
      case 4: searches_.push_back(world_.startSearch(graphId(), profile(), point(), point(), {in_.flag()})); break;
      case 5: world_.advanceSearch(oneOf(searches_), in_.below(30), path_); break;
      case 6: world_.inspectSearch(oneOf(searches_), nodes_, otherNodes_); break;
      case 7: world_.endSearch(oneOf(searches_)); break;
      case 8: baked_ = graph().saveBaked(); break;
      case 9: graph().loadBaked(baked_); break;
      case 10: state_ = world_.saveState(); break;
      case 11: world_.loadState(state_); break;
      default: graph().bake(std::array{profile()});
    }
  }

  void askForPaths() {
    FlightPath flight;
    switch (in_.below(10)) {
      case 0: (void)graph().canReach(profile(), point(), point()); break;
      case 1: graph().nodesWithinCost(profile(), point(), in_.number(4), nodes_); break;
      case 2: (void)graph().analyseReach(profile(), point(), points()); break;
      case 3: graph().prepareSearch(profile()); break;
      case 4: (void)graph().nearestNode(point(), profile(), in_.number(9)); break;
      case 5: (void)graph().groundNode(point(), profile(), in_.number(9)); break;
      case 6: world_.flyers().freeSpace(graphId(), wings()).findPath(point(), point(), flight, in_.flag()); break;
      case 7: (void)world_.flyers().freeSpace(graphId(), wings()).hasClearLine(point(), point()); break;
      default:
        graph().findPath(profile(), point(), point(), path_, {in_.flag(), static_cast<std::uint32_t>(in_.below(30))});
        path_.truncateByCost(in_.number(4));
    }
  }

  void askAboutLinks() {
    DebugDrawing drawing({point(), point()});
    switch (in_.below(8)) {
      case 0: link_ = graph().validateJump(profile(), point(), point()).value_or(link_); break;
      case 1: link_ = graph().solveJump(profile(), point(), point()).value_or(link_); break;
      case 2: link_ = graph().findLink(profile(), in_.below(50), in_.below(50)).value_or(link_); break;
      case 3: (void)graph().isPathClear(profile(), link_); break;
      case 4: drawLinks(graph(), profile(), {.sweptBodies = in_.flag()}, drawing); break;
      case 5: drawFreeSpace(world_, graphId(), wings(), drawing); break;
      case 6: drawPath(graph(), profile(), path_, in_.below(4), {}, drawing); break;
      default:
        in_.rarely() ? (void)graph().explain(profile(), point(), point()) : drawNodes(graph(), profile(), drawing);
    }
  }

  void changeAgents() {
    switch (in_.below(8)) {
      case 0: world_.flyers().add(wings(), point()); break;
      case 1: world_.removeAgent(agentId()); break;
      case 2: world_.groundAgent(agentId()).setProfile(profile()); break;
      case 3: world_.flyers().get(agentId()).setProfile(wings()); break;
      case 4: world_.groundAgent(agentId()).setSettings(in_.changed<AgentSettings>()); break;
      case 5: world_.agent(agentId()).place(graphId(), point()); break;
      default: world_.addAgent(profile(), point(), in_.changed<AgentSettings>());
    }
  }

  void directAgent() {
    WorldAgent& agent = world_.agent(agentId());
    switch (in_.below(14)) {
      case 0: agent.stop(); break;
      case 1: agent.suspend(in_.number(1)); break;
      case 2: agent.resume(); break;
      case 3: agent.applyKnockback(in_.velocity(), in_.number(1)); break;
      case 4: agent.jumpTo(point()); break;
      case 5: (void)agent.findJumpSpot(point(), band()); break;
      case 6: (void)agent.findStandingSpot(point(), band(), {}); break;
      case 7: agent.dash(point(), in_.number(20)); break;
      case 8: (void)agent.canReach(point()); break;
      default: agent.setDestination(point(), {in_.flag(), in_.number(2), in_.below(3) - 1, in_.flag()});
    }
  }

  void driveAgent() {
    const AgentId id = agentId();
    switch (in_.below(8)) {
      case 0: world_.agent(id).setBodyKind(static_cast<BodyKind>(in_.below(3))); break;
      case 1:
        world_.groundAgent(id).setInput({in_.number(2) - 1, in_.number(2) - 1, in_.flag(), in_.flag(), in_.flag()});
        break;
      case 2:
        world_.groundAgent(id).setAnimationSupported(in_.among({"jump", "fall", "climb", "ride"}), in_.flag());
        break;
      case 3: world_.groundAgent(id).exactGoToEnded(); break;
      case 4: world_.groundAgent(id).animationEnded(); break;
      case 5: world_.groundAgent(id).setLookTarget(point()); break;
      default: world_.agent(id).report({point(), in_.velocity(), in_.flag(), in_.flag()});
    }
  }

  CustomLink customLink() {
    return {graphId(), point(), point(), in_.among({"", "zip"}), in_.changed<CustomLinkSettings>()};
  }

  void changeFixtures() {
    switch (in_.below(7)) {
      case 0: world_.addPlatform(points(), in_.changed<PlatformSettings>()); break;
      case 1: world_.setPlatform(platform(), points(), in_.changed<PlatformSettings>()); break;
      case 2: world_.movePlatform(platform(), point()); break;
      case 3: world_.removePlatform(platform()); break;
      case 4: world_.addCustomLink(customLink()); break;
      case 5: world_.setCustomLink(in_.handle(world_.customLinks()), customLink()); break;
      default: world_.removeCustomLink(in_.handle(world_.customLinks()));
    }
  }

  Target newTarget() {
    return {point(), {in_.number(2), in_.number(2)}, {}, "player", in_.flag() ? agentId() : AgentId{}};
  }

  void changeCombat() {
    switch (in_.below(7)) {
      case 0: world_.addTarget(newTarget()); break;
      case 1: world_.setTarget(target(), newTarget()); break;
      case 2: world_.removeTarget(target()); break;
      case 3:
        world_.projectiles().launch(
            {point(), in_.velocity(), in_.changed<ProjectileSettings>(), {}, target(), agentId(), {}, {}});
        break;
      case 4: world_.projectiles().remove(in_.handle(world_.projectiles().ids())); break;
      default: world_.moveTarget(target(), point());
    }
  }

  AnyEnemySettings enemySettings(EnemyType type) {
    switch (type) {
      case EnemyType::Chaser: return in_.changed<ChaserSettings>();
      case EnemyType::Ambusher: return in_.changed<AmbusherSettings>();
      case EnemyType::Flyer: return in_.changed<FlyerSettings>();
      case EnemyType::Shooter: return in_.changed<ShooterSettings>();
      default: return in_.changed<EnemySettings>();
    }
  }

  void changeEnemies() {
    const auto type = static_cast<EnemyType>(in_.below(5));
    switch (in_.below(11)) {
      case 0: world_.enemies().remove(enemy().id()); break;
      case 1: enemy().setSettings(enemySettings(type)); break;
      case 2: enemy().setTarget(target()); break;
      case 3: enemy().setPatrolPoints(points()); break;
      case 4: enemy().stun(in_.number(1)); break;
      case 5: enemy().setState(static_cast<EnemyState>(in_.below(8))); break;
      case 6: enemy().pursue(point()); break;
      case 7: enemy().giveUp(); break;
      case 8: world_.enemies().setCrowdSettings(in_.changed<CrowdSettings>()); break;
      default: world_.enemies().add(agentId(), enemySettings(type));
    }
  }

  World& world_;
  Choices& in_;
  std::vector<ZoneId> zones_;
  std::vector<BakeJobId> bakes_;
  std::vector<SearchId> searches_;
  std::vector<NodeCost> nodes_;
  std::vector<NodeCost> otherNodes_;
  std::vector<std::uint8_t> baked_;
  std::vector<std::uint8_t> state_;
  Path path_;
  Link link_;
};

WorldSettings worldSettings(Choices& choices) {
  try {
    return choices.flag() ? choices.changed<WorldSettings>() : WorldSettings{};
  } catch (const Error&) {
    return {};
  }
}

}  // namespace

int fuzzCalls(std::span<const std::uint8_t> input) {
  Choices choices(input);
  World world(worldSettings(choices));
  addLevel(world, choices.below(kBodyCount));
  addActors(world);
  Caller caller(world, choices);
  int accepted = 0;
  for (int call = 0; call < kMostCalls && !choices.isUsedUp(); ++call) {
    const std::uint64_t before = world.stateHash();
    try {
      caller.callAny();
      ++accepted;
    } catch (const Error&) {
      require(world.stateHash() == before, "a call that throws changes nothing");
    }
    for (int steps = choices.among({0, 0, 1, 1, 3, 10, 30}); steps > 0; --steps) {
      world.step();
    }
    if (choices.rarely()) {
      checkWorld(world);
    }
  }
  checkWorld(world);
  return accepted;
}

}  // namespace ledgenav::fuzz
