#include "bake/sweep.hpp"

#include <algorithm>
#include <bit>
#include <utility>

#include "bake/standing.hpp"

namespace ledgenav {
namespace {

constexpr double kSameEdge = 1e-4;

// A slope's node can lie this many rows under the feet that are about to land on it.
int rowsUnderFeet(const Mover& mover) { return ceilToInt(slopeLiftOf(mover) + slopeApproachOf(mover)); }

Phase::Rows shifted(const Phase::Rows& rows, int by) {
  return {rows.top + by, rows.bottom + by, rows.oneWayTop + by, rows.oneWayBottom + by, rows.grazesFloor};
}

Band shifted(const Band& band, int by) {
  return {band.top + by, band.bottom + by, band.avoidsHazards, band.oneWayTop + by, band.oneWayBottom + by};
}

Descent descentAfter(Descent descent, std::uint32_t step, bool isIrregular) {
  descent.step = step;
  descent.above = descent.baseRow + descent.arc->reachOfFeet(step);
  descent.below = descent.baseRow + descent.arc->reachOfFeet(step + 1);
  descent.isIrregular = isIrregular;
  return descent;
}

}  // namespace

Sweep::Sweep(const Terrain& terrain, const ClearanceMap* clearance, const Mover& mover)
    : terrain_(&terrain),
      clearance_(clearance),
      mover_(&mover),
      stride_(mover.stride()),
      pad_(mover.halfWidth + mover.margin.x - kSkin) {}

// Phases in which nothing near the strands changes are joined into one leg, which is flown when the next one begins.
void Sweep::run(Arc& arc, int baseRow, const Gate& start, double lowestY, LandingFinder& finder) {
  strands_.assign(1, Strand{start.xs, {stride_, stride_}, static_cast<std::int32_t>(gates_.size())});
  gates_.push_back(start);
  visitedXs_ = hull_ = start.xs;
  const Descent descent{&arc, baseRow};
  const int lowestRow = std::max(floorToInt(lowestY), baseRow);
  int deepestRow = baseRow;
  Leg leg;
  for (std::size_t index = 0; deepestRow <= lowestRow; ++index) {
    const Phase* phase = arc.phase(index);
    if (phase == nullptr) {
      break;
    }
    const std::uint32_t first = std::max(phase->firstStep, start.lastStep + 1);
    if (first > phase->lastStep) {
      continue;
    }
    const Phase::Rows rows = shifted(phase->rows, baseRow);
    deepestRow = std::max(deepestRow, rows.bottom);
    const bool isExact = isNearShapes(rows, leg.steps() + phase->lastStep + 1 - first);
    if (!isExact && canExtend(leg, *phase, rows)) {
      leg.lastStep = phase->lastStep;
      continue;
    }
    advance(leg);
    if (phase->needsCeiling) {
      keepUnderCeiling(arc, baseRow, first - 1);
    }
    if (strands_.empty()) {
      leg = {};
      break;
    }
    leg = legOf(first, phase->lastStep, rows);
    if (isExact) {
      flyExactly(std::exchange(leg, {}), descent, finder);
    } else if (phase->floorsReached > 0 && first == phase->firstStep) {
      finder.findLandings(descentAfter(descent, first - 1, phase->floorsReached > 1), strands_);
    }
  }
  handOvers_.clear();
  visitedXs_ = visitedXs_ | (strands_.empty() ? start.xs : hull_.grown(leg.steps() * stride_));
  visitedYs_ = Span(baseRow + arc.apexY(), deepestRow);
}

Sweep::Leg Sweep::legOf(std::uint32_t firstStep, std::uint32_t lastStep, const Phase::Rows& rows) const {
  const int col = std::max(floorToInt(hull_.middle()) - (BitGrid::kWindowCols / 2), -1);
  return {firstStep, lastStep, rows, col, wholeObstacles(col, rows)};
}

// The columns that a box of any strand can touch within that many steps, the level's sides included.
Span Sweep::touchedAfter(std::uint32_t steps) const {
  return hull_.grown((steps * stride_) + pad_) & Span(-1, terrain_->width());
}

// A floor that comes within reach shows as a new obstacle. A ladder does not.
bool Sweep::canExtend(const Leg& leg, const Phase& phase, const Phase::Rows& rows) const {
  if (leg.steps() == 0 || phase.floorsReached > 1 || phase.needsCeiling) {
    return false;
  }
  const Span touched = touchedAfter(phase.lastStep + 1 - leg.firstStep);
  const int first = floorToInt(touched.lo()) - leg.col;
  const int last = floorToInt(touched.hi()) - leg.col;
  std::uint64_t changes = wholeObstacles(leg.col, rows) ^ leg.obstacles;
  if (phase.floorsReached > 0) {
    changes |= terrain_->ladders().window(leg.col, std::clamp(rows.bottom - 1, -1, terrain_->height()));
  }
  return first >= 0 && last < BitGrid::kWindowCols && ((changes >> first) << (63 - (last - first))) == 0;
}

bool Sweep::isNearShapes(const Phase::Rows& rows, std::uint32_t steps) const {
  if (clearance_ == nullptr || !terrain_->mayHaveShapes() || strands_.empty()) {
    return clearance_ == nullptr;
  }
  const Span xs = touchedAfter(steps);
  return terrain_->shaped().any(
      {floorToInt(xs.lo()), rows.top, floorToInt(xs.hi()), floorToInt(rows.bottom + 1 + slopeApproachOf(*mover_))});
}

void Sweep::flyExactly(const Leg& whole, Descent descent, LandingFinder& finder) {
  Leg leg = whole;
  for (std::uint32_t step = whole.firstStep; step <= whole.lastStep && !strands_.empty(); ++step) {
    descent = descentAfter(descent, step - 1, true);
    if (descent.below > descent.above) {
      finder.findLandings(descent, strands_);
    }
    const Band band = shifted(descent.arc->bandOf(step), descent.baseRow);
    leg.firstStep = leg.lastStep = step;
    leg.band = &band;
    advance(leg);
  }
}

void Sweep::advance(const Leg& leg) {
  if (leg.steps() == 0) {
    return;
  }
  visitedXs_ = visitedXs_ | hull_.grown(leg.steps() * stride_);
  next_.clear();
  for (const Strand& strand : strands_) {
    split(strand, leg);
  }
  handOvers_.clear();
  strands_.swap(next_);
  if (strands_.size() > 1) {
    dropCoveredStrands();
  }
  if (!strands_.empty()) {
    hull_ = strands_.front().reach | strands_.back().reach;
  }
}

// Keeps the parts of the strands whose head would meet a ceiling just above where the arc ends its rise.
void Sweep::keepUnderCeiling(Arc& arc, int baseRow, std::uint32_t step) {
  const double headY = baseRow + arc.y(step) - mover_->height - mover_->margin.y;
  const int row = floorToInt(headY - 0.5);
  const double overlap = mover_->halfWidth - gripOf(*mover_);
  next_.clear();
  for (const Strand& strand : strands_) {
    const Span cols = strand.reach.grown(overlap);
    for (int col = floorToInt(cols.lo()); col < cols.hi(); ++col) {
      const int first = col;
      while (terrain_->at(col, row).fill == kSolid && col < cols.hi()) {
        ++col;
      }
      if (const Span under = strand.reach & Span(first, col).grown(overlap); col > first && !under.isEmpty()) {
        next_.push_back({under, strand.growth, static_cast<std::int32_t>(gates_.size())});
        gates_.push_back({under, step, step, strand.gate});
      }
    }
  }
  strands_.swap(next_);
}

std::uint64_t Sweep::wholeObstacles(int col, const Phase::Rows& rows) const {
  if (clearance_ == nullptr) {
    return 0;
  }
  std::uint64_t bits = clearance_->window(col, rows.top, rows.bottom);
  const int lastRow = std::min(rows.oneWayBottom, terrain_->height());
  for (int row = std::max(rows.oneWayTop, 0); row <= lastRow; ++row) {
    bits |= terrain_->platforms().window(col, row);
  }
  if (const int row = rows.bottom + 1; rows.grazesFloor && row >= 0 && row < terrain_->height()) {
    bits |= terrain_->hazards().window(col, row) &
            (terrain_->solids().window(col, row) | terrain_->platforms().window(col, row) |
             terrain_->shaped().window(col, row));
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
  const Span wanted = strand.reach.grown(leg.steps() * stride_);
  const int lastCol = std::min(floorToInt(wanted.hi() + pad_), terrain_->width());
  double freeFrom = wanted.lo();
  for (int col = std::max(floorToInt(wanted.lo() - pad_), -1); col <= lastCol; col += BitGrid::kWindowCols) {
    const std::uint64_t mask = ~std::uint64_t{0} >> (63 - std::min(lastCol - col, BitGrid::kWindowCols - 1));
    const bool isKnown = col >= leg.col && lastCol < leg.col + BitGrid::kWindowCols;
    const std::uint64_t whole = (isKnown ? leg.obstacles >> (col - leg.col) : wholeObstacles(col, leg.rows)) & mask;
    for (std::uint64_t bits = whole | (leg.band == nullptr ? 0 : partialObstacles(col, leg) & mask); bits != 0;) {
      const int first = std::countr_zero(bits);
      const int count = std::countr_one(whole >> first);
      const Span taken =
          count > 0 ? Span(col + first, col + first + count) : obstacleInColumn(*terrain_, *leg.band, col + first);
      bits &= ~std::uint64_t{0} << (first + std::max(count, 1));
      if (!taken.isEmpty()) {
        pass(strand, leg, {freeFrom, taken.lo() - pad_});
        freeFrom = std::max(freeFrom, taken.hi() + pad_);
      }
    }
  }
  pass(strand, leg, {freeFrom, wanted.hi()});
}

[[gnu::always_inline]] inline void Sweep::pass(const Strand& strand, const Leg& leg, Span free) {
  const Span kept = strand.reach & free;
  if (kept.isEmpty()) {
    return;
  }
  // An end that an obstacle has cut grows again, unless it has been handed over.
  Span::Lanes growth = free.fallsShortOf(strand.reach) ? Span::Lanes{stride_, stride_} : strand.growth;
  for (const double x : handOvers_) {
    growth = free.fallsShortOf(strand.reach) & free.endsNear(x, kSameEdge) ? Span::Lanes{-stride_, -stride_} : growth;
  }
  const Span reach = kept.grown(growth * static_cast<double>(leg.steps())) & free;
  if (!reach.isEmpty()) {
    next_.push_back({reach, growth, static_cast<std::int32_t>(gates_.size())});
    gates_.push_back({free, leg.firstStep - 1, leg.lastStep, strand.gate});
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

CellBox Sweep::footprint() const {
  const Span xs = visitedXs_.grown(pad_ + kSkin) & Span(-1, terrain_->width());
  const double above = std::max(mover_->height + mover_->margin.y, mover_->oneWaySnap) + 1;
  return {floorToInt(xs.lo()), floorToInt(visitedYs_.lo() - above), floorToInt(xs.hi()),
          floorToInt(visitedYs_.hi()) + 1 + rowsUnderFeet(*mover_)};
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
