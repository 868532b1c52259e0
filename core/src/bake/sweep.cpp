#include "bake/sweep.hpp"

#include <algorithm>
#include <bit>

#include "bake/standing.hpp"

namespace ledgenav {
namespace {

constexpr double kSameEdge = 1e-4;

// A slope's node can lie this many rows under the feet that are about to land on it.
int rowsUnderFeet(const Mover& mover) { return ceilToInt(slopeLiftOf(mover) + slopeApproachOf(mover)); }

bool anyBetween(std::uint64_t bits, int first, int last) { return ((bits >> first) << (63 - (last - first))) != 0; }

Phase::Rows shifted(const Phase::Rows& rows, int by) {
  return {rows.top + by, rows.bottom + by, rows.oneWayTop + by, rows.oneWayBottom + by, rows.grazesFloor};
}

Band shifted(const Band& band, int by) {
  return {band.top + by, band.bottom + by, band.avoidsHazards, band.oneWayTop + by, band.oneWayBottom + by};
}

// The whole obstacles of a phase that can be joined, and that lies inside the level.
[[gnu::always_inline]] inline std::uint64_t obstaclesOf(const Phase& phase, int baseRow, BitGrid::Strip blocked,
                                                        BitGrid::Strip platforms) {
  const Phase::Rows& rows = phase.rows;
  const std::uint64_t hasFloor = rows.oneWayTop == rows.oneWayBottom ? ~std::uint64_t{0} : 0;
  return blocked[baseRow + phase.headRow] | blocked[baseRow + phase.waistRow] | blocked[baseRow + rows.bottom] |
         (platforms[baseRow + phase.floorRow] & hasFloor);
}

Descent descentAfter(Descent descent, std::uint32_t step, bool isIrregular) {
  descent.step = step;
  descent.drift = descent.arc->drift(step);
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
      shapeLookahead_(1 + floorToInt(slopeApproachOf(mover))) {}

// Phases in which nothing near the strands changes are joined into one leg.
void Sweep::run(const Start& start, double lowestY, LandingFinder& finder) {
  Arc& arc = *start.arc;
  strands_.clear();
  strands_.push_back(Strand{start.gate.xs, {stride_, stride_}, addGate(start.gate)});
  hull_ = start.gate.xs;
  visitedXs_ = hull_.moved(arc.drift(start.step));
  const Descent descent{&arc, start.baseRow};
  const int lowestRow = std::max(floorToInt(lowestY), start.baseRow);
  const bool seeksWalls = mover_->canWallJump();
  int deepestRow = start.baseRow;
  Phase rest;
  for (std::size_t index = 0; deepestRow <= lowestRow && !strands_.empty(); ++index) {
    const Phase* phase = arc.phase(index);
    if (phase == nullptr) {
      break;
    }
    if (phase->firstStep <= start.step) {
      if (phase->lastStep <= start.step) {
        continue;
      }
      phase = &(rest = arc.partOf(*phase, start.step + 1, phase->lastStep));
    }
    if (phase->needsCeiling) {
      keepUnderCeiling(arc, start.baseRow, phase->firstStep - 1);
    }
    if (seeksWalls) {
      finder.findWalls(descentAfter(descent, phase->firstStep - 1, false), strands_);
    }
    Leg leg = legOf(*phase, start.baseRow);
    deepestRow = std::max(deepestRow, leg.rows.bottom);
    if (clearance_ == nullptr || (terrain_->mayHaveShapes() &&
                                  hasShapes(leg, touchedBy(leg), leg.rows.top, leg.rows.bottom + shapeLookahead_))) {
      flyExactly(leg, *phase, descent, finder);
      continue;
    }
    if (phase->floorsReached > 1 || (phase->floorsReached == 1 && mayLand(leg))) {
      const Descent now = descentAfter(descent, phase->firstStep - 1, phase->floorsReached > 1);
      if (!now.isIrregular || !finder.expectLandings(touchedBy(leg), {now.above, now.below}).isEmpty()) {
        finder.findLandings(now, strands_);
      }
    }
    const std::span<const Phase> following = arc.joinableAfter(index);
    const std::size_t joined = join(leg, following, start.baseRow);
    index += joined;
    deepestRow = joined == 0 ? deepestRow : std::max(deepestRow, start.baseRow + following[joined - 1].rows.bottom);
    advance(leg);
  }
  handOvers_.clear();
  // A leg may have ended for what the next phase holds, a row further down.
  visitedYs_ = Span(start.baseRow + arc.apexY(), deepestRow + 1);
}

[[gnu::always_inline]] inline Sweep::Leg Sweep::legOf(const Phase& phase, int baseRow) const {
  const int middle = floorToInt(Span(0, terrain_->width()).clamp(hull_.middle() + phase.box.middle()));
  Leg leg{phase.box, phase.firstClock, phase.lastClock, shifted(phase.rows, baseRow),
          (middle - (BitGrid::kWindowCols / 2) + 4) & ~7};
  const bool isPlain =
      phase.canJoin && clearance_ != nullptr && leg.rows.top >= 0 && leg.rows.bottom < terrain_->height();
  leg.obstacles = isPlain ? obstaclesOf(phase, baseRow, {clearance_->bits(), leg.col}, {terrain_->platforms(), leg.col})
                          : wholeObstacles(leg.col, leg.rows);
  return leg;
}

// The range that a box of any strand can touch, as far as the level's sides.
inline Span Sweep::touchedBy(const Leg& leg) const {
  return hull_.grown(leg.steeredSteps() * stride_).widenedBy(leg.box) & Span(-1, terrain_->width());
}

// A floor that comes within reach shows as an obstacle. A ladder does not.
inline bool Sweep::mayLand(const Leg& leg) const {
  const Span cols = hull_.widenedBy(leg.box).moved(-leg.col);
  if (!Span(0, BitGrid::kWindowCols).contains(cols) || leg.rows.bottom < 0 || leg.rows.bottom > terrain_->height()) {
    return true;
  }
  const std::uint64_t bits = leg.obstacles | BitGrid::Strip(terrain_->ladders(), leg.col)[leg.rows.bottom - 1];
  return anyBetween(bits, static_cast<int>(cols.lo()), static_cast<int>(cols.hi()));
}

// Adds to the leg the phases that follow it for as long as no cell that a box could touch differs, and returns how
// many. This is the baker's innermost loop, and tests a whole row of cells at a time.
[[gnu::always_inline]] inline std::size_t Sweep::join(Leg& leg, std::span<const Phase> phases, int baseRow) const {
  const BitGrid::Strip blocked(clearance_->bits(), leg.col);
  const BitGrid::Strip platforms(terrain_->platforms(), leg.col);
  const BitGrid::Strip ladders(terrain_->ladders(), leg.col);
  const BitGrid::Strip shaped(terrain_->shaped(), leg.col);
  const int lastRow = terrain_->height() - 1;
  const bool mayHaveShapes = terrain_->mayHaveShapes();
  const Span start = hull_.grown(-stride_ * static_cast<std::int32_t>(leg.firstClock)).moved(-leg.col);
  std::size_t count = 0;
  for (const Phase& phase : phases) {
    const int top = baseRow + phase.rows.top;
    const int bottom = baseRow + phase.rows.bottom;
    const Span cols = start.widenedBy(leg.box | phase.box).grown(phase.spread);
    if (top < 0 || bottom > lastRow || !Span(0, BitGrid::kWindowCols - 1).contains(cols)) {
      break;
    }
    std::uint64_t changes = (obstaclesOf(phase, baseRow, blocked, platforms) ^ leg.obstacles) |
                            (ladders[bottom - 1] & (0 - static_cast<std::uint64_t>(phase.floorsReached)));
    for (int row = top; mayHaveShapes && row <= std::min(bottom + shapeLookahead_, lastRow); ++row) {
      changes |= shaped[row];
    }
    if (anyBetween(changes, static_cast<int>(cols.lo()), static_cast<int>(cols.hi()))) {
      break;
    }
    leg.box = leg.box | phase.box;
    leg.lastClock = phase.lastClock;
    ++count;
  }
  return count;
}

inline bool Sweep::hasShapes(const Leg& leg, Span xs, int top, int bottom) const {
  const Span cols = xs.moved(-leg.col);
  if (!Span(0, BitGrid::kWindowCols - 1).contains(cols)) {
    return terrain_->shaped().any({floorToInt(xs.lo()), top, floorToInt(xs.hi()), bottom});
  }
  const BitGrid::Strip shaped(terrain_->shaped(), leg.col);
  std::uint64_t bits = 0;
  for (int row = std::max(top, 0); row <= std::min(bottom, terrain_->height()); ++row) {
    bits |= shaped[row];
  }
  return anyBetween(bits, static_cast<int>(cols.lo()), static_cast<int>(cols.hi()));
}

// A one-way shape can catch the feet from as far above them as they snap.
bool Sweep::findShapeRows(Leg& leg) const {
  if (clearance_ == nullptr) {
    return true;
  }
  const Span xs = touchedBy(leg);
  const int top = leg.rows.top - ceilToInt(std::max(mover_->oneWaySnap - mover_->height, 0.0));
  leg.shapeTop = terrain_->height();
  for (int row = std::max(top, 0); row <= std::min(leg.rows.bottom, terrain_->height() - 1); ++row) {
    if (hasShapes(leg, xs, row, row)) {
      leg.shapeTop = std::min(leg.shapeTop, row);
      leg.shapeBottom = row;
    }
  }
  return leg.shapeBottom >= 0;
}

// Shapes in the way call for single steps, and so does a node to land on among those below.
void Sweep::flyExactly(Leg leg, const Phase& phase, Descent descent, LandingFinder& finder) {
  Arc& arc = *descent.arc;
  const Span landingYs = phase.descent.isEmpty()
                             ? phase.descent
                             : finder.expectLandings(touchedBy(leg), phase.descent.moved(descent.baseRow));
  const bool meetsShapes = findShapeRows(leg);
  const bool isSteered = phase.lastClock > phase.firstClock;
  const Phase whole = phase;
  std::uint32_t flown = whole.firstStep - 1;
  const auto flyUntil = [&](std::uint32_t step, const Band* band) {
    if (step > flown) {
      leg.box = isSteered ? whole.box : arc.partOf(whole, flown + 1, step).box;
      leg.firstClock = arc.clock(flown);
      leg.lastClock = arc.clock(step);
      leg.band = band;
      advance(leg);
      flown = step;
    }
  };
  for (std::uint32_t step = whole.firstStep; step <= whole.lastStep && !strands_.empty(); ++step) {
    const Span ys = Span(arc.reachOfFeet(step - 1), arc.reachOfFeet(step)).moved(descent.baseRow);
    if (ys.length() > 0 && !(ys & landingYs).isEmpty()) {
      flyUntil(step - 1, nullptr);
      finder.findLandings(descentAfter(descent, step - 1, true), strands_);
    }
    if (meetsShapes) {
      const Band band = shifted(arc.bandOf(step), descent.baseRow);
      flyUntil(step, &band);
    }
  }
  flyUntil(strands_.empty() ? 0 : whole.lastStep, nullptr);
}

[[gnu::always_inline]] inline void Sweep::advance(const Leg& leg) {
  visitedXs_ = visitedXs_ | touchedBy(leg);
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
    const Span cols = strand.reach.moved(arc.drift(step)).grown(overlap);
    for (int col = floorToInt(cols.lo()); col < cols.hi(); ++col) {
      const int first = col;
      while (terrain_->at(col, row).fill == kSolid && col < cols.hi()) {
        ++col;
      }
      if (const Span under = strand.reach & Span(first, col).grown(overlap).moved(-arc.drift(step));
          col > first && !under.isEmpty()) {
        next_.push_back({under, strand.growth, static_cast<std::int32_t>(gates_.size())});
        gates_.push_back({under, arc.clock(step), arc.clock(step), strand.gate});
      }
    }
  }
  strands_.swap(next_);
}

[[gnu::always_inline]] inline std::uint64_t Sweep::wholeObstacles(int col, const Phase::Rows& rows) const {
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
  for (int row = leg.shapeTop; row <= leg.shapeBottom; ++row) {
    bits |= terrain_->shaped().window(col, row);
  }
  return bits;
}

// With a clearance map, all but the shapes of the column are already known.
inline Span Sweep::partialObstacle(const Leg& leg, int col) const {
  if (clearance_ == nullptr) {
    return obstacleInColumn(*terrain_, *leg.band, col);
  }
  Span taken(kInfinity, -kInfinity);
  for (int row = leg.shapeTop; row <= leg.shapeBottom; ++row) {
    if (const Fill fill = terrain_->at(col, row).fill; fill >= kFirstShape) {
      taken = taken | obstacleOf(terrain_->shapeOf(fill), {col, row}, *leg.band);
    }
  }
  return taken;
}

// Goes through the obstacles that the strand could touch, left to right, and passes it through each gap.
[[gnu::always_inline]] inline void Sweep::split(const Strand& strand, const Leg& leg) {
  const Span wanted = strand.reach.grown(leg.steeredSteps() * stride_);
  const Span cols = wanted.widenedBy(leg.box).moved(-leg.col);
  if (leg.band != nullptr || !Span(0, BitGrid::kWindowCols - 1).contains(cols)) {
    splitAnywhere(strand, leg, wanted);
    return;
  }
  const std::uint64_t inReach =
      (std::uint64_t{2} << static_cast<int>(cols.hi())) - (std::uint64_t{1} << static_cast<int>(cols.lo()));
  double freeFrom = wanted.lo();
  for (std::uint64_t bits = leg.obstacles & inReach; bits != 0;) {
    // Adding the lowest bit carries to the end of its stretch.
    const std::uint64_t carried = bits + (bits & (0 - bits));
    pass(strand, leg, {freeFrom, leg.col + std::countr_zero(bits) - leg.box.hi()});
    freeFrom = std::max(freeFrom, leg.col + std::countr_zero(carried) - leg.box.lo());
    bits &= carried;
  }
  pass(strand, leg, {freeFrom, wanted.hi()});
}

// The same among shapes, or beyond the leg's window.
void Sweep::splitAnywhere(const Strand& strand, const Leg& leg, Span wanted) {
  const Span touched = wanted.widenedBy(leg.box);
  const int lastCol = std::min(floorToInt(touched.hi()), terrain_->width());
  double freeFrom = wanted.lo();
  if (touched.hi() < 0 || touched.lo() > terrain_->width()) {
    return;
  }
  for (int col = std::max(floorToInt(touched.lo()), -1); col <= lastCol; col += BitGrid::kWindowCols) {
    const std::uint64_t mask = ~std::uint64_t{0} >> (63 - std::min(lastCol - col, BitGrid::kWindowCols - 1));
    const bool isKnown = col >= leg.col && lastCol < leg.col + BitGrid::kWindowCols;
    const std::uint64_t whole = (isKnown ? leg.obstacles >> (col - leg.col) : wholeObstacles(col, leg.rows)) & mask;
    for (std::uint64_t bits = whole | (leg.band == nullptr ? 0 : partialObstacles(col, leg) & mask); bits != 0;) {
      const int first = std::countr_zero(bits);
      const int count = std::countr_one(whole >> first);
      const Span taken = count > 0 ? Span(col + first, col + first + count) : partialObstacle(leg, col + first);
      bits &= ~std::uint64_t{0} << (first + std::max(count, 1));
      if (!taken.isEmpty()) {
        pass(strand, leg, {freeFrom, taken.lo() - leg.box.hi()});
        freeFrom = std::max(freeFrom, taken.hi() - leg.box.lo());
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
  const Span reach = kept.grown(growth * leg.steeredSteps()) & free;
  if (!reach.isEmpty()) {
    next_.push_back({reach, growth, static_cast<std::int32_t>(gates_.size())});
    gates_.push_back({free, leg.firstClock, leg.lastClock, strand.gate});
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
  const Span xs = visitedXs_.grown(mover_->halfWidth + kSkin);
  const double above = std::max(mover_->height + mover_->margin.y, mover_->oneWaySnap) + 1;
  return {floorToInt(xs.lo()), floorToInt(visitedYs_.lo() - above), floorToInt(xs.hi()),
          floorToInt(visitedYs_.hi()) + 1 + rowsUnderFeet(*mover_)};
}

CellBox Sweep::overhead() const {
  CellBox cells = footprint();
  cells.bottom = floorToInt(visitedYs_.hi()) - bodyRowsOf(*mover_);
  return cells;
}

std::optional<Sweep::Start> liftOff(const Terrain& terrain, const Mover& mover, Arc& arc, Vec2 feet) {
  const auto after = [&](std::uint32_t steps) {
    return std::optional(Sweep::Start{&arc, floorToInt(feet.y), {Span::point(feet.x), 0, arc.clock(steps)}, steps});
  };
  if (isFree(terrain, mover.bandAt(feet.y), mover.boxAt(feet.x).grown(mover.margin.x))) {
    return after(0);
  }
  const double clearY = arc.y(0) - mover.margin.y - slopeApproachOf(mover);
  std::uint32_t steps = 1;
  while (arc.y(steps) > clearY && arc.y(steps + 1) < arc.y(steps)) {
    ++steps;
  }
  if (arc.y(steps) > clearY || arc.drift(steps) != 0) {
    return std::nullopt;
  }
  const Band band{feet.y + arc.y(steps) - arc.y(0) - mover.height - mover.margin.y, feet.y, mover.profile.avoidHazards};
  return isFree(terrain, band, mover.boxAt(feet.x)) ? after(steps) : std::nullopt;
}

Span clearToLand(const Terrain& terrain, const Mover& mover, const Descent& descent, Span xs, Vec2 spot) {
  const double feetY = descent.feetY();
  const Band band{feetY - mover.height, spot.y, mover.profile.avoidHazards, feetY, spot.y - 0.001};
  if (!isFree(terrain, band, mover.boxAt(spot.x))) {
    return {kInfinity, -kInfinity};
  }
  return freeSpanAround(terrain, band, mover.halfWidth + mover.margin.x, spot.x, xs);
}

}  // namespace ledgenav
