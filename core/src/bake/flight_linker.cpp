#include "bake/flight_linker.hpp"

#include <algorithm>
#include <utility>

#include "bake/standing.hpp"

namespace ledgenav {
namespace {

constexpr int kDropSide = 2;
constexpr int kRungSide = 3;
constexpr int kGatesPerWorkUnit = 60;
constexpr int kLinksPerWorkUnit = 5;
// How much of the box is still on the floor when a fall starts.
constexpr double kSliver = 0.005;
// A higher arc replaces a lower one only for a landing that is wider by this much.
constexpr double kWorthwhileWidth = 0.05;

}  // namespace

Run Run::around(const LinkSet& links, CellCoord cell) {
  const NodeId* id = links.idsFrom(cell);
  const Stand& stand = links.stand(*id);
  const std::span nodes(id - stand.runLeft, id + stand.runRight + 1);
  return {nodes, {links.stand(nodes.front()).range().lo(), links.stand(nodes.back()).range().hi()}, stand.position().y};
}

FlightLinker::FlightLinker(const Terrain& terrain, const ClearanceMap& clearance, const LinkSet& links)
    : terrain_(&terrain),
      links_(links),
      mover_(links.mover()),
      arcs_(mover_),
      sweep_(terrain, &clearance, mover_),
      steering_(mover_) {}

void FlightLinker::setTerrain(const Terrain& terrain) {
  terrain_ = &terrain;
  sweep_.setTerrain(terrain);
}

CellBox FlightLinker::takeFootprint() { return std::exchange(visited_, {}); }

int FlightLinker::linkRun(const Run& run, Walks& walks, FlightSink& sink) {
  walks_ = &walks;
  source_ = run;
  flyDrops(run);
  flyOffLip(run, -1);
  flyOffLip(run, 1);
  flyJumps(run);
  if (mover_.movesXFirst) {
    flyRoundOverhang(run, -1);
    flyRoundOverhang(run, 1);
  }
  return finish(sink);
}

int FlightLinker::linkLadder(CellCoord top, int lastRow, Walks& walks, FlightSink& sink) {
  walks_ = &walks;
  for (int row = top.row; row <= lastRow; ++row) {
    source_ = Run::around(links_, {top.col, row});
    fly({source_, &arcs_.from(source_.y).fall, {source_.xs.lo(), source_.y}, true}, {source_.xs});
    flyJumps(source_);
  }
  return finish(sink);
}

void FlightLinker::fly(const Launch& launch, const Gate& start, double lowestY) {
  launch_ = launch;
  sweep_.run(*launch.arc, floorToInt(launch.takeoff.y), start, std::min<double>(lowestY, terrain_->height()), *this);
  visited_.include(sweep_.footprint());
}

// The highest jump goes first. Under open sky it gets everywhere that a lower one does, and the lower ones are only for
// reaching the same floors sooner.
void FlightLinker::flyJumps(const Run& run) {
  const bool isFlat = links_.stand(run.nodes.front()).is(Stand::kFlat);
  const Vec2 feet{run.xs.lo(), run.y};
  const std::span<Arc> jumps = arcs_.from(run.y).jumps;
  double lowestY = kInfinity;
  for (auto arc = jumps.rbegin(); arc != jumps.rend() && lowestY > -kInfinity; ++arc) {
    const auto start = isFlat ? Gate{run.xs} : liftOff(*terrain_, mover_, *arc, feet);
    if (!start) {
      continue;
    }
    lowestTarget_ = -kInfinity;
    fly({run, &*arc, feet, !isFlat}, *start, lowestY);
    if (lowestY != kInfinity || (mover_.maxFallDistance == kInfinity && !hasOverhang(*terrain_, sweep_.footprint()))) {
      lowestY = lowestTarget_;
    }
  }
}

void FlightLinker::flyDrops(const Run& run) {
  const auto isDroppable = [&](NodeId node) { return links_.stand(node).is(Stand::kDroppable); };
  for (auto first = run.nodes.begin();
       (first = std::find_if(first, run.nodes.end(), isDroppable)) != run.nodes.end();) {
    const auto end = std::find_if_not(first, run.nodes.end(), isDroppable);
    const Run part{{first, end}, run.xs & Span(links_.stand(*first).col, links_.stand(end[-1]).col + 1), run.y};
    if (!part.xs.isEmpty()) {
      fly({part, &arcs_.from(run.y).drop, {0, run.y}, false}, {part.xs});
    }
    first = end;
  }
}

std::optional<Vec2> FlightLinker::lipOf(const Run& run, int direction) {
  const Stand& end = links_.stand(direction < 0 ? run.nodes.front() : run.nodes.back());
  return end.is(Stand::lip(direction)) ? std::optional(walks_->from(end, direction).lip) : std::nullopt;
}

// Where the feet are with only a sliver of the box on the floor.
Vec2 FlightLinker::onLip(Vec2 lip, int direction, double sliver) const {
  const double x = lip.x + (direction * (mover_.halfWidth - sliver));
  const Span ys = Span::point(lip.y).grown(2 * kGroundProbe * mover_.maxSteepness);
  const auto support = terrain_->mayHaveShapes() ? highestSupport(*terrain_, mover_.boxAt(x), ys, 0) : std::nullopt;
  return {x, support && mover_.canStandOn(*support) ? support->y : lip.y};
}

// The body runs straight off the sliver, and the sweep takes over once it is a margin away from the edge.
void FlightLinker::flyFromLip(const Launch& launch, int direction, double sliver) {
  const Vec2 takeoff = launch.takeoff;
  const auto steps = static_cast<std::uint32_t>(ceilToInt((sliver + mover_.margin.x) / mover_.stride()));
  const double clearX = takeoff.x + (direction * (sliver + mover_.margin.x));
  const double y = std::floor(takeoff.y) + launch.arc->y(steps);
  const bool isJump = launch.arc->type() == LinkType::Jump;
  const double bottom = isJump ? takeoff.y : y + mover_.margin.y - kSkin;
  const Band band{(isJump ? y - mover_.margin.y : takeoff.y) - mover_.height, bottom, mover_.profile.avoidHazards,
                  isJump ? kInfinity : takeoff.y, bottom};
  const double pad = mover_.halfWidth + mover_.margin.x;
  const Span xs = Span::point(clearX) | Span::point(takeoff.x + (direction * mover_.stride() * steps));
  visited_.include({floorToInt(xs.lo() - pad), floorToInt(band.top), floorToInt(xs.hi() + pad), floorToInt(bottom)});
  if (isFree(*terrain_, band, Span::point(clearX).grown(pad))) {
    fly(launch, {freeSpanAround(*terrain_, band, pad, clearX, xs), steps, steps});
  }
}

// The sliver is so thin that the first step leaves it in any physics.
void FlightLinker::flyOffLip(const Run& run, int direction) {
  if (const auto lip = lipOf(run, direction)) {
    const double sliver = std::min({kSliver, mover_.stride() / 4, mover_.margin.x / 2});
    const Vec2 takeoff = onLip(*lip, direction, sliver);
    flyFromLip({run, &arcs_.from(takeoff.y).fall, takeoff, true}, direction, sliver);
  }
}

// Under a low ceiling that ends where the floor does, no whole step of a jump is clear before the body has left. But if
// it is out from under the ceiling halfway through its rise to it, the jump works.
void FlightLinker::flyRoundOverhang(const Run& run, int direction) {
  const std::span<Arc> jumps = arcs_.from(run.y).jumps;
  const auto lip = jumps.empty() ? std::nullopt : lipOf(run, direction);
  if (!lip || lip->y != run.y) {
    return;
  }
  const auto steps = static_cast<std::uint32_t>(ceilToInt((gripOf(mover_) + mover_.margin.x) / mover_.stride()));
  const double highestRise = jumps.back().y(0) - jumps.back().y(steps) + mover_.margin.y;
  const Vec2 inside{lip->x - (direction * gripOf(mover_) / 2), lip->y};
  if (isFree(*terrain_, mover_.bandAt(lip->y - highestRise), Span::point(inside.x).grown(gripOf(mover_) / 2))) {
    return;
  }
  const double room = headroom(*terrain_, inside) - mover_.height;
  for (Arc& arc : jumps) {
    const double sliver = std::min(gripOf(mover_), mover_.stride() * room / (arc.y(0) - arc.y(1)) / 2);
    const Vec2 takeoff = onLip(*lip, direction, sliver);
    const bool isSafe =
        !touchesHazard(*terrain_, lip->y - mover_.height - highestRise, lip->y, mover_.boxAt(takeoff.x));
    if (sliver >= kSliver && takeoff.y == run.y && isSafe && arc.y(0) - arc.y(steps) + mover_.margin.y > room &&
        arc.y(steps) < arc.y(steps - 1)) {
      flyFromLip({run, &arc, takeoff, true, true}, direction, sliver);
    }
  }
}

void FlightLinker::findLandings(const Descent& descent, std::span<const Strand> strands) {
  const NodeMap& nodes = links_.nodes();
  const double approach = slopeApproachOf(mover_);
  const int lastRow =
      descent.isIrregular ? floorToInt(descent.below + approach + slopeLiftOf(mover_)) : floorToInt(descent.below) - 1;
  const double lowestY = descent.baseRow + descent.arc->apexY() + mover_.maxFallDistance + kSkin;
  for (int row = std::max(floorToInt(descent.above), kSkyRow); row <= std::min(lastRow, nodes.height() - 1); ++row) {
    for (const Strand& strand : strands) {
      const int lastCol = std::min(floorToInt(strand.reach.hi() + mover_.halfWidth), nodes.width() - 1);
      int col = std::max(floorToInt(strand.reach.lo() - mover_.halfWidth), 0);
      for (; (col = nodes.nextCol(col, lastCol, row)) <= lastCol; ++col) {
        const Stand& stand = links_.stand(links_.idOf({col, row}));
        const bool isOnSlope = stand.is(Stand::kGround) && !stand.is(Stand::kFlat);
        const double y = stand.position().y;
        if (stand.is(Stand::kUsable) && y <= lowestY && descent.meets(isOnSlope ? y - approach : y)) {
          const Run target = Run::around(links_, {col, row});
          stand.is(Stand::kGround) ? offerFloor(descent, strand, target) : offerRung(descent, strand, target);
        }
        col += stand.runRight;
      }
    }
  }
}

int FlightLinker::sideOf(const Strand& strand, const Run& target) const {
  if (launch_.arc->type() == LinkType::DropThrough) {
    return kDropSide + (4 * links_.stand(launch_.run.nodes.front()).col);
  }
  const Span shared = source_.xs & target.xs;
  return shared.length() > 1 && strand.reach.middle() > shared.middle() ? 1 : 0;
}

void FlightLinker::offerFloor(const Descent& descent, const Strand& strand, const Run& target) {
  Span xs = strand.reach & target.xs;
  if (descent.isIrregular && !xs.isEmpty()) {
    xs = clearToLand(*terrain_, mover_, descent, xs, target.y);
  }
  if (xs.isEmpty()) {
    return;
  }
  const Stand& first = links_.stand(target.nodes.front());
  const double toGate = gripOf(mover_) + mover_.margin.x;
  if (first.is(Stand::kLipLeft)) {
    sweep_.handOver(target.xs.lo() - toGate);
  }
  if (links_.stand(target.nodes.back()).is(Stand::kLipRight)) {
    sweep_.handOver(target.xs.hi() + toGate);
  }
  if (target.nodes.front() == source_.nodes.front()) {
    return;
  }
  const int side = sideOf(strand, target);
  auto known = std::ranges::find_if(candidates_, [&](const Candidate& candidate) {
    return candidate.node == target.nodes.front() && (candidate.side == side || candidate.isJoined);
  });
  if (known == candidates_.end()) {
    const Stand& start = links_.stand(source_.nodes.front());
    const bool isJoined = start.is(Stand::kGround) ? walksTo(source_, target) : ladderMeets(start, target);
    known = candidates_.insert(known, {target.nodes.front(), side, isJoined, {}, {}, {}});
  }
  Touchdown touchdown{strand.gate, descent.step, xs, target.y - descent.baseRow};
  if (!descent.isIrregular && first.is(Stand::kFlat)) {
    touchdown.runway = target.xs;
  }
  offer(*known, target, touchdown);
}

void FlightLinker::offerRung(const Descent& descent, const Strand& strand, const Run& target) {
  const Stand& rung = links_.stand(target.nodes.front());
  // A fall may come a step late, so its steering ends a step early.
  const double lag = launch_.arc->type() == LinkType::Fall ? mover_.stride() : 0;
  const Span needed = target.xs.grown(lag) & sweep_.gate(strand.gate).xs;
  if (!strand.reach.contains(target.xs.lo()) || !strand.reach.contains(needed) || descent.feetY() <= rung.row ||
      descent.step < 2 || launch_.arc->type() == LinkType::DropThrough) {
    return;
  }
  auto known = std::ranges::find_if(candidates_, [&](const Candidate& candidate) {
    const Stand& other = links_.stand(candidate.node);
    return candidate.side == kRungSide && other.col == rung.col && climbsTo(rung, other.row);
  });
  if (known == candidates_.end()) {
    known = candidates_.insert(known, {target.nodes.front(), kRungSide, ladderMeets(rung, source_), {}, {}, {}});
  }
  known->node = target.nodes.front();
  offer(*known, target, {.gate = strand.gate, .step = descent.step, .xs = target.xs, .isCatch = true});
}

// A landing that is wide enough to put most of the box on both floors is as good as any; then the quicker one wins.
void FlightLinker::offer(Candidate& known, const Run& target, const Touchdown& touchdown) {
  if (known.isJoined || (known.launch.arc != nullptr && launch_.isTight && !known.launch.isTight)) {
    return;
  }
  const double enough = 1.5 * std::min(mover_.halfWidth - gripOf(mover_), 0.4);
  const double gain = std::min(touchdown.xs.length(), enough) - std::min(known.touchdown.xs.length(), enough);
  if (known.launch.arc == nullptr || gain > kWorthwhileWidth ||
      (gain > -kWorthwhileWidth && touchdown.step < known.touchdown.step)) {
    known.launch = launch_;
    known.target = target;
    known.touchdown = touchdown;
    lowestTarget_ = std::max(lowestTarget_, target.y);
  }
}

// No flight is faster than a walk to the same place, unless the ground on the way costs more.
bool FlightLinker::walksTo(const Run& from, const Run& to) {
  const Stand& start = links_.stand(from.nodes.front());
  const int direction = links_.stand(to.nodes.front()).col > start.col ? 1 : -1;
  const NodeId goal = direction > 0 ? to.nodes.front() : to.nodes.back();
  NodeId node = direction > 0 ? from.nodes.back() : from.nodes.front();
  while (node != goal && node != kNoNode && (links_.stand(goal).col - links_.stand(node).col) * direction > 0) {
    const Stand& stand = links_.stand(node);
    visited_.include(stand.box());
    if (links_.areaFactor(stand.area) > links_.areaFactor(start.area)) {
      return false;
    }
    node = stand.neighbour(direction);
  }
  return node == goal;
}

bool FlightLinker::climbsTo(const Stand& rung, int row) {
  const Stand* at = &rung;
  while (at->row != row) {
    const NodeId next = walks_->climb(*at, 0, row > at->row ? 1 : -1);
    if (next == kNoNode) {
      return false;
    }
    at = &links_.stand(next);
  }
  return true;
}

// Whether the rung's ladder passes through the run or right beside it.
bool FlightLinker::ladderMeets(const Stand& rung, const Run& run) {
  const Stand& nearest = links_.stand(nearestNode(run, rung.col + 0.5));
  const int gap = nearest.col - rung.col;
  if (std::abs(gap) > 1 || !climbsTo(rung, nearest.row)) {
    return false;
  }
  return gap == 0 || walks_->climb(links_.stand(links_.idOf({rung.col, nearest.row})), gap, 0) != kNoNode;
}

NodeId FlightLinker::nearestNode(const Run& run, double x) const {
  const int last = static_cast<int>(run.nodes.size()) - 1;
  return run.nodes[static_cast<std::size_t>(std::clamp(floorToInt(x) - links_.stand(run.nodes.front()).col, 0, last))];
}

int FlightLinker::finish(FlightSink& sink) {
  for (const Candidate& candidate : candidates_) {
    if (candidate.launch.arc != nullptr) {
      makeLinks(candidate, sink);
    }
  }
  const auto work = 1 + (sweep_.gateCount() / kGatesPerWorkUnit) + (candidates_.size() / kLinksPerWorkUnit);
  candidates_.clear();
  sweep_.forgetGates();
  arcs_.trim();
  return static_cast<int>(work);
}

void FlightLinker::makeLinks(const Candidate& candidate, FlightSink& sink) {
  const Launch& launch = candidate.launch;
  const auto link = [&](double takeoffX, double landingWish) {
    if (steering_.plan(*launch.arc, {takeoffX, launch.takeoff.y}, landingWish, plan_)) {
      sink.addFlight(nearestNode(launch.run, takeoffX), nearestNode(candidate.target, plan_.landing.x),
                     launch.arc->type(), plan_);
    }
  };
  steering_.load(sweep_, candidate.touchdown);
  const double landingWish = standX(nearestNode(candidate.target, steering_.tightestLanding()));
  if (launch.isFixed) {
    link(launch.takeoff.x, landingWish);
    return;
  }
  // Where one floor lies straight above another, no single link could stand in for the rest.
  const Span over = Span(standX(candidate.target.nodes.front()), standX(candidate.target.nodes.back()));
  const Span straight = steering_.straightUp() & over;
  bool isLinked = false;
  for (const NodeId node : straight.isEmpty() ? std::span<const NodeId>() : launch.run.nodes) {
    if (straight.contains(standX(node))) {
      link(standX(node), standX(node));
      isLinked = true;
    }
  }
  if (!isLinked) {
    const double wish = standX(nearestNode(launch.run, steering_.tightestTakeoff()));
    link(steering_.chooseTakeoff(wish, landingWish), landingWish);
  }
}

}  // namespace ledgenav
