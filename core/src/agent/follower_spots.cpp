// Single jumps, and the search for places to stand.
#include <algorithm>

#include "agent/follower.hpp"
#include "agent/stage.hpp"
#include "bake/single_flight.hpp"
#include "motion/sweep.hpp"

namespace ledgenav {
namespace {

// A leap may come down this many columns from the point that it is aimed at.
constexpr double kLeapSpread = 0.4;

std::optional<FlightPlan> planLeap(const Terrain& terrain, const Course& course, Vec2 from, NodeId goal, double x) {
  const Stand& stand = course.links().stand(goal);
  const Span xs = Span::point(stand.range().clamp(x)).grown(kLeapSpread) & stand.range();
  ArcCache arcs(course.mover());
  return planJump(terrain, arcs, from, xs, stand.position().y);
}

}  // namespace

bool Follower::jumpTo(Vec2 target) {
  const Vec2 point = checkedToGrid(frame_, target, "target");
  const NodeId goal = course_->navigator().goalNode(*terrain_, point);
  const LinkSet& links = course_->links();
  pollController();
  const NodeId start = isCommitted() || isAirborne() || isAdrift() ? kNoNode : currentNode();
  if (start == kNoNode || goal == kNoNode || std::ranges::count(refusedAnimations_, "jump") > 0) {
    return false;
  }
  // From where it stands if it can, so that it leaps at once.
  std::optional<FlightPlan> plan = planLeap(*terrain_, *course_, body_.position, goal, point.x);
  const Edge* baked = plan ? nullptr : links.findEdge(start, goal);
  if (!plan && (baked == nullptr || LinkSet::typeOf(*baked) != LinkType::Jump)) {
    plan = planJumpBetween(*terrain_, mover(), links.stand(start), links.stand(goal));
    if (!plan) {
      return false;
    }
  }
  dropPlan();
  phase_ = Phase::Rest;
  if (plan) {
    flight_.load(*plan, links.scaleTo({}));
  } else {
    links.unpack(start, *baked, flight_.link());
  }
  plan_.begin(Hop::to(links.stand(start)));
  plan_.add(Hop::to(links.stand(goal), LinkType::Jump));
  destination_ = end_ = flight_.link().landing;
  goalCell_ = links.stand(goal).cell();
  options_ = {};
  seenRevision_ = links.revision();
  hasDestination_ = isImprovised_ = true;
  needsPlan_ = isPartial_ = isCut_ = false;
  setStatus(AgentStatus::Moving);
  beginLeg();
  return true;
}

std::optional<Vec2> Follower::findJumpSpot(Vec2 target, DistanceBand band) {
  const Vec2 point = checkedToGrid(frame_, target, "target");
  const NodeId goal = course_->navigator().goalNode(*terrain_, point);
  return findStandingSpot(target, band, [&](Vec2 spot) {
    return goal != kNoNode && planLeap(*terrain_, *course_, frame_.toGrid(spot), goal, point.x).has_value();
  });
}

// The search stops once it has met every reachable node in the band, so an answer of none costs little.
std::optional<Vec2> Follower::findStandingSpot(Vec2 around, DistanceBand band, const SpotFilter& accept) {
  const Vec2 centre = checkedToGrid(frame_, around, "around");
  if (!(band.min >= 0 && band.max >= band.min)) {
    fail(ErrorCode::InvalidArgument, "the distances must be from zero up, the least first, not %g and %g", band.min,
         band.max);
  }
  Navigator& navigator = course_->navigator();
  const LinkSet& links = navigator.links();
  const NodeId start = currentNode();
  const auto isInBand = [&](NodeId node) {
    const Stand& stand = links.stand(node);
    const double distance = lengthOf(frame_.vectorToWorld(stand.position() - centre));
    return stand.is(Stand::kUsable | Stand::kGround) && distance >= band.min && distance <= band.max;
  };
  const int col = floorToInt(centre.x);
  const int row = floorToInt(centre.y);
  const auto cellsFor = [&](double size) { return ceilToInt(std::min(band.max / size, 4 * kFarthest)) + 2; };
  std::size_t candidates = 0;
  Budget budget = Budget::unlimited();
  navigator.prepareReachability(budget);
  links.nodes().forEachIn(CellBox{col, row, col, row}.grown(cellsFor(frame_.scale.x), cellsFor(frame_.cellSize().y)),
                          [&](CellCoord cell) {
                            const NodeId node = links.idOf(cell);
                            candidates += isInBand(node) && navigator.canReach(start, node) ? 1 : 0;
                          });
  if (candidates == 0) {
    return std::nullopt;
  }
  // The search is taken out of the stage, since `accept` may look for a spot itself.
  const Restrictions allowed = restrictions();
  const std::uint32_t revision = links.revision();
  Search search = std::move(stage_->spotSearch());
  stage_->spotSearch() = {};
  search.start(links, nullptr, {.start = start, .filter = allowed.filter()});
  std::optional<Vec2> found;
  while (candidates > 0 && !found && course_->bakedNavigator() == &navigator && links.revision() == revision) {
    const NodeId node = search.settleNext();
    if (node == kNoNode) {
      break;
    }
    if (isInBand(node)) {
      --candidates;
      const Vec2 spot = frame_.toWorld(links.stand(node).position());
      found = !accept || accept(spot) ? std::optional(spot) : std::nullopt;
    }
  }
  stage_->spotSearch() = std::move(search);
  return found;
}

}  // namespace ledgenav
