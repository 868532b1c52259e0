// Writes the vertical half of a manoeuvre.
#pragma once

#include <utility>

#include "bake/manoeuvre.hpp"

namespace ledgenav {

/// Follows the body's height above its start.
class Script {
 public:
  Script(const Mover& mover, LinkType type, int runsOff = 0) : mover_(&mover) {
    manoeuvre_.type = type;
    manoeuvre_.runsOff = runsOff;
  }

  /// Goes on from a moment of another manoeuvre. Its next call must set the speed.
  Script(const Mover& mover, Manoeuvre flown, std::uint32_t step, double height)
      : mover_(&mover), manoeuvre_(std::move(flown)), state_{-height, 0}, step_(step) {}

  [[nodiscard]] const Manoeuvre& manoeuvre() const { return manoeuvre_; }
  [[nodiscard]] double height() const { return -state_.y; }
  [[nodiscard]] double peak() const { return peak_; }
  [[nodiscard]] std::uint32_t step() const { return step_; }
  [[nodiscard]] bool isRising() const { return nextHeight() > height(); }
  void needs(Effort effort) { manoeuvre_.effort = effort; }
  void keepsMargin(double share) { manoeuvre_.marginShare = static_cast<float>(share); }

  void wait(std::uint32_t steps = 1) {
    for (; steps > 0; --steps, ++step_) {
      state_ = mover_->gravity.step(state_);
      peak_ = std::max(peak_, height());
    }
  }
  /// Stops at the last step that is not below the height.
  void fallTo(double target) {
    while (step_ < kMaxAirSteps && (nextHeight() >= target || nextHeight() > height())) {
      wait();
    }
  }
  void riseFully() { fallTo(kInfinity); }

  /// Sets the upward speed, and takes the step.
  void kick(double speed, bool isBump = false) {
    if (manoeuvre_.kicks.empty() && step_ > 0) {
      // The first vy of a link marks where it leaves the ground.
      manoeuvre_.kicks.push_back({0, 0});
    }
    const auto lift = static_cast<float>(speed / mover_->liftSpeed);
    manoeuvre_.kicks.push_back({step_, lift, isBump});
    state_.vy = -lift * mover_->liftSpeed;
    wait();
  }

  /// Jumps as high as it can without passing `limit`. False if it cannot stay under it.
  bool jump(Launcher launcher, double limit = kInfinity) {
    manoeuvre_.type = LinkType::Jump;
    const double room = limit - height();
    if (room >= mover_->gravity.apexHeight(launcher.speed)) {
      kick(launcher.speed);
      return true;
    }
    if (room <= 0) {
      return false;
    }
    if (launcher.isVariable && std::isnan(mover_->profile.jumpCut)) {
      kick(mover_->gravity.launchSpeedForApex(room));
      return true;
    }
    kick(launcher.speed);
    return height() < limit && (launcher.isVariable ? cutBelow(limit) : bumpAt(limit));
  }

  void cut() { kick(-state_.vy * mover_->profile.jumpCut); }

  /// A full jump that a ceiling ends at `limit`.
  bool jumpIntoCeiling(double speed, double limit) { return jump({speed, false}, limit); }

  /// Steps that keep the height, as on the ground or in a dash.
  void hover(std::uint32_t steps) {
    for (std::uint32_t i = 0; i < steps; ++i) {
      kick(speedToRise(0));
    }
    kick(0);
  }

  void push(std::uint32_t steps, float run) { manoeuvre_.hold(step_, steps, run); }

  void dash(int direction) {
    push(mover_->dashSteps, static_cast<float>(direction * mover_->dashRun));
    manoeuvre_.type = LinkType::Jump;
    hover(mover_->dashSteps);
  }

 private:
  [[nodiscard]] double nextHeight() const { return -mover_->gravity.step(state_).y; }

  // The upward speed with which the next step rises by exactly that much.
  [[nodiscard]] double speedToRise(double rise) const {
    Gravity gravity = mover_->gravity;
    gravity.maxFallSpeed = kInfinity;
    const double atRest = gravity.step({0, 0}).y;
    return (atRest + rise) / (atRest - gravity.step({0, -1}).y);
  }

  // Lets go of the button at the last moment that keeps the apex under the limit.
  bool cutBelow(double limit) {
    const auto apexIfCut = [&](Gravity::State at) {
      return -at.y + mover_->gravity.apexHeight(-at.vy * mover_->profile.jumpCut);
    };
    if (apexIfCut(state_) > limit) {
      return false;
    }
    while (mover_->gravity.step(state_).vy < 0 && apexIfCut(mover_->gravity.step(state_)) <= limit) {
      wait();
    }
    cut();
    return true;
  }

  // The moves stop the body a margin short of the ceiling, so that the flight touches nothing and does not depend on
  // how the game resolves the hit.
  bool bumpAt(double limit) {
    while (nextHeight() < limit && nextHeight() > height()) {
      wait();
    }
    kick(speedToRise(limit - height()));
    kick(0, true);
    return true;
  }

  const Mover* mover_;
  Manoeuvre manoeuvre_;
  Gravity::State state_;
  double peak_ = 0;
  std::uint32_t step_ = 0;
};

}  // namespace ledgenav
