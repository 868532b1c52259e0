#include "bake/arc.hpp"

#include <algorithm>

namespace ledgenav {
namespace {

constexpr std::size_t kMostCachedArcs = 8192;
// A dash is level but for rounding.
constexpr double kLevel = 1e-7;
constexpr double kJustBelow = 1e-4;

std::vector<Arc> flown(const Mover& mover, double startY, std::vector<Manoeuvre>& manoeuvres) {
  std::vector<Arc> arcs;
  arcs.reserve(manoeuvres.size());
  for (Manoeuvre& manoeuvre : manoeuvres) {
    arcs.emplace_back(mover, startY, std::move(manoeuvre));
  }
  return arcs;
}

}  // namespace

Arc::Arc(const Mover& mover, double startY, Manoeuvre manoeuvre)
    : mover_(&mover),
      manoeuvre_(std::move(manoeuvre)),
      margin_(mover.margin.y * manoeuvre_.marginShare),
      apexY_(startY),
      last_{startY, 0} {
  constexpr std::size_t kUsualSteps = 96;
  samples_.reserve(kUsualSteps);
  samples_.push_back({startY});
  lastRise_ = manoeuvre_.kicks.empty() ? 0 : manoeuvre_.kicks.back().step;
  while (lastRise_ < kMaxAirSteps && y(lastRise_ + 1) < y(lastRise_)) {
    ++lastRise_;
  }
  apexY_ = std::ranges::min(samples_, {}, &Sample::y).y;
}

void Arc::extendTo(std::uint32_t step) {
  for (auto next = static_cast<std::uint32_t>(samples_.size() - 1); next < step; ++next) {
    if (nextKick_ < manoeuvre_.kicks.size() && manoeuvre_.kicks[nextKick_].step == next) {
      last_.vy = -manoeuvre_.kicks[nextKick_++].lift * mover_->liftSpeed;
    }
    last_ = mover_->gravity.step(last_);
    const Sample before = samples_.back();
    const float run = manoeuvre_.runAt(next);
    samples_.push_back(std::isnan(run) ? Sample{last_.y, before.drift, before.clock + 1}
                                       : Sample{last_.y, before.drift + (run * mover_->stride()), before.clock});
  }
}

std::uint32_t Arc::stepDownTo(double floorY, std::uint32_t step) {
  while (step <= kMaxAirSteps && y(step) < floorY) {
    ++step;
  }
  return step;
}

Band Arc::bandOf(std::uint32_t step) {
  const double start = y(0);
  const double after = y(step);
  const double before = y(step - (mayLag() && step > 1 ? 2 : 1));
  Band band{std::min(before, after) - mover_->height - margin_, std::max(before, after) + margin_,
            mover_->profile.avoidHazards};
  if (after < before - kLevel) {
    // The floor that the body leaves is no corner to keep a margin from.
    band.bottom = manoeuvre_.runsOff == 0 && before <= start ? std::min(band.bottom, start) : band.bottom;
    return band;
  }
  band.oneWayTop = before - std::max(margin_, mover_->oneWaySnap);
  band.oneWayBottom = reachOfFeet(step);
  if (apexY_ >= start - kLevel && before >= start - kLevel) {
    band.top = std::max(band.top, start - mover_->height);
  }
  if (type() == LinkType::DropThrough) {
    band.oneWayTop = std::max(band.oneWayTop, start + kJustBelow);
  }
  return band;
}

Phase::Rows Arc::rowsOf(std::uint32_t step) {
  const Band band = bandOf(step);
  Phase::Rows rows{floorToInt(band.top + kSkin), floorToInt(band.bottom - kSkin)};
  if (band.oneWayTop <= band.oneWayBottom && ceilToInt(band.oneWayTop) <= floorToInt(band.oneWayBottom)) {
    rows.oneWayTop = ceilToInt(band.oneWayTop);
    rows.oneWayBottom = floorToInt(band.oneWayBottom);
  }
  rows.grazesFloor = band.avoidsHazards && band.bottom == rows.bottom + 1 && y(step - 1) > band.bottom - kHazardLip;
  return rows;
}

bool Arc::bumpsBefore(std::uint32_t step) const {
  return step <= lastRise_ + 1 &&
         std::ranges::find(manoeuvre_.kicks, Kick{step - 1, 0, true}) != manoeuvre_.kicks.end();
}

// A wall jump is best made at the apex, so a body that has one gets a phase boundary there.
bool Arc::breaksBefore(std::uint32_t step) {
  const bool switchesControl =
      step > 1 && std::isnan(manoeuvre_.runAt(step - 1)) != std::isnan(manoeuvre_.runAt(step - 2));
  return switchesControl || bumpsBefore(step) || (mover_->canWallJump() && step == lastRise_ + 1);
}

Phase Arc::partOf(Phase phase, std::uint32_t firstStep, std::uint32_t lastStep) {
  Span drifts = Span::point(drift(lastStep));
  for (std::uint32_t step = firstStep; step <= lastStep && !manoeuvre_.isFree(); ++step) {
    drifts = drifts | Span::point(drift(step - 1));
  }
  phase.descent = {kInfinity, -kInfinity};
  for (std::uint32_t step = firstStep; step <= lastStep; ++step) {
    phase.descent =
        y(step) > y(step - 1) ? phase.descent | Span(reachOfFeet(step - 1), reachOfFeet(step)) : phase.descent;
  }
  phase.box = drifts.grown(mover_->halfWidth + mover_->margin.x - kSkin);
  phase.floorsReached = firstStep == phase.firstStep ? phase.floorsReached : 0;
  phase.firstStep = firstStep;
  phase.lastStep = lastStep;
  phase.firstClock = clock(firstStep - 1);
  phase.lastClock = clock(lastStep);
  phase.spread = phase.lastClock * mover_->stride();
  return phase;
}

const Phase* Arc::addPhase() {
  const std::uint32_t first = phases_.empty() ? 1 : phases_.back().lastStep + 1;
  if (first >= kMaxAirSteps || (first > lastRise_ && y(first - 1) - apexY_ > mover_->maxFallDistance)) {
    return nullptr;
  }
  Phase phase;
  phase.firstStep = first;
  phase.rows = rowsOf(first);
  phase.floorsReached = std::max(floorToInt(reachOfFeet(first)) - floorToInt(reachOfFeet(first - 1)), 0);
  phase.headRow = phase.rows.top + bodyRowsOf(*mover_) - 1;
  phase.waistRow = std::max(phase.rows.bottom - bodyRowsOf(*mover_), phase.headRow);
  phase.floorRow = phase.rows.oneWayTop == phase.rows.oneWayBottom ? phase.rows.oneWayTop : phase.rows.bottom;
  phase.needsCeiling = bumpsBefore(first);
  phase.canJoin = !breaksBefore(first) && phase.floorsReached <= 1 && !mover_->canWallJump() &&
                  !phase.rows.grazesFloor && phase.rows.oneWayBottom <= phase.rows.oneWayTop &&
                  phase.rows.bottom - phase.rows.top < 3 * bodyRowsOf(*mover_);
  std::uint32_t last = first;
  while (last + 1 < kMaxAirSteps && rowsOf(last + 1) == phase.rows && !breaksBefore(last + 1)) {
    ++last;
  }
  return &phases_.emplace_back(partOf(phase, first, last));
}

std::size_t Arc::countJoinable(std::size_t index) {
  constexpr std::size_t kMostJoined = 12;
  std::size_t count = 0;
  while (count < kMostJoined && phase(index + count + 1) != nullptr && phases_[index + count + 1].canJoin) {
    ++count;
  }
  phases_[index].joinable = static_cast<std::int8_t>(count);
  return count;
}

ArcSet::ArcSet(const Mover& mover, double startY, Launcher launcher) : stride_(mover.stride()) {
  Repertoire repertoire(mover, startY, launcher);
  jumps = flown(mover, startY, repertoire.jumps);
  leaps = flown(mover, startY, repertoire.leaps);
  runOffs = flown(mover, startY, repertoire.runOffs);
  drops = flown(mover, startY, repertoire.drops);
  releases = flown(mover, startY, repertoire.releases);
  firstSpreadY_ = jumps.empty() ? 0 : floorToInt(jumps.back().apexY()) + 1;
}

double ArcSet::addSpreads(std::size_t lastIndex) {
  Arc& arc = jumps.back();
  for (std::uint32_t step = arc.apexStep(); spreads_.size() <= lastIndex;) {
    step = arc.stepDownTo(firstSpreadY_ + static_cast<double>(spreads_.size()), step);
    spreads_.push_back((step + 1) * stride_);
  }
  return spreads_.back();
}

ArcSet& ArcCache::from(double y, double springHeight) {
  const double startY = y - std::floor(y);
  // Springs come in half cells, so the key is unique.
  const double key = startY + (2 * springHeight);
  auto found = sets_.find(key);
  if (found == sets_.end()) {
    const Launcher launcher = springHeight > 0 ? Launcher{mover_->gravity.launchSpeedForApex(springHeight), false, true}
                                               : Launcher{mover_->jumpSpeed, mover_->profile.variableJump};
    found = sets_.try_emplace(key, *mover_, startY, launcher).first;
    arcCount_ += found->second.jumps.size() + found->second.leaps.size() + found->second.runOffs.size();
  }
  return found->second;
}

void ArcCache::trim() {
  if (arcCount_ > kMostCachedArcs && sets_.size() > 4) {
    sets_.clear();
    arcCount_ = 0;
  }
}

}  // namespace ledgenav
