// What the ground agent tells about itself. Only the smoothing costs a step anything.
#include <algorithm>

#include "agent/follower.hpp"
#include "agent/stage.hpp"
#include "motion/sweep.hpp"

namespace ledgenav {
namespace {

// A point is at the body's height if it is no further than this below its feet or above its head, in rows.
constexpr double kHeightSlack = 0.5;
constexpr double kLeanSeconds = 0.1;
constexpr double kFullLean = 0.2;

// Halves the angle twice and sums the series: libm's arc tangent differs between platforms in its last bits.
double arcTangent(double x) {
  for (int i = 0; i < 2; ++i) {
    x /= 1 + std::sqrt(1 + (x * x));
  }
  double sum = 0;
  for (int odd = 15; odd >= 1; odd -= 2) {
    sum = (1.0 / odd) - (x * x * sum);
  }
  return 4 * x * sum;
}

}  // namespace

std::optional<Vec2> Follower::destination() const {
  return hasDestination_ ? std::optional(frame_.toWorld(destination_)) : std::nullopt;
}

Vec2 Follower::drawPosition(double fraction) const {
  return Actor::drawPosition(fraction) + frame_.vectorToWorld(positionOffset_);
}

void Follower::smooth() {
  const double dt = timeStep();
  const auto lagOf = [&](double seconds) { return seconds / (seconds + dt); };
  const Vec2 moved = body_.position - previousPosition();
  positionOffset_ = (positionOffset_ - moved) * lagOf(settings_.positionSmoothing);
  double slope = 0;
  if (settings_.rotationSmoothing > 0 && body_.isGrounded && terrain_->mayHaveShapes()) {
    const Span ys = Span::point(body_.position.y).grown(0.1);
    if (const auto support = highestSupport(*terrain_, mover().boxAt(body_.position.x), ys, -kInfinity)) {
      const Shape& shape = terrain_->shapeOf(terrain_->at(support->cell.col, support->cell.row).fill);
      slope = std::copysign(support->steepness, shape.heightLeft - shape.heightRight);
    }
  }
  const double lean = std::clamp(std::exchange(pressure_, 0), -1.0, 1.0);
  tilt_ = {lean + ((tilt_.x - lean) * lagOf(kLeanSeconds)),
           slope + ((tilt_.y - slope) * lagOf(settings_.rotationSmoothing))};
}

std::optional<std::size_t> Follower::path(Path& path) {
  if (!plan_.exists()) {
    return std::nullopt;
  }
  // The links behind it may have gone, and a jump that was made up on the spot never was in the graph.
  const LinkSet& links = course_->links();
  std::size_t first = std::min(plan_.next() + (isCommitted() || isImprovised_ ? 1 : 0), plan_.size());
  while (first > 1 && plan_.edgeOf(links, first - 1) != nullptr) {
    --first;
  }
  Route& route = stage_->scratchRoute();
  route.status = isPartial_ || isCut_ ? PathStatus::Partial : PathStatus::Found;
  route.start = plan_.nodeOf(links, first - 1);
  route.cost = 0;
  route.edges.clear();
  for (std::size_t hop = first; hop < plan_.size(); ++hop) {
    const Edge* edge = plan_.edgeOf(links, hop);
    if (edge == nullptr) {
      return std::nullopt;
    }
    route.edges.push_back(*edge);
    route.cost += edge->cost;
  }
  if (route.start == kNoNode) {
    return std::nullopt;
  }
  stage_->host().packPath(links, route, frame_, path);
  return std::max(plan_.next(), first) - first;
}

std::optional<Link> Follower::currentLink() {
  if (plan_.isDone()) {
    return std::nullopt;
  }
  Link link;
  describeLink(link);
  return link;
}

// The hop being made, in world space.
void Follower::describeLink(Link& link) {
  const LinkSet& links = course_->links();
  const bool isOwn = isImprovised_ && plan_.next() == 1;
  if (const Edge* edge = isOwn ? nullptr : plan_.edgeOf(links, plan_.next())) {
    links.unpack(plan_.nodeOf(links, plan_.next() - 1), *edge, link, frame_);
    return;
  }
  const auto indexOf = [&](const Hop& hop) {
    return links.nodes().has(hop.col, hop.row) ? links.nodes().indexOf(hop.cell()) : 0;
  };
  const Hop& to = plan_.to();
  const bool isFlown = ledgenav::isAirborne(to.type) && flight_.link().type == to.type;
  const Link& flown = flight_.link();
  link = {.from = indexOf(plan_.from()),
          .to = indexOf(to),
          .type = to.type,
          .cost = isFlown ? flown.airSteps * timeStep() : 0,
          .takeoff = frame_.toWorld(isFlown ? flown.takeoff : plan_.from().position()),
          .landing = frame_.toWorld(isFlown ? flown.landing : to.position()),
          .velocity = {},
          .airSteps = isFlown ? flown.airSteps : 0,
          .moves = {},
          .tag = to.tag};
  for (const Move& move : isFlown ? std::span(flown.moves) : std::span<const Move>()) {
    const Vec2 velocity = frame_.vectorToWorld({move.vx, move.vy.value_or(0)});
    link.moves.push_back({move.step, velocity.x, move.vy ? std::optional(velocity.y) : std::nullopt});
    link.steerDelay = link.velocity.x == 0 && velocity.x != 0 ? move.step : link.steerDelay;
    link.velocity = {link.velocity.x == 0 ? velocity.x : link.velocity.x,
                     move.step == 0 ? velocity.y : link.velocity.y};
  }
}

void Follower::reportLink(bool asPlanned) {
  if (isWatched(kLinkEvents) && course_->bakedNavigator() != nullptr) {
    describeLink(stage_->noteCompletedLink(id(), asPlanned));
  }
}

// The distance along the walk links ahead. `endHop` is the first hop after them.
double Follower::measurePart(Vec2& partEnd, std::size_t& endHop) const {
  std::size_t lastRun = plan_.next();
  endHop = lastRun;
  while (endHop < plan_.size() && plan_[endHop].type == LinkType::Walk) {
    lastRun = endHop;
    endHop = plan_.endOfRun(endHop, LinkType::Walk);
  }
  Link link;
  partEnd = endHop == plan_.size()         ? end_
            : isImprovised_ && endHop == 1 ? flight_.entry()
                                           : entryOf(endHop, link).value_or(plan_[endHop - 1].position());
  double distance = 0;
  Vec2 at = body_.position;
  for (std::size_t hop = plan_.next(); hop < endHop; ++hop) {
    const Vec2 node = plan_[hop].position();
    if (hop < lastRun || (partEnd.x - node.x) * (node.x - at.x) > 0) {
      distance += lengthOf(frame_.vectorToWorld(node - at));
      at = node;
    }
  }
  return distance + (std::abs(partEnd.x - at.x) * frame_.scale.x);
}

std::uint8_t Follower::reachedFlags(Vec2 partEnd, double remaining, bool isLastPart) const {
  using State = MovementState;
  const auto isAtHeight = [&](Vec2 point) {
    return point.y <= body_.position.y + kHeightSlack && point.y >= body_.position.y - mover().height - kHeightSlack;
  };
  const double columns = remaining / frame_.scale.x;
  const double tolerance = arrivalTolerance() + kSkin;
  const bool isFacing = options_.facing == 0 || options_.facing == facing();
  unsigned flags = isAtHeight(partEnd) && columns <= mover().halfWidth * 1.1 ? State::kReachedEndOfPart : 0;
  if (isLastPart && isAtHeight(end_) && columns <= tolerance) {
    flags |= State::kReachedEndOfPath | (isFacing ? State::kReachedEndOfPathAndFacing : 0);
  }
  if (isLastPart && isAtHeight(destination_) && columns + std::abs(destination_.x - end_.x) <= tolerance) {
    flags |= State::kReachedDestination | (isFacing ? State::kReachedDestinationAndFacing : 0);
  }
  return static_cast<std::uint8_t>(flags);
}

MovementState Follower::movementState() {
  Navigator& navigator = course_->navigator();
  const LinkSet& links = navigator.links();
  const NodeId nearest =
      isAirborne() ? navigator.startNode(*terrain_, body_.position) : course_->nodeUnder(body_.position, isHanging_);

  MovementState state;
  state.closestOnGraph =
      frame_.toWorld(nearest == kNoNode ? body_.position : course_->closestOn(nearest, body_.position.x));
  state.nextCorner = state.endOfPath = position();
  state.pathVersion = plan_.version();
  state.isPathStale =
      needsPlan_ || (plan_.exists() && !plan_.isIntact(links, plan_.next() + (isImprovised_ ? 1 : 0), plan_.size()));
  state.steering = {phase_ == Phase::Rest || phase_ == Phase::Driven ? position() : frame_.toWorld(goal_),
                    frame_.vectorToWorld(lastVelocity_), phase_ == Phase::Rest ? 0 : stalledSteps_ * timeStep(),
                    setbacks_.retries()};
  state.positionOffset = frame_.vectorToWorld(positionOffset_);
  state.avoidanceRotation = tilt_.x * (frame_.scale.y < 0 ? -kFullLean : kFullLean);
  state.slopeRotation = arcTangent(tilt_.y * frame_.scale.y / frame_.scale.x);
  if (!plan_.exists()) {
    return state;
  }
  state.nextCorner = frame_.toWorld(phase_ == Phase::Rest ? end_ : goal_);
  state.endOfPath =
      frame_.toWorld(status() == AgentStatus::Moving || phase_ == Phase::Rest ? end_ : plan_.last().position());
  if (phase_ <= Phase::Approach || phase_ == Phase::AwaitRide) {
    Vec2 partEnd;
    std::size_t endHop = 0;
    state.remainingDistanceToEndOfPart = measurePart(partEnd, endHop);
    const bool isLastPart = endHop == plan_.size() && !isCut_;
    state.flags = (isLastPart ? MovementState::kTraversingLastPart : 0) |
                  (state.isPathStale ? 0 : reachedFlags(partEnd, state.remainingDistanceToEndOfPart, isLastPart));
  }
  const NodeId node = plan_.nodeOf(links, plan_.next() - 1);
  state.isOnValidNode = node != kNoNode;
  if (state.isOnValidNode) {
    const std::span<const GraphId> graphs = stage_->world().graphs();
    state.graphIndex = static_cast<int>(std::ranges::find(graphs, graph()) - graphs.begin());
    state.regionIndex = static_cast<int>(navigator.regionOf(node));
  }
  return state;
}

}  // namespace ledgenav
