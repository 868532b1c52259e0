#include "bake/sweep.hpp"

#include <algorithm>
#include <bit>

#include "bake/standing.hpp"

namespace ledgenav {
namespace {

constexpr double kSameEdge = 1e-4;

// A slope's node can lie this many rows under the feet that are about to land on it.
int rowsUnderFeet(const Mover& mover) { return ceilToInt(slopeLiftOf(mover) + slopeApproachOf(mover)); }

Phase::Rows shifted(const Phase::Rows& rows, int by) {
  return {rows.top + by, rows.bottom + by, rows.oneWayTop + by, rows.oneWayBottom + by};
}

Descent descentAfter(Descent descent, std::uint32_t step, bool isIrregular) {
  descent.step = step;
  descent.above = descent.baseRow + descent.arc->reachOfFeet(step);
  descent.below = descent.baseRow + descent.arc->reachOfFeet(step + 1);
  descent.isIrregular = isIrregular;
  return descent;
}

}  // namespace

void Sweep::run(Arc& arc, int baseRow, const Gate& start, double lowestY, LandingFinder& finder) {
  const double stride = mover_->stride();
  strands_.assign(1, Strand{start.xs, {stride, stride}, static_cast<std::int32_t>(gates_.size())});
  gates_.push_back(start);
  visitedXs_ = visitedXs_ | start.xs;
  const Descent descent{&arc, baseRow};
  const int lowestRow = floorToInt(lowestY);
  int deepestRow = baseRow;
  for (std::size_t index = 0; !strands_.empty() && deepestRow <= std::max(lowestRow, baseRow); ++index) {
    const Phase* phase = arc.phase(index);
    if (phase == nullptr) {
      break;
    }
    const std::uint32_t first = std::max(phase->firstStep, start.lastStep + 1);
    if (first > phase->lastStep) {
      continue;
    }
    deepestRow = std::max(deepestRow, baseRow + phase->rows.bottom);
    if (isNearShapes(*phase, baseRow)) {
      flyExactly(*phase, first, descent, finder);
      continue;
    }
    if (phase->floorsReached > 0 && first == phase->firstStep) {
      finder.findLandings(descentAfter(descent, first - 1, phase->floorsReached > 1), strands_);
    }
    if (baseRow + phase->rows.bottom >= terrain_->height()) {
      break;
    }
    advance({first, phase->lastStep, shifted(phase->rows, baseRow), nullptr});
  }
  handOvers_.clear();
  visitedYs_ = visitedYs_ | Span(baseRow + arc.apexY(), deepestRow);
}

bool Sweep::isNearShapes(const Phase& phase, int baseRow) const {
  if (clearance_ == nullptr || !terrain_->mayHaveShapes()) {
    return clearance_ == nullptr;
  }
  Span xs = strands_.front().reach;
  for (const Strand& strand : strands_) {
    xs = xs | strand.reach;
  }
  xs = xs.grown(((phase.lastStep - phase.firstStep + 1) * mover_->stride()) + mover_->halfWidth + mover_->margin.x);
  return terrain_->shaped().any({floorToInt(xs.lo()), baseRow + phase.rows.top, floorToInt(xs.hi()),
                                 floorToInt(baseRow + phase.rows.bottom + 1 + slopeApproachOf(*mover_))});
}

void Sweep::flyExactly(const Phase& phase, std::uint32_t firstStep, Descent descent, LandingFinder& finder) {
  const int baseRow = descent.baseRow;
  for (std::uint32_t step = firstStep; step <= phase.lastStep && !strands_.empty(); ++step) {
    descent = descentAfter(descent, step - 1, true);
    if (descent.below > descent.above) {
      finder.findLandings(descent, strands_);
    }
    Band band = descent.arc->bandOf(step);
    band = {band.top + baseRow, band.bottom + baseRow, band.avoidsHazards, band.oneWayTop + baseRow,
            band.oneWayBottom + baseRow};
    advance({step, step, shifted(phase.rows, baseRow), &band});
  }
}

void Sweep::advance(const Leg& leg) {
  next_.clear();
  for (const Strand& strand : strands_) {
    split(strand, leg);
  }
  handOvers_.clear();
  strands_.swap(next_);
  if (strands_.size() > 1) {
    dropCoveredStrands();
  }
}

std::uint64_t Sweep::wholeObstacles(int col, const Leg& leg) const {
  if (clearance_ == nullptr) {
    return 0;
  }
  std::uint64_t bits = clearance_->window(col, leg.rows.top, leg.rows.bottom);
  const int lastRow = std::min(leg.rows.oneWayBottom, terrain_->height());
  for (int row = std::max(leg.rows.oneWayTop, 0); row <= lastRow; ++row) {
    bits |= terrain_->platforms().window(col, row);
  }
  return bits;
}

std::uint64_t Sweep::partialObstacles(int col, const Leg& leg) const {
  if (clearance_ == nullptr) {
    return ~std::uint64_t{0};
  }
  std::uint64_t bits = 0;
  const int top = floorToInt(std::min(leg.band->top, leg.band->oneWayTop));
  for (int row = std::max(top, 0); row <= std::min(leg.rows.bottom, terrain_->height()); ++row) {
    bits |= terrain_->shaped().window(col, row);
  }
  return bits;
}

// Goes through the obstacles that the strand could touch, left to right, and passes it through each gap.
void Sweep::split(const Strand& strand, const Leg& leg) {
  const double pad = mover_->halfWidth + mover_->margin.x - kSkin;
  const Span wanted = strand.reach.grown((leg.lastStep - leg.firstStep + 1) * mover_->stride());
  visitedXs_ = visitedXs_ | wanted;
  const int lastCol = std::min(floorToInt(wanted.hi() + pad), terrain_->width());
  double freeFrom = wanted.lo();
  for (int col = std::max(floorToInt(wanted.lo() - pad), -1); col <= lastCol; col += BitGrid::kWindowCols) {
    const std::uint64_t mask = ~std::uint64_t{0} >> (63 - std::min(lastCol - col, BitGrid::kWindowCols - 1));
    const std::uint64_t whole = wholeObstacles(col, leg) & mask;
    for (std::uint64_t bits = whole | (leg.band == nullptr ? 0 : partialObstacles(col, leg) & mask); bits != 0;) {
      const int first = std::countr_zero(bits);
      const int count = std::countr_one(whole >> first);
      const Span taken =
          count > 0 ? Span(col + first, col + first + count) : obstacleInColumn(*terrain_, *leg.band, col + first);
      bits &= ~std::uint64_t{0} << (first + std::max(count, 1));
      if (!taken.isEmpty()) {
        pass(strand, leg, {freeFrom, taken.lo() - pad}, wanted);
        freeFrom = std::max(freeFrom, taken.hi() + pad);
      }
    }
  }
  pass(strand, leg, {freeFrom, wanted.hi()}, wanted);
}

void Sweep::pass(const Strand& strand, const Leg& leg, Span free, Span wanted) {
  const Span kept = strand.reach & free;
  if (kept.isEmpty()) {
    return;
  }
  const double stride = mover_->stride();
  Span::Lanes growth = strand.growth;
  const auto growthAt = [&](double edge) {
    const bool isHandedOver = std::ranges::any_of(handOvers_, [&](double x) { return std::abs(x - edge) < kSameEdge; });
    return isHandedOver ? -stride : stride;
  };
  if (free.lo() > strand.reach.lo()) {
    growth[0] = growthAt(free.lo());
  }
  if (free.hi() < strand.reach.hi()) {
    growth[1] = growthAt(free.hi());
  }
  const Span reach = kept.grown(growth * static_cast<double>(leg.lastStep - leg.firstStep + 1)) & free;
  if (!reach.isEmpty()) {
    next_.push_back({reach, growth, static_cast<std::int32_t>(gates_.size())});
    gates_.push_back({free & wanted, leg.firstStep - 1, leg.lastStep, strand.gate});
  }
}

// Strands that went round both sides of an obstacle meet again. Only those that add to the range are worth keeping.
void Sweep::dropCoveredStrands() {
  for (std::size_t i = 1; i < strands_.size(); ++i) {
    for (std::size_t j = i; j > 0 && strands_[j].reach.lo() < strands_[j - 1].reach.lo(); --j) {
      std::swap(strands_[j], strands_[j - 1]);
    }
  }
  std::size_t kept = 1;
  for (std::size_t i = 1; i < strands_.size(); ++i) {
    const Span reach = strands_[i].reach;
    if (reach.hi() <= strands_[kept - 1].reach.hi()) {
      continue;
    }
    while (kept > 0 &&
           (reach.lo() <= strands_[kept - 1].reach.lo() || (kept > 1 && reach.lo() <= strands_[kept - 2].reach.hi()))) {
      --kept;
    }
    strands_[kept++] = strands_[i];
  }
  strands_.resize(kept);
}

void Sweep::corridorTo(std::int32_t gate, std::vector<Gate>& corridor) const {
  corridor.clear();
  for (; gate >= 0; gate = corridor.back().parent) {
    corridor.push_back(gates_[static_cast<std::size_t>(gate)]);
  }
  std::ranges::reverse(corridor);
}

CellBox Sweep::takeFootprint() {
  if (visitedXs_.isEmpty()) {
    return {};
  }
  const Span xs = visitedXs_.grown(mover_->halfWidth + mover_->margin.x);
  const double above = std::max(mover_->height + mover_->margin.y, mover_->oneWaySnap) + 1;
  const CellBox box{floorToInt(xs.lo()), floorToInt(visitedYs_.lo() - above), floorToInt(xs.hi()),
                    floorToInt(visitedYs_.hi()) + 1 + rowsUnderFeet(*mover_)};
  visitedXs_ = visitedYs_ = {kInfinity, -kInfinity};
  return box;
}

std::optional<Gate> liftOff(const Terrain& terrain, const Mover& mover, Arc& arc, Vec2 feet) {
  const Span xs = Span::point(feet.x);
  if (isFree(terrain, mover.bandAt(feet.y), mover.boxAt(feet.x).grown(mover.margin.x))) {
    return Gate{xs};
  }
  const double clearY = arc.y(0) - mover.margin.y - slopeApproachOf(mover);
  if (arc.apexY() >= clearY) {
    return std::nullopt;
  }
  std::uint32_t steps = 1;
  while (arc.y(steps) > clearY) {
    ++steps;
  }
  const Band band{feet.y + arc.y(steps) - arc.y(0) - mover.height - mover.margin.y, feet.y, mover.profile.avoidHazards};
  return isFree(terrain, band, mover.boxAt(feet.x)) ? std::optional(Gate{xs, 0, steps}) : std::nullopt;
}

Span clearToLand(const Terrain& terrain, const Mover& mover, const Descent& descent, Span xs, double y) {
  const double feetY = descent.feetY();
  const Band band{feetY - mover.height, y, mover.profile.avoidHazards, feetY, y - 0.001};
  if (!isFree(terrain, band, mover.boxAt(xs.middle()))) {
    return {kInfinity, -kInfinity};
  }
  return freeSpanAround(terrain, band, mover.halfWidth + mover.margin.x, xs.middle(), xs);
}

}  // namespace ledgenav
