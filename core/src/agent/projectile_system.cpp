#include "agent/projectile_system.hpp"

#include <array>

namespace ledgenav {
namespace {

using P = ProjectileSettings;
constexpr std::array kFields{
    LEDGENAV_FIELD(P, radius, Across, 0, 16, "Radius of the ball."),
    LEDGENAV_FIELD(P, gravity, Upright, -10000, 10000, "Downward acceleration, per second squared."),
    LEDGENAV_FIELD(P, lifetime, Number, 0, 600, "Seconds until it expires."),
    LEDGENAV_FIELD(P, hitsTerrain, Flag, 0, 1, "Whether solid ground stops it."),
    LEDGENAV_FIELD(P, passThroughOneWay, Flag, 0, 1, "Whether it comes down through one-way platforms."),
    LEDGENAV_FIELD(P, rotateToVelocity, Flag, 0, 1, "Whether its rotation follows the way that it flies."),
};

// A ball with no radius at all would slip along the seams between cells.
constexpr double kLeastRadius = 1e-4;

bool canHit(const Projectile& projectile, TargetId id, const Target& target) {
  const auto& tags = projectile.hitTags;
  return !(target.agent && target.agent == projectile.owner) &&
         std::ranges::find(projectile.ignore, id) == projectile.ignore.end() &&
         (tags.empty() || std::ranges::find(tags, target.tag) != tags.end());
}

}  // namespace

FieldTable ProjectileSettings::fields() { return kFields; }

ProjectileModel::ProjectileModel(const ProjectileSettings& settings, const Graph& graph, const Physics& physics)
    : terrain_(settings.hitsTerrain ? &graph.terrain() : nullptr),
      frame_(graph.frame()),
      gravity_{settings.gravity.value * frame_.scale.y, kInfinity, physics.timeStep, physics.integrator, 0} {
  const double radius = std::max(settings.radius.value, kLeastRadius);
  hull_ = {.half = {radius, radius * frame_.scale.x / frame_.cellSize().y},
           .isRound = true,
           .oneWays = settings.passThroughOneWay ? OneWayRule::Pass : OneWayRule::BlockFromAbove};
}

std::optional<double> ProjectileModel::meetTerrain(Vec2 from, Vec2 to) const {
  const auto hit =
      terrain_ != nullptr ? sweep(*terrain_, hull_, frame_.toGrid(from), frame_.vectorToGrid(to - from)) : std::nullopt;
  return hit ? std::optional(hit->t) : std::nullopt;
}

std::optional<double> ProjectileModel::meetBox(Vec2 from, Vec2 to, Vec2 feet, Vec2 size) const {
  const Vec2 half{size.x / frame_.scale.x / 2, size.y / frame_.cellSize().y / 2};
  return sweepAgainstBox(hull_, frame_.toGrid(from), frame_.vectorToGrid(to - from),
                         frame_.toGrid(feet) - Vec2{0, half.y}, half);
}

ProjectileSystem::ProjectileSystem(Stage& stage) : stage_(&stage) { stage.attach(*this); }

ProjectileId ProjectileSystem::launch(const ProjectileLaunch& launch) {
  auto projectile = std::make_unique<Projectile>();
  static_cast<ProjectileLaunch&>(*projectile) = launch;
  projectile->graph = stage_->graphFor(launch.graph, launch.position);
  const Frame& frame = stage_->world().graph(projectile->graph).frame();
  (void)checkedToGrid(frame, launch.position, "position");
  (void)checkedToGrid(frame, frame.topLeft + launch.velocity, "velocity");
  validateFields(kFields, &launch.settings);
  projectile->settings = convertToCells(launch.settings, frame.cellSize());
  projectile->previousPosition = launch.position;
  if (launch.settings.rotateToVelocity && launch.velocity != Vec2{}) {
    projectile->heading = launch.velocity;
  }
  projectile->stepsLeft = std::max(stage_->stepsFor(launch.settings.lifetime), 1U);
  return pool_.add(std::move(projectile));
}

void ProjectileSystem::end(ProjectileId id, ImpactKind kind, TargetId target) {
  const Projectile& projectile = pool_.get(id);
  stage_->emit({EventType::Impact, id.bits, {static_cast<std::uint32_t>(kind), target.bits}, projectile.position});
  if (target) {
    hits_.push_back({projectile.owner, target, projectile.position});
  }
  pool_.remove(id);
}

void ProjectileSystem::move(ProjectileId id, Projectile& projectile) {
  World& world = stage_->world();
  const ProjectileModel model(projectile.settings, world.graph(projectile.graph), world.settings().physics);
  const Vec2 from = projectile.position;
  const FlightState next = stepFlight(model.gravity(), {from, projectile.velocity});
  std::optional<double> first = model.meetTerrain(from, next.position);
  TargetId struck;
  for (const TargetId targetId : stage_->targets()) {
    const Target& target = stage_->target(targetId);
    const auto t = model.meetBox(from, next.position, target.position, target.size);
    if (t && (!first || *t < *first) && canHit(projectile, targetId, target)) {
      first = t;
      struck = targetId;
    }
  }
  projectile.previousPosition = from;
  projectile.position = first ? from + ((next.position - from) * *first) : next.position;
  projectile.velocity = next.velocity;
  if (projectile.settings.rotateToVelocity && next.velocity != Vec2{}) {
    projectile.heading = next.velocity;
  }
  if (first || --projectile.stepsLeft == 0) {
    end(id, struck ? ImpactKind::Target : first ? ImpactKind::Terrain : ImpactKind::Expired, struck);
  }
}

void ProjectileSystem::afterBodies() {
  hits_.clear();
  moving_.assign(ids().begin(), ids().end());
  for (const ProjectileId id : moving_) {
    move(id, pool_.get(id));
  }
}

void ProjectileSystem::graphRemoved(GraphId graph) {
  moving_.assign(ids().begin(), ids().end());
  for (const ProjectileId id : moving_) {
    if (get(id).graph == graph) {
      remove(id);
    }
  }
}

void ProjectileSystem::transfer(Archive& archive) {
  pool_.transfer(archive, [&](ProjectileId /*id*/, std::unique_ptr<Projectile>& slot) {
    if (!slot) {
      slot = std::make_unique<Projectile>();
    }
    Projectile& projectile = *slot;
    stage_->transferGraph(archive, projectile.graph);
    const ProjectileSettings defaults;
    archive.changedFields(kFields, &projectile.settings, &defaults);
    archive(projectile.position, projectile.velocity, projectile.previousPosition, projectile.heading,
            projectile.stepsLeft, projectile.target, projectile.owner, projectile.ignore, projectile.hitTags);
    archive.require(
        projectile.stepsLeft > 0 && projectile.settings.radius.inCells &&
            lengthOf(projectile.position) + lengthOf(projectile.velocity) < kFarthest * kFarthest * kFarthest,
        "a projectile is out of range");
  });
}

}  // namespace ledgenav
