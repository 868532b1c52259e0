#include "agent/fly_system.hpp"

#include "agent/fly_agent.hpp"

namespace ledgenav {
namespace {

// Free spaces that no agent uses are kept for queries, up to this many.
constexpr std::ptrdiff_t kMostIdleSpaces = 8;

bool isSameShape(const FlyShape& a, const FlyShape& b) {
  return a.hull.half == b.hull.half && a.hull.oneWays == b.hull.oneWays && a.hull.hitsHazards == b.hull.hitsHazards &&
         a.margin == b.margin;
}

}  // namespace

FlySystem::FlySystem(Stage& stage) : stage_(&stage) {
  stage.attach(*this);
  stage.setActorFactory(Actor::Kind::Flying,
                        [this](Stage& owner) { return std::make_unique<FlyAgent>(owner, *this, FlyingProfileId{}); });
}

FlyingProfileId FlySystem::addProfile(const FlyingProfile& profile) {
  validateFields(FlyingProfile::fields(), &profile);
  return profiles_.add(std::make_unique<FlyingProfile>(profile));
}

std::vector<FlyAgent*> FlySystem::usersOf(FlyingProfileId profile) const {
  std::vector<FlyAgent*> users;
  for (Actor* actor : stage_->actors()) {
    if (actor->kind() == Actor::Kind::Flying && static_cast<FlyAgent*>(actor)->profile() == profile) {
      users.push_back(static_cast<FlyAgent*>(actor));
    }
  }
  return users;
}

void FlySystem::setProfile(FlyingProfileId id, const FlyingProfile& profile) {
  validateFields(FlyingProfile::fields(), &profile);
  const std::vector<FlyAgent*> users = usersOf(id);
  for (const FlyAgent* user : users) {
    (void)FlyBody(profile, stage_->world().graph(user->graph()).frame().cellSize());
  }
  profiles_.get(id) = profile;
  for (FlyAgent* user : users) {
    user->setProfile(id);
  }
}

void FlySystem::removeProfile(FlyingProfileId id) {
  if (!usersOf(id).empty()) {
    fail(ErrorCode::InvalidArgument, "this flying profile is in use; remove its agents first");
  }
  profiles_.remove(id);
}

const std::shared_ptr<FlySpace>& FlySystem::spaceFor(GraphId graph, const FlyBody& body) {
  for (const Space& space : spaces_) {
    if (space.graph == graph && isSameShape(space.space->shape(), body.shape)) {
      return space.space;
    }
  }
  const auto isIdle = [](const Space& space) { return space.space.use_count() == 1; };
  if (std::ranges::count_if(spaces_, isIdle) >= kMostIdleSpaces) {
    spaces_.erase(std::ranges::find_if(spaces_, isIdle));
  }
  spaces_.push_back(
      {graph, std::make_shared<FlySpace>(stage_->world().graph(graph).terrain(), body.shape, body.aspect)});
  return spaces_.back().space;
}

FreeSpace FlySystem::freeSpace(GraphId graph, FlyingProfileId profile) {
  const Frame& frame = stage_->world().graph(graph).frame();
  return {*spaceFor(graph, FlyBody(profiles_.get(profile), frame.cellSize())), frame};
}

AgentId FlySystem::add(FlyingProfileId profile, Vec2 position, GraphId graph) {
  (void)profiles_.get(profile);
  return stage_->add(std::make_unique<FlyAgent>(*stage_, *this, profile), graph, position);
}

FlyingAgent& FlySystem::get(AgentId id) {
  Actor& actor = stage_->actor(id);
  if (actor.kind() != Actor::Kind::Flying) {
    fail(ErrorCode::InvalidArgument, "this agent does not fly");
  }
  return static_cast<FlyAgent&>(actor);
}

void FlySystem::markEdited(GraphId graph, CellBox cells) {
  for (const Space& space : spaces_) {
    if (space.graph == graph) {
      space.space->markEdited(cells);
    }
  }
}

void FlySystem::graphRemoved(GraphId graph) {
  std::erase_if(spaces_, [&](const Space& space) { return space.graph == graph; });
}

void FlySystem::transfer(Archive& archive) {
  profiles_.transfer(archive, [&](FlyingProfileId /*id*/, std::unique_ptr<FlyingProfile>& slot) {
    if (!slot) {
      slot = std::make_unique<FlyingProfile>();
    }
    const FlyingProfile defaults;
    archive.changedFields(FlyingProfile::fields(), slot.get(), &defaults);
  });
}

}  // namespace ledgenav
