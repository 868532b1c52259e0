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

Landings::Landings(const LinkSet& links, const JoinedNodes& joined, Sweep& sweep, CellBox& visited)
    : links_(links),
      mover_(links.mover()),
      joined_(joined),
      sweep_(sweep),
      visited_(visited),
      slopeApproach_(slopeApproachOf(mover_)),
      slopeDepth_(slopeApproach_ + slopeLiftOf(mover_)),
      fineSteering_(mover_) {}

void Landings::clear() {
  candidates_.clear();
  wallContacts_.clear();
}

void Landings::beginFlight(const Launch& launch) {
  launch_ = launch;
  lowestGain_ = -kInfinity;
  lowestLanding_ = std::floor(launch.takeoff.y) + launch.arc->apexY() + mover_.maxFallDistance + kSkin;
}

// The nodes worth a look from `col` to `lastCol`, as a window. The row must be one of the map's.
inline std::uint64_t Landings::nodesOfInterest(int col, int lastCol, int row) const {
  const std::uint64_t inRange = ~std::uint64_t{0} >> (63 - std::min(lastCol - col, BitGrid::kWindowCols - 1));
  return links_.nodes().bits().window(col, row) & ~joined_.ignorable(col, row) & inRange;
}

// `visit` returns how many further nodes of the row it has dealt with.
template <class Visit>
void Landings::forNodesOfInterest(Span xs, int firstRow, int lastRow, Visit visit) const {
  const NodeMap& nodes = links_.nodes();
  const int lastCol = std::min(floorToInt(xs.hi()), nodes.width() - 1);
  for (int row = std::max(firstRow, kSkyRow); row <= std::min(lastRow, nodes.height() - 1); ++row) {
    for (int col = std::max(floorToInt(xs.lo()), 0); col <= lastCol;) {
      const std::uint64_t bits = nodesOfInterest(col, lastCol, row);
      col += bits == 0 ? BitGrid::kWindowCols : std::countr_zero(bits);
      col += bits == 0 ? 0 : 1 + visit(links_.idsFrom({col, row}));
    }
  }
}

// The heights at which a descent can land on the node, or on a tip of its shape.
inline Span Landings::landingHeightsOf(const Stand& stand) const {
  const double y = stand.position().y;
  if (!stand.is(Stand::kGround) || stand.is(Stand::kFlat)) {
    return Span::point(y);
  }
  const bool hasLip = (stand.flags & (Stand::kLipLeft | Stand::kLipRight)) != 0;
  return Span(hasLip ? std::min<double>(y, stand.row) : y, hasLip ? stand.row + 1 : y).moved(-slopeApproach_);
}

Span Landings::expectLandings(Span xs, Span ys) {
  expected_.clear();
  Span all(kInfinity, -kInfinity);
  forNodesOfInterest(xs, floorToInt(ys.lo()), floorToInt(ys.hi() + slopeDepth_), [&](const NodeId* id) {
    const Stand& stand = links_.stand(*id);
    if (const Span heights = landingHeightsOf(stand); !(heights & ys).isEmpty()) {
      expected_.push_back({heights, id});
      all = all | heights;
    }
    return stand.runRight;
  });
  return all;
}

void Landings::findLandings(const Descent& descent, std::span<const Strand> strands) {
  const auto boxesOf = [&](const Strand& strand) { return strand.reach.moved(descent.drift).grown(mover_.halfWidth); };
  for (const Strand& strand : strands) {
    if (!descent.isIrregular) {
      forNodesOfInterest(boxesOf(strand), floorToInt(descent.above), floorToInt(descent.below) - 1,
                         [&](const NodeId* id) { return visitNode(descent, strand, id); });
      continue;
    }
    for (const auto& [heights, id] : expected_) {
      const Stand& stand = links_.stand(*id);
      if (!(heights & Span(descent.above, descent.below)).isEmpty() &&
          !(boxesOf(strand) & Span(stand.col, stand.col + stand.runRight + 1)).isEmpty()) {
        visitNode(descent, strand, id);
      }
    }
  }
}

