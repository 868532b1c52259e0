#include "agent/stage.hpp"

#include <algorithm>

#include "agent/follower.hpp"
#include "agent/target_range.hpp"

namespace ledgenav {

Stage::Stage(World& world, std::unique_ptr<StageHost> host)
    : world_(&world), host_(std::move(host)), timeStep_(world.settings().physics.timeStep) {
  setActorFactory(Actor::Kind::Ground,
                  [](Stage& stage) -> std::unique_ptr<Actor> { return std::make_unique<Follower>(stage); });
}

Stage::~Stage() = default;

std::uint32_t Stage::stepsFor(double seconds) const {
  return static_cast<std::uint32_t>(std::clamp(std::ceil((seconds / timeStep_) - kSkin), 0.0, double{UINT32_MAX}));
}

GraphId Stage::graphFor(GraphId chosen, Vec2 position) const {
  const GraphId graph = chosen ? chosen : world_->graphAt(position);
  if (!graph) {
    fail(ErrorCode::InvalidArgument, "the world has no graph to put this on: add one first");
  }
  return graph;
}

AgentId Stage::add(std::unique_ptr<Actor> actor, GraphId graph, Vec2 position) {
  Actor& added = *actor;
  added.place(graphFor(graph, position), position);
  added.id_ = actors_.add(std::move(actor));
  listActor(added);
  return added.id_;
}

void Stage::listActor(Actor& actor) {
  order_.push_back(&actor);
  if (actor.kind() == Actor::Kind::Ground) {
    followers_.push_back(static_cast<Follower*>(&actor));
  }
}

void Stage::remove(AgentId id) {
  Actor* actor = &actors_.get(id);
  for (System* system : systems_) {
    system->agentRemoved(id);
  }
  for (std::size_t i = targets().size(); i-- > 0;) {
    if (target(targets()[i]).agent == id) {
      removeTarget(targets()[i]);
    }
  }
  std::erase(order_, actor);
  std::erase(followers_, actor);
  actors_.remove(id);
}

namespace {

// A graph that comes or goes later can put the target out of range again, so a saved state is not held to this.
void requireInRange(World& world, Vec2 position, Vec2 size) {
  if (const GraphId graph = world.graphAt(position);
      graph && !isTargetInRange(world.graph(graph).frame(), position, size)) {
    fail(ErrorCode::LimitExceeded, "a target of %g by %g at the position (%g, %g) reaches beyond %g cells", size.x,
         size.y, position.x, position.y, kFarthestTarget);
  }
}

}  // namespace

void Stage::validate(const Target& target) const {
  requireFinite(target.position, "position");
  requireFinite(target.velocity, "velocity");
  if (target.agent) {
    (void)actors_.get(target.agent);
  } else if (!(target.size.x >= 0 && target.size.y >= 0 && target.size.x + target.size.y < kInfinity)) {
    fail(ErrorCode::InvalidArgument, "width and height must be zero or more, not %g and %g", target.size.x,
         target.size.y);
  }
}

TargetId Stage::addTarget(const Target& target) {
  validate(target);
  if (!target.agent) {
    requireInRange(*world_, target.position, target.size);
  }
  const TargetId id = targets_.add(std::make_unique<TargetSlot>(TargetSlot{target, target.position}));
  followAgents();
  return id;
}

void Stage::setTarget(TargetId id, const Target& target) {
  TargetSlot& slot = targets_.get(id);
  validate(target);
  if (!target.agent) {
    requireInRange(*world_, target.position, target.size);
  }
  slot.target = target;
  followAgents();
}

void Stage::moveTarget(TargetId id, Vec2 position) {
  Target& target = targets_.get(id).target;
  requireFinite(position, "position");
  if (target.agent) {
    Actor& body = actor(target.agent);
    body.place(body.graph(), position);
  } else {
    requireInRange(*world_, position, target.size);
  }
  target.position = position;
}

const Target* Stage::findTarget(TargetId id) const {
  const TargetSlot* slot = targets_.find(id);
  return slot != nullptr ? &slot->target : nullptr;
}

void Stage::followAgents() {
  for (const TargetId id : targets()) {
    Target& target = targets_.get(id).target;
    if (const Actor* body = actors_.find(target.agent)) {
      target.position = body->position();
      target.velocity = body->velocity();
      target.size = body->size();
    }
  }
}

void Stage::step() {
  for (const PlatformId id : platforms_.ids()) {
    platforms_.get(id).step();
  }
  for (Actor* actor : hasAttachedBodies_ ? actors() : std::span<Actor* const>()) {
    if (actor->attachedBody_ != nullptr) {
      actor->report(actor->attachedBody_->read());
    }
  }
  for (const TargetId id : targets()) {
    TargetSlot& slot = targets_.get(id);
    slot.target.velocity = (slot.target.position - slot.seenAt) * (1 / timeStep_);
    slot.seenAt = slot.target.position;
  }
  followAgents();
  for (System* system : systems_) {
    system->beforeAgents();
  }
  if (hasAvoidance_) {
    crowd_.press(followers_);
  }
  for (Actor* actor : order_) {
    actor->step();
  }
  followAgents();
  for (System* system : systems_) {
    system->afterBodies();
  }
  ++clock_;
}

Link& Stage::noteCompletedLink(AgentId agent, bool asPlanned) {
  emit({EventType::LinkCompleted, agent.bits, {firstCompleted_ + completedCount_, asPlanned ? 1U : 0U}, {}});
  if (completedCount_ == completedLinks_.size()) {
    completedLinks_.emplace_back();
  }
  return completedLinks_[completedCount_++];
}

const Link* Stage::completedLink(std::uint32_t number) const {
  return number - firstCompleted_ < completedCount_ ? &completedLinks_[number - firstCompleted_] : nullptr;
}

void Stage::forgetCompletedLinks() { firstCompleted_ += std::exchange(completedCount_, 0); }

Mover Stage::moverOf(GraphId graph, const MovementProfile& profile) const {
  return {profile, world_->settings().physics, world_->graph(graph).frame().cellSize()};
}

Course& Stage::course(GraphId graph, ProfileId profile) {
  for (const auto& known : courses_) {
    if (known->graph() == graph && known->profile() == profile) {
      return *known;
    }
  }
  return *courses_.emplace_back(
      std::make_unique<Course>(*this, graph, profile, moverOf(graph, world_->profile(profile))));
}

void Stage::refreshCourses(GraphId graph, PlatformId changed) {
  for (const auto& known : courses_) {
    if (known->graph() == graph) {
      known->refresh(changed);
    }
  }
}

void Stage::onLinked(GraphId graph, ProfileId profile, Navigator& navigator) {
  if (!course(graph, profile).onLinked(navigator)) {
    return;
  }
  for (Follower* follower : followers_) {
    if (follower->graph() == graph && follower->profile() == profile) {
      follower->requestPlan();
    }
  }
}

void Stage::onEdited(GraphId graph, CellBox cells) {
  for (const auto& known : courses_) {
    if (known->graph() == graph) {
      known->onEdited(cells);
    }
  }
}

void Stage::changeProfile(ProfileId id, const MovementProfile& profile) {
  for (const bool isChecked : {false, true}) {
    for (const auto& known : courses_) {
      if (known->profile() != id) {
        continue;
      }
      Mover mover = moverOf(known->graph(), profile);
      if (isChecked) {
        known->onProfileChanged(std::move(mover));
      }
    }
  }
}

void Stage::removeProfile(ProfileId id) {
  if (std::ranges::find(followers_, id, &Follower::profile) != followers_.end()) {
    fail(ErrorCode::InvalidArgument, "an agent has this profile: remove the agent, or give it another, first");
  }
  std::erase_if(courses_, [&](const auto& known) { return known->profile() == id; });
}

void Stage::removeGraph(GraphId id) {
  for (System* system : systems_) {
    system->graphRemoved(id);
  }
  for (std::size_t i = order_.size(); i-- > 0;) {
    if (i < order_.size() && order_[i]->graph() == id) {
      remove(order_[i]->id());
    }
  }
  std::erase_if(courses_, [&](const auto& known) { return known->graph() == id; });
  platforms_.removeIf([&](const Platform& platform) { return platform.graph() == id; });
  customLinks_.removeIf([&](const CustomLink& link) { return link.graph == id; });
}

}  // namespace ledgenav
