#include "bake/arc.hpp"

#include <algorithm>

namespace ledgenav {
namespace {

// An apex stays this far short of the height that it must not reach, which is more than launch speeds are rounded by.
constexpr double kApexSlack = 1e-4;
constexpr double kLowestHop = 0.03;
// A jump onto a ledge looks right, and leaves time to steer, when it peaks about this far above it.
constexpr double kEasyClearance = 0.3;
constexpr int kEasyLedges = 2;
constexpr std::size_t kMostCachedSets = 256;

// A higher jump is slower at every height that both reach, so it can steer wherever a lower one can, until something
// new is in its way. The jumps that matter thus peak just short of each such limit: a ceiling, a one-way floor that the
// body could not leave again, a fall that is too long.
std::vector<double> apexHeights(const Mover& mover, double startY) {
  std::vector<double> heights;
  const auto addEachRow = [&](double limit) {
    const double first = limit - kApexSlack - std::floor(limit - kApexSlack);
    for (int row = 0; first + row < mover.jumpHeight - kLowestHop; ++row) {
      if (first + row > mover.margin.y + kLowestHop) {
        heights.insert(std::ranges::upper_bound(heights, first + row), first + row);
      }
    }
  };
  addEachRow(startY - mover.height - mover.margin.y);
  if (!mover.profile.variableJump) {
    return heights;
  }
  if (!mover.profile.canDropThrough) {
    addEachRow(startY - std::max(mover.margin.y, mover.oneWaySnap));
  }
  if (mover.maxFallDistance != kInfinity) {
    addEachRow(startY + mover.maxFallDistance);
  }
  for (int ledge = 1; ledge <= kEasyLedges; ++ledge) {
    const double easy = startY + ledge + kEasyClearance;
    const auto next = std::ranges::upper_bound(heights, easy - (kEasyClearance / 2));
    if ((next == heights.end() ? mover.jumpHeight : *next) > easy + kEasyClearance) {
      heights.insert(next, easy);
    }
  }
  return heights;
}

// A full jump that a ceiling stops at `height`. The moves stop it a margin short, so that the flight touches nothing
// and does not depend on how the game resolves the hit. Empty if the ceiling is met in the very first step.
std::vector<Kick> bumpAt(const Mover& mover, double height) {
  Gravity::State state{0, -mover.jumpSpeed};
  std::uint32_t step = 0;
  for (; -mover.gravity.step(state).y < height; ++step) {
    state = mover.gravity.step(state);
  }
  const double atRest = mover.gravity.step({state.y, 0}).y;
  const double atFull = mover.gravity.step({state.y, -mover.jumpSpeed}).y;
  const auto lift = static_cast<float>((atRest + height) / (atRest - atFull));
  return step == 0 ? std::vector<Kick>{} : std::vector<Kick>{{0, 1}, {step, lift}, {step + 1, 0, true}};
}

}  // namespace

Arc::Arc(const Mover& mover, LinkType type, double startY, std::vector<Kick> kicks)
    : mover_(&mover), type_(type), kicks_(std::move(kicks)), apexY_(startY), last_{startY, 0}, ys_{startY} {
  lastRise_ = kicks_.empty() ? 0 : kicks_.back().step;
  while (lastRise_ < kMaxAirSteps && y(lastRise_ + 1) < y(lastRise_)) {
    ++lastRise_;
  }
  apexY_ = std::ranges::min(ys_);
}

void Arc::extendTo(std::uint32_t step) {
  while (ys_.size() <= step) {
    for (const Kick& kick : kicks_) {
      last_.vy = kick.step + 1 == ys_.size() ? -kick.lift * mover_->jumpSpeed : last_.vy;
    }
    last_ = mover_->gravity.step(last_);
    ys_.push_back(last_.y);
  }
}

Band Arc::bandOf(std::uint32_t step) {
  const double margin = mover_->margin.y;
  const double start = y(0);
  const double after = y(step);
  // Physics that resolves y before x leaves an edge a step later, so a fall keeps clear in both cases.
  const double before = y(step - (type_ == LinkType::Fall && step > 1 ? 2 : 1));
  Band band{std::min(before, after) - mover_->height - margin, std::max(before, after) + margin,
            mover_->profile.avoidHazards};
  if (after < before) {
    band.bottom = std::min(band.bottom, start);
    return band;
  }
  band.oneWayTop = before - std::max(margin, mover_->oneWaySnap);
  band.oneWayBottom = reachOfFeet(step);
  if (type_ != LinkType::Jump) {
    band.top = std::max(band.top, start - mover_->height);
  }
  if (type_ == LinkType::DropThrough) {
    band.oneWayTop = std::max(band.oneWayTop, start + kApexSlack);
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

const Phase* Arc::addPhase() {
  const std::uint32_t first = phases_.empty() ? 1 : phases_.back().lastStep + 1;
  if (first >= kMaxAirSteps || (first > lastRise_ && y(first - 1) - apexY_ > mover_->maxFallDistance)) {
    return nullptr;
  }
  const auto bumpsBefore = [&](std::uint32_t step) {
    return std::ranges::any_of(kicks_, [&](const Kick& kick) { return kick.isBump && kick.step + 1 == step; });
  };
  Phase phase{first, first, rowsOf(first), 0, bumpsBefore(first)};
  while (phase.lastStep + 1 < kMaxAirSteps && rowsOf(phase.lastStep + 1) == phase.rows &&
         !bumpsBefore(phase.lastStep + 1)) {
    ++phase.lastStep;
  }
  phase.floorsReached = std::max(floorToInt(reachOfFeet(first)) - floorToInt(reachOfFeet(first - 1)), 0);
  return &phases_.emplace_back(phase);
}

ArcSet::ArcSet(const Mover& mover, double startY)
    : fall(mover, LinkType::Fall, startY), drop(mover, LinkType::DropThrough, startY) {
  if (mover.jumpHeight <= mover.margin.y + kLowestHop) {
    return;
  }
  const bool isVariable = mover.profile.variableJump;
  for (const double height : apexHeights(mover, startY)) {
    const auto lift = static_cast<float>(mover.gravity.launchSpeedForApex(height) / mover.jumpSpeed);
    if (auto kicks = isVariable ? std::vector<Kick>{{0, lift}} : bumpAt(mover, height); !kicks.empty()) {
      jumps.emplace_back(mover, LinkType::Jump, startY, std::move(kicks));
    }
  }
  jumps.emplace_back(mover, LinkType::Jump, startY, std::vector<Kick>{{0, 1}});
}

ArcSet& ArcCache::from(double y) {
  const double startY = y - std::floor(y);
  return sets_.try_emplace(startY, *mover_, startY).first->second;
}

void ArcCache::trim() {
  if (sets_.size() > kMostCachedSets) {
    sets_.clear();
  }
}

}  // namespace ledgenav
