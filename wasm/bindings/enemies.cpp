#include "ledgenav/enemies.hpp"

#include "actors.hpp"
#include "enemy/settings_view.hpp"
#include "ledgenav/world.hpp"

namespace ledgenav::js {
namespace {

AnyEnemySettings sentSettings(AnyEnemySettings settings) {
  In in;
  readFields(in, viewOf(settings).table, viewOf(settings).common);
  return settings;
}

Address describeSettings(World& world, const Enemy& enemy) {
  AnyEnemySettings settings = enemy.settings();
  Out out;
  writeInWorldUnits(out, viewOf(settings).table, viewOf(settings).common,
                    world.graph(world.agent(enemy.agentId()).graph()));
  return out.done();
}

Address describeEnemy(const Enemy& enemy) {
  const Telegraph look = enemy.telegraph();
  return (Out() << static_cast<int>(enemy.type()) << enemy.agentId().bits << enemy.targetId().bits << enemy.stateTime()
                << enemy.isWaiting() << look.color << look.strength << look.tint << enemy.spot().has_value()
                << enemy.spot().value_or(Vec2{}))
      .done();
}

Address describeLists(const Enemy& enemy) {
  Out out;
  out << enemy.patrolPoints().size();
  for (const Vec2 point : enemy.patrolPoints()) {
    out << point;
  }
  out << enemy.sightBlockingAreas().size();
  for (const std::string& area : enemy.sightBlockingAreas()) {
    out << area;
  }
  return out.done();
}

void setLists(Enemy& enemy) {
  In in;
  std::vector<Vec2> points(in.integer());
  for (Vec2& point : points) {
    point = in.point();
  }
  std::vector<std::string> areas(in.integer());
  for (std::string& area : areas) {
    area = in.text();
  }
  if (!std::ranges::equal(points, enemy.patrolPoints())) {
    enemy.setPatrolPoints(points);
  }
  enemy.setSightBlockingAreas(std::move(areas));
}

/// The order of `ORDERS` in `enemy.ts`. One binding serves them all, which keeps the module small.
double order(Enemy& enemy, int which, double a, double b) {
  enum Order : std::uint8_t {
    State,
    Stun,
    SetTarget,
    IsRepathDue,
    Pursue,
    SetReachable,
    SetState,
    HasElapsed,
    SetSpot,
    ClearSpot,
    FaceTarget,
    HitTarget,
    GiveUp,
    Distance
  };
  switch (which) {
    case State: return static_cast<double>(enemy.state());
    case IsRepathDue: return enemy.isRepathDue() ? 1 : 0;
    case Pursue: return enemy.pursue({a, b}) ? 1 : 0;
    case HasElapsed: return enemy.hasElapsed(a) ? 1 : 0;
    case Distance: return enemy.targetId() ? enemy.distanceToTarget() : kInfinity;
    case Stun: enemy.stun(a); break;
    case SetTarget: enemy.setTarget({static_cast<std::uint32_t>(a)}); break;
    case SetReachable: enemy.setTargetReachable(a != 0); break;
    case SetState: enemy.setState(static_cast<EnemyState>(a)); break;
    case SetSpot: enemy.setSpot(Vec2{a, b}); break;
    case ClearSpot: enemy.setSpot(std::nullopt); break;
    case FaceTarget: enemy.faceTarget(); break;
    case HitTarget: enemy.hitTarget(); break;
    default: enemy.giveUp();
  }
  return 0;
}

}  // namespace

EMSCRIPTEN_BINDINGS(enemies) {
  bindSettings<ChaserSettings>("chaser");
  bindSettings<AmbusherSettings>("ambusher");
  bindSettings<FlyerSettings>("flyer");
  bindSettings<ShooterSettings>("shooter");
  bindSettings<EnemySettings>("enemy");
  bindSettings<CrowdSettings>("crowd");
  bind("addEnemy", [](World& world, int type, AgentId agent, TargetId target) {
    return world.enemies().add(agent, sentSettings(defaultSettings(static_cast<EnemyType>(type))), target);
  });
  bind("removeEnemy", [](World& world, EnemyId id) { world.enemies().remove(id); });
  bind("listEnemies", [](World& world) { return listHandles(world.enemies().ids()); });
  bind("describeEnemy", [](World& world, EnemyId id) { return describeEnemy(world.enemies().get(id)); });
  bind("enemySettings", [](World& world, EnemyId id) { return describeSettings(world, world.enemies().get(id)); });
  bind("setEnemySettings", [](World& world, EnemyId id) {
    Enemy& enemy = world.enemies().get(id);
    enemy.setSettings(sentSettings(enemy.settings()));
  });
  bind("enemyLists", [](World& world, EnemyId id) { return describeLists(world.enemies().get(id)); });
  bind("setEnemyLists", [](World& world, EnemyId id) { setLists(world.enemies().get(id)); });
  bind("orderEnemy", [](World& world, EnemyId id, int which, double a, double b) {
    return order(world.enemies().get(id), which, a, b);
  });
  bind("sightLine", [](World& world, EnemyId id) {
    const std::optional<SightLine> line = world.enemies().get(id).sightLine();
    return line ? (Out() << line->from << line->to << line->isClear).done() : 0;
  });
  bind("targetFooting", [](World& world, EnemyId id) {
    const Vec2 footing = world.enemies().get(id).targetFooting();
    return (Out() << footing).done();
  });
  bind("setCrowd", [](World& world) {
    In in;
    world.enemies().setCrowdSettings(readSettings(in, world.enemies().crowdSettings()));
  });
  bind("describeCrowd", [](World& world) {
    const CrowdStats stats = world.enemies().crowdStats();
    Out out;
    writeFields(out, CrowdSettings::fields(), &world.enemies().crowdSettings());
    return (out << stats.replans << stats.waiting << stats.routes << stats.searches << stats.expandedNodes).done();
  });
}

}  // namespace ledgenav::js