// Returns how many nodes of its run lie to the right, which it has dealt with too.
inline int Landings::visitNode(const Descent& descent, const Strand& strand, const NodeId* id) {
  const Stand& stand = links_.stand(*id);
  const bool isOnSlope = stand.is(Stand::kGround) && !stand.is(Stand::kFlat);
  const double y = stand.position().y;
  if (stand.is(Stand::kUsable) && y <= lowestLanding_ && descent.meets(isOnSlope ? y - slopeApproach_ : y)) {
    const Run target = Run::around(links_, id);
    stand.is(Stand::kGround) ? offerFloor(descent, strand, target) : offerRung(descent, strand, target);
  }
  if (isOnSlope && (stand.flags & (Stand::kLipLeft | Stand::kLipRight)) != 0) {
    offerTips(descent, strand, id);
  }
  return stand.runRight;
}

void Landings::offerTips(const Descent& descent, const Strand& strand, const NodeId* id) {
  const Effort effort = std::exchange(launch_.effort, std::max(launch_.effort, Effort::Precise));
  for (const int direction : {-1, 1}) {
    const auto tip = tipOf(sweep_.terrain(), mover_, links_.stand(*id), direction,
                           Span(descent.above, descent.below).moved(slopeApproach_).grown(kSkin));
    if (tip && tip->y <= lowestLanding_ && descent.meets(tip->y - slopeApproach_)) {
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
  const Stand& first = links_.stand(target.nodes.front());
  const bool hasLeftLip = first.is(Stand::kLipLeft);
  const bool hasRightLip = links_.stand(target.nodes.back()).is(Stand::kLipRight);
  const bool isJoined = joined_.has(first, static_cast<int>(target.nodes.size()));
  if (isJoined && !hasLeftLip && !hasRightLip) {
    return;
  }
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
  const double toGate = gripOf(mover_) + mover_.margin.x;
  if (hasLeftLip) {
    sweep_.handOver(target.xs.lo() - toGate - descent.drift);
  }
  if (hasRightLip) {
    sweep_.handOver(target.xs.hi() + toGate - descent.drift);
  }
  if (isJoined ||
      (manoeuvre.marginShare < 1 && mover_.fitsAt(sweep_.terrain(), {xs.middle(), target.y - kOpenHeadroom}))) {
    return;
  }
  const int side = sideOf(reach.middle(), target);
  auto known = std::ranges::find_if(candidates_, [&](const Candidate& candidate) {
    return candidate.node == target.nodes.front() && candidate.side == side;
  });
  if (known == candidates_.end()) {
    known = candidates_.insert(known, {target.nodes.front(), side, {}, {}, {}});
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
  if (joined_.has(rung, 1) || !strand.reach.contains(xs.lo()) || !strand.reach.contains(needed) ||
      descent.feetY() <= rung.row || descent.step < 2 || launch_.arc->type() == LinkType::DropThrough) {
    return;
  }
  auto known = std::ranges::find_if(candidates_, [&](const Candidate& candidate) {
    const Stand& other = links_.stand(candidate.node);
    return candidate.side == kRungSide && other.col == rung.col && climbsTo(rung, other.row);
  });
  if (known == candidates_.end()) {
    known = candidates_.insert(known, {target.nodes.front(), kRungSide, {}, {}, {}});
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
  if ((!manoeuvre.kicks.empty() && manoeuvre.kicks.back().step >= touchdown.step) || !isImprovement(known, touchdown) ||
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

bool Landings::isPastAnother(const Candidate& candidate) const {
  const Stand& stand = links_.stand(candidate.node);
  const Span from = candidate.launch.run.xs;
  if (stand.is(Stand::kFlat) || !stand.is(Stand::kGround) || from.grown(1).contains(stand.position().x)) {
    return false;
  }
  const int onward = stand.position().x > from.hi() ? 1 : -1;
  const NodeId before = stand.neighbour(-onward);
  return before != kNoNode && links_.stand(before).neighbour(onward) == candidate.node &&
         links_.stand(before).area == stand.area && std::ranges::any_of(candidates_, [&](const Candidate& other) {
           return other.launch.arc != nullptr && other.launch.effort <= candidate.launch.effort &&
                  other.side != kRungSide && other.target.end(onward) == before;
         });
}

bool Landings::climbsTo(const Stand& rung, int row) const {
  const Stand* at = &rung;
  while (at != nullptr && at->row != row) {
    at = links_.climb(*at, {0, row > at->row ? 1 : -1});
  }
  return at != nullptr;
}

}  // namespace ledgenav
