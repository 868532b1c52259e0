#include "bake/landings.hpp"

#include <utility>

#include "bake/momentum.hpp"
#include "bake/standing.hpp"

namespace ledgenav {
namespace {

constexpr int kRungSide = 2;
constexpr int kFirstDropSide = 3;
// A higher arc replaces a lower one only for a landing that is wider by this much.
constexpr double kWorthwhileWidth = 0.05;
// A known wall is jumped off again from an apex that is higher by this much.
constexpr double kWorthwhileHeight = 0.15;
// A floor with this much room above the head is no slot.
constexpr double kOpenHeadroom = 0.5;
// Wall jumps go on from wall to wall only this many columns from their floor, and only so many times.
constexpr int kWidestWallClimb = 16;
constexpr std::size_t kMostWallContacts = 512;

}  // namespace

void Landings::clear() {
  candidates_.clear();
  wallContacts_.clear();
}

void Landings::beginFlight(const Launch& launch) {
  launch_ = launch;
  lowestGain_ = -kInfinity;
}

void Landings::findLandings(const Descent& descent, std::span<const Strand> strands) {
  const NodeMap& nodes = links_.nodes();
  const double approach = slopeApproachOf(mover_);
  const int lastRow =
      descent.isIrregular ? floorToInt(descent.below + approach + slopeLiftOf(mover_)) : floorToInt(descent.below) - 1;
  const double lowestY = descent.baseRow + descent.arc->apexY() + mover_.maxFallDistance + kSkin;
  for (int row = std::max(floorToInt(descent.above), kSkyRow); row <= std::min(lastRow, nodes.height() - 1); ++row) {
    for (const Strand& strand : strands) {
      const Span cols = strand.reach.moved(descent.drift).grown(mover_.halfWidth);
      const int lastCol = std::min(floorToInt(cols.hi()), nodes.width() - 1);
      for (int col = std::max(floorToInt(cols.lo()), 0); (col = nodes.nextCol(col, lastCol, row)) <= lastCol; ++col) {
        const NodeId* id = links_.idsFrom({col, row});
        const Stand& stand = links_.stand(*id);
        const bool isOnSlope = stand.is(Stand::kGround) && !stand.is(Stand::kFlat);
        const double y = stand.position().y;
        if (stand.is(Stand::kUsable) && y <= lowestY && descent.meets(isOnSlope ? y - approach : y)) {
          const Run target = Run::around(links_, id);
          stand.is(Stand::kGround) ? offerFloor(descent, strand, target) : offerRung(descent, strand, target);
        }
        if (isOnSlope && (stand.flags & (Stand::kLipLeft | Stand::kLipRight)) != 0) {
          offerTips(descent, strand, id, lowestY);
        }
        col += stand.runRight;
      }
    }
  }
}

void Landings::offerTips(const Descent& descent, const Strand& strand, const NodeId* id, double lowestY) {
  const Effort effort = std::exchange(launch_.effort, std::max(launch_.effort, Effort::Precise));
  for (const int direction : {-1, 1}) {
    const auto tip = tipOf(sweep_.terrain(), mover_, links_.stand(*id), direction);
    if (tip && tip->y <= lowestY && descent.meets(tip->y - slopeApproachOf(mover_))) {
      offerFloor(descent, strand, {Span::point(tip->x), {id, 1}, tip->y});
    }
  }
  launch_.effort = effort;
}

// Each jump must be off a higher cell than the one before, so that a climb ends.
void Landings::findWalls(const Descent& descent, std::span<const Strand> strands) {
  const Manoeuvre& flown = descent.arc->manoeuvre();
  const std::uint32_t lastKick = flown.kicks.empty() ? 0 : flown.kicks.back().step;
  if (descent.step <= std::max<std::size_t>(lastKick, flown.runs.size()) || flown.type == LinkType::DropThrough ||
      (descent.arc->mayLag() && !mover_.movesXFirst) ||
      (flown.effort == Effort::WallJump && descent.arc->y(descent.step) >= descent.arc->y(lastKick))) {
    return;
  }
  const double y = descent.arc->y(descent.step);
  const bool isApex = descent.arc->y(descent.step - 1) > y && descent.arc->y(descent.step + 1) >= y;
  for (const Strand& strand : strands) {
    for (const int side : {-1, 1}) {
      const double x = side < 0 ? strand.reach.lo() : strand.reach.hi();
      const double face = x + descent.drift + (side * (mover_.halfWidth + mover_.margin.x));
      const CellCoord wall{floorToInt(face + (side * 0.5)), floorToInt(descent.feetY() - (mover_.height / 2))};
      const auto isKnown = [&](const WallContact& other) {
        return other.wall == wall && other.side == side &&
               (!isApex || std::floor(other.launch.takeoff.y) + other.launch.arc->y(other.step) <
                               descent.feetY() + kWorthwhileHeight);
      };
      if (std::abs(face - std::floor(face + 0.5)) > 2 * kSkin ||
          sweep_.terrain().at(wall.col, wall.row).fill != kSolid ||
          !launch_.run.xs.grown(kWidestWallClimb).contains(face)) {
        continue;
      }
      const std::uint32_t clock = descent.arc->clock(descent.step);
      const WallContact contact{launch_, {Span::point(x), clock, clock, strand.gate}, descent.step, side, wall};
      if (wallContacts_.size() < kMostWallContacts && std::ranges::none_of(wallContacts_, isKnown)) {
        wallContacts_.push_back(contact);
      }
    }
  }
}

int Landings::sideOf(double x, const Run& target) const {
  if (launch_.arc->type() == LinkType::DropThrough) {
    return kFirstDropSide + links_.stand(launch_.run.nodes.front()).col;
  }
  const Span shared = source_.xs & target.xs;
  return shared.length() > 1 && x > shared.middle() ? 1 : 0;
}

// The part of `xs` from which a body that cannot stop in the air is still on the floor when it has stopped.
Span Landings::roomToStop(const Descent& descent, const Run& target, Span xs) {
  Arc& arc = *descent.arc;
  const std::uint32_t landing = arc.stepDownTo(target.y - descent.baseRow, descent.step);
  Span slide = Span::point(0);
  for (std::uint32_t step = descent.step; step <= landing + 1; ++step) {
    slide = slide | Span::point(arc.drift(step) - descent.drift);
  }
  if (slide.length() > 0 && !descent.isIrregular) {
    // In these last steps the head is still higher than when standing.
    const Span clear =
        clearToLand(sweep_.terrain(), mover_, descent, xs.widenedBy(slide), {xs.middle() + slide.middle(), target.y});
    xs = xs & Span(clear.lo() - slide.lo(), clear.hi() - slide.hi());
  }
  const float run = arc.manoeuvre().runAt(landing - 1);
  slide = slide | Span::point(arc.drift(landing) - descent.drift + (std::isnan(run) ? 0 : brakingFrom(mover_, run)));
  if (slide.length() == 0) {
    return xs;
  }
  const Span floor = descent.isIrregular
                         ? clearToLand(sweep_.terrain(), mover_, descent, target.xs, {target.xs.middle(), target.y})
                         : target.floor(links_, slide.length(), visited_);
  return xs & Span(floor.lo() - slide.lo(), floor.hi() - slide.hi());
}

void Landings::offerFloor(const Descent& descent, const Strand& strand, const Run& target) {
  const Span reach = strand.reach.moved(descent.drift);
  const Manoeuvre& manoeuvre = descent.arc->manoeuvre();
  const bool isFree = manoeuvre.isFree();
  Span xs = reach & target.xs;
  xs = descent.isIrregular && !xs.isEmpty()
           ? clearToLand(sweep_.terrain(), mover_, descent, xs, {xs.middle(), target.y})
           : xs;
  xs = !isFree && !xs.isEmpty() ? roomToStop(descent, target, xs) : xs;
  if (xs.isEmpty()) {
    return;
  }
  const Stand& first = links_.stand(target.nodes.front());
  const double toGate = gripOf(mover_) + mover_.margin.x;
  if (first.is(Stand::kLipLeft)) {
    sweep_.handOver(target.xs.lo() - toGate - descent.drift);
  }
  if (links_.stand(target.nodes.back()).is(Stand::kLipRight)) {
    sweep_.handOver(target.xs.hi() + toGate - descent.drift);
  }
  if (target.nodes.front() == source_.nodes.front() ||
      (manoeuvre.marginShare < 1 && mover_.fitsAt(sweep_.terrain(), {xs.middle(), target.y - kOpenHeadroom}))) {
    return;
  }
  const int side = sideOf(reach.middle(), target);
  auto known = std::ranges::find_if(candidates_, [&](const Candidate& candidate) {
    return candidate.node == target.nodes.front() && (candidate.side == side || candidate.isJoined);
  });
  if (known == candidates_.end()) {
    const Stand& start = links_.stand(source_.nodes.front());
    const bool isJoined = start.is(Stand::kGround) ? walksTo(source_, target) : ladderMeets(start, target);
    known = candidates_.insert(known, {target.nodes.front(), side, isJoined, {}, {}, {}});
  }
  Touchdown touchdown{strand.gate, descent.step, xs.moved(-descent.drift), target.y - descent.baseRow};
  if (needsFineSteering(mover_, manoeuvre)) {
    touchdown.runway = clearToLand(sweep_.terrain(), mover_, descent, target.xs, {xs.middle(), target.y});
  } else if (!descent.isIrregular && first.is(Stand::kFlat) && isFree && mover_.groundGain == kInfinity) {
    touchdown.runway = target.xs;
  }
  offer(*known, target, touchdown);
}

void Landings::offerRung(const Descent& descent, const Strand& strand, const Run& target) {
  const Stand& rung = links_.stand(target.nodes.front());
  const Span xs = target.xs.moved(-descent.drift);
  // A fall may come a step late, so its steering ends a step early.
  const bool isLate = descent.arc->mayLag();
  const Span needed = xs.grown(isLate ? mover_.stride() : 0) & sweep_.gate(strand.gate).xs;
  if (!strand.reach.contains(xs.lo()) || !strand.reach.contains(needed) || descent.feetY() <= rung.row ||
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
  offer(*known, target, {.gate = strand.gate, .step = descent.step, .xs = xs, .isCatch = true});
}

// A landing that is wide enough to put most of the box on both floors is as good as any; then the quicker one wins.
bool Landings::isImprovement(const Candidate& known, const Touchdown& touchdown) const {
  if (known.launch.arc == nullptr) {
    return true;
  }
  const bool isFine = needsFineSteering(mover_, launch_.arc->manoeuvre());
  if (isFine != needsFineSteering(mover_, known.launch.arc->manoeuvre())) {
    return !isFine;
  }
  if (launch_.effort != known.launch.effort) {
    return launch_.effort < known.launch.effort;
  }
  const double enough = 1.5 * std::min(mover_.halfWidth - gripOf(mover_), 0.4);
  const double gain = std::min(touchdown.xs.length(), enough) - std::min(known.touchdown.xs.length(), enough);
  return gain > kWorthwhileWidth || (gain > -kWorthwhileWidth && touchdown.step < known.touchdown.step);
}

void Landings::offer(Candidate& known, const Run& target, const Touchdown& touchdown) {
  const Manoeuvre& manoeuvre = launch_.arc->manoeuvre();
  if (known.isJoined || (!manoeuvre.kicks.empty() && manoeuvre.kicks.back().step >= touchdown.step) ||
      !isImprovement(known, touchdown) ||
      (needsFineSteering(mover_, manoeuvre) && !planFinely(launch_, touchdown, trial_))) {
    return;
  }
  known.launch = launch_;
  known.target = target;
  known.touchdown = touchdown;
  lowestGain_ = std::max(lowestGain_, target.y);
}

bool Landings::planFinely(const Launch& launch, const Touchdown& touchdown, FlightPlan& plan) {
  plan.takeoff.y = launch.takeoff.y;
  plan.landing.y = std::floor(launch.takeoff.y) + touchdown.y;
  return touchdown.runway.length() > 0 && fineSteering_.plan(sweep_, *launch.arc, touchdown, launch.runUpFloor, plan);
}

// No flight is faster than a walk to the same place, unless another area lies on the way, which may cost more.
bool Landings::walksTo(const Run& from, const Run& to) {
  const Stand& start = links_.stand(from.nodes.front());
  const int direction = links_.stand(to.nodes.front()).col > start.col ? 1 : -1;
  const NodeId goal = to.end(-direction);
  NodeId node = from.end(direction);
  while (node != goal && node != kNoNode && (links_.stand(goal).col - links_.stand(node).col) * direction > 0) {
    const Stand& stand = links_.stand(node);
    visited_.include(stand.box());
    if (stand.area != start.area) {
      return false;
    }
    node = stand.neighbour(direction);
  }
  return node == goal;
}

bool Landings::climbsTo(const Stand& rung, int row) const {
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
bool Landings::ladderMeets(const Stand& rung, const Run& run) const {
  const Stand& nearest = links_.stand(run.nearestNode(links_, rung.col + 0.5));
  const int gap = nearest.col - rung.col;
  if (std::abs(gap) > 1 || !climbsTo(rung, nearest.row)) {
    return false;
  }
  return gap == 0 || walks_->climb(links_.stand(links_.idOf({rung.col, nearest.row})), gap, 0) != kNoNode;
}

}  // namespace ledgenav
