// The public Graph: single flights, in world space.
#include "bake/single_flight.hpp"
#include "world/graph_state.hpp"

namespace ledgenav {
namespace {

Link toGrid(Link link, const Frame& frame) {
  requireFinite(link.takeoff, "link.takeoff");
  requireFinite(link.landing, "link.landing");
  if (link.airSteps > kMaxAirSteps) {
    fail(ErrorCode::LimitExceeded, "link.airSteps is %u; the limit is %u", link.airSteps, kMaxAirSteps);
  }
  link.runUpSteps = countRunUpSteps(link.moves);
  link.takeoff = frame.toGrid(link.takeoff);
  link.landing = frame.toGrid(link.landing);
  for (Move& move : link.moves) {
    const Vec2 velocity = frame.vectorToGrid({move.vx, move.vy.value_or(0)});
    requireFinite(velocity, "each of link.moves");
    move = {move.step, velocity.x, move.vy ? std::optional(velocity.y) : std::nullopt};
  }
  return link;
}

Link toJump(const FlightPlan& plan, const Mover& mover, const Frame& frame) {
  Link link;
  link.type = LinkType::Jump;
  link.cost = plan.airSteps * mover.gravity.timeStep;
  LinkScale{frame, mover.runSpeed, mover.liftSpeed}.unpack(plan.takeoff, plan.landing, plan.airSteps, plan.moves, link);
  return link;
}

}  // namespace

Gravity Graph::gravityOf(ProfileId profile) const {
  Gravity gravity = state_->moverOf(profile).gravity;
  gravity.acceleration *= frame().cellSize().y;
  gravity.maxFallSpeed *= frame().cellSize().y;
  return gravity;
}

std::optional<Link> Graph::validateJump(ProfileId profile, Vec2 from, Vec2 to) {
  requireFinite(from, "from");
  requireFinite(to, "to");
  const Navigator& navigator = state_->navigator(profile);
  const LinkSet& links = navigator.links();
  const NodeId start = navigator.startNode(terrain(), frame().toGrid(from));
  const NodeId goal = navigator.goalNode(terrain(), frame().toGrid(to));
  const auto plan = start == kNoNode || goal == kNoNode
                        ? std::nullopt
                        : planJumpBetween(terrain(), links.mover(), links.stand(start), links.stand(goal));
  if (!plan) {
    return std::nullopt;
  }
  Link link = toJump(*plan, links.mover(), frame());
  link.from = links.indexOf(start);
  link.to = links.indexOf(goal);
  link.cost = links.costOf(link.type, links.secondsOf(links.pack(*plan, start, goal), start, goal), start, goal);
  return link;
}

std::optional<Link> Graph::solveJump(ProfileId profile, Vec2 from, Vec2 to) const {
  requireFinite(from, "from");
  requireFinite(to, "to");
  const Mover mover = state_->moverOf(profile);
  const auto plan = solveArc(mover, frame().toGrid(from), frame().toGrid(to));
  return plan ? std::optional(toJump(*plan, mover, frame())) : std::nullopt;
}

bool Graph::isPathClear(ProfileId profile, const Link& link) const {
  if (!isAirborne(link.type)) {
    fail(ErrorCode::InvalidArgument, "link.type must be jump, fall or dropThrough to test its flight");
  }
  return isFlightClear(terrain(), state_->moverOf(profile), toGrid(link, frame()));
}

std::vector<Vec2> Graph::sampleLink(ProfileId profile, const Link& link) const {
  std::vector<Vec2> points = traceFlight(state_->moverOf(profile), toGrid(link, frame()));
  for (Vec2& point : points) {
    point = frame().toWorld(point);
  }
  return points;
}

}  // namespace ledgenav
