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

float liftOf(LinkType type, float lift) { return type == LinkType::Jump ? lift : PackedMove{}.lift; }

}  // namespace

Arc::Arc(const Mover& mover, LinkType type, double startY, float lift)
    : mover_(&mover),
      type_(type),
      lift_(liftOf(type, lift)),
      apexY_(startY - mover.gravity.apexHeight(lift * mover.jumpSpeed)),
      last_{startY, -lift * mover.jumpSpeed},
      ys_{startY} {}

void Arc::extendTo(std::uint32_t step) {
  while (ys_.size() <= step) {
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
  return rows;
}

const Phase* Arc::addPhase() {
  const std::uint32_t first = phases_.empty() ? 1 : phases_.back().lastStep + 1;
  if (first >= kMaxAirSteps || y(first - 1) - apexY_ > mover_->maxFallDistance + (y(first) < y(first - 1) ? 64 : 0)) {
    return nullptr;
  }
  Phase phase{first, first, rowsOf(first)};
  while (phase.lastStep + 1 < kMaxAirSteps && rowsOf(phase.lastStep + 1) == phase.rows) {
    ++phase.lastStep;
  }
  phase.floorsReached = std::max(floorToInt(reachOfFeet(first)) - floorToInt(reachOfFeet(first - 1)), 0);
  return &phases_.emplace_back(phase);
}

ArcSet::ArcSet(const Mover& mover, double startY)
    : fall(mover, LinkType::Fall, startY, 0), drop(mover, LinkType::DropThrough, startY, 0) {
  if (mover.jumpHeight <= mover.margin.y + kLowestHop) {
    return;
  }
  if (mover.profile.variableJump) {
    for (const double height : apexHeights(mover, startY)) {
      const auto lift = static_cast<float>(mover.gravity.launchSpeedForApex(height) / mover.jumpSpeed);
      jumps.emplace_back(mover, LinkType::Jump, startY, lift);
    }
  }
  jumps.emplace_back(mover, LinkType::Jump, startY, 1);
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
