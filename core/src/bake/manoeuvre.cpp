#include "bake/manoeuvre.hpp"

#include <algorithm>

#include "bake/momentum.hpp"
#include "bake/script.hpp"

namespace ledgenav {
namespace {

// An apex stays this far short of the height that it must not reach, which is more than launch speeds are rounded by.
constexpr double kApexSlack = 1e-4;
constexpr double kLowestHop = 0.03;
// A jump onto a ledge looks right, and leaves time to steer, when it peaks about this far above it.
constexpr double kEasyClearance = 0.3;
constexpr int kEasyLedges = 2;
constexpr int kEarlyCuts = 3;
// A late move is made this far above a floor, to leave the margin alone.
constexpr double kLateMove = 0.1;
// An air jump that must first get out from under a ceiling also comes after a fall of this many cells.
constexpr double kLateJump = 0.6;
// Speed curves for a flight that never rises are timed for a fall of this many cells.
constexpr double kUsualFall = 4;
// A slot with more headroom than this takes no special jump, and none is entered with less than this share of the
// margin.
constexpr double kTightSlot = 0.35;
constexpr double kLeastMarginShare = 0.25;

class Composer {
 public:
  Composer(const Mover& mover, double startY, Launcher launcher)
      : mover_(mover), startY_(startY), launcher_(launcher), jumpHeight_(mover.gravity.apexHeight(launcher.speed)) {}

  [[nodiscard]] std::vector<Script> jumps(const Script& start) const {
    std::vector<Script> scripts;
    for (const double limit :
         jumpHeight_ > mover_.margin.y + kLowestHop ? limits(jumpHeight_) : std::vector<double>{}) {
      if (Script script = start; script.jump(launcher_, limit)) {
        keep(script, scripts);
      }
    }
    return scripts;
  }

  /// A cut comes on a whole step, so it cannot peak at just any height. A ceiling can, and the earliest cut is slowest.
  [[nodiscard]] std::vector<Script> unevenJumps() const {
    std::vector<Script> scripts;
    if (!launcher_.isVariable || std::isnan(mover_.profile.jumpCut) || jumpHeight_ <= mover_.margin.y + kLowestHop) {
      return scripts;
    }
    Script start(mover_, LinkType::Jump);
    start.needs(Effort::Precise);
    for (const double limit : ceilings(jumpHeight_)) {
      if (Script script = start; script.jumpIntoCeiling(launcher_.speed, limit)) {
        scripts.push_back(script);
      }
    }
    start.kick(launcher_.speed);
    for (int step = 0; step < kEarlyCuts && start.isRising(); ++step, start.wait()) {
      scripts.emplace_back(start).cut();
    }
    return scripts;
  }

  /// A body that cannot choose its apex gets into a slot in a wall, as a player does, while it falls past. For each
  /// row, this is the jump that does so with the most room.
  [[nodiscard]] std::vector<Script> slotJumps() const {
    const double room = std::ceil(mover_.height - kSkin) - mover_.height;
    const bool canCut = launcher_.isVariable && !std::isnan(mover_.profile.jumpCut);
    std::vector<Script> scripts;
    if ((launcher_.isVariable && !canCut) || room < 2 * mover_.margin.y || room > kTightSlot) {
      return scripts;
    }
    const auto stepsToEnter = static_cast<std::uint32_t>(ceilToInt(2 * mover_.margin.x / mover_.stride()));
    for (double floor = startY_ + 1; floor < jumpHeight_; floor += 1) {
      Script rise(mover_, LinkType::Jump);
      rise.needs(Effort::Precise);
      rise.kick(launcher_.speed);
      std::optional<Script> best;
      double most = kLeastMarginShare * mover_.margin.y;
      for (bool isLast = false; !isLast; rise.wait()) {
        isLast = !canCut || !rise.isRising();
        Script jump = rise;
        isLast ? jump.riseFully() : jump.cut();
        for (jump.fallTo(floor + room); jump.height() > floor; jump.wait()) {
          Script inside = jump;
          inside.wait(stepsToEnter);
          if (const double clearance = std::min(floor + room - jump.height(), inside.height() - floor);
              clearance > most) {
            most = clearance;
            best = jump;
          }
        }
      }
      if (best) {
        scripts.emplace_back(*best).keepsMargin(std::min((most - kApexSlack) / mover_.margin.y, 1.0));
      }
    }
    return scripts;
  }

  /// The heights, lowest first and below `highest`, at which the head is a margin under the top of a row.
  [[nodiscard]] std::vector<double> ceilings(double highest) const {
    return eachRow(startY_ - mover_.height - mover_.margin.y, highest);
  }

  /// Falls, and jumps in the last step of grace after the edge.
  [[nodiscard]] std::vector<Script> runOffs(int direction) const {
    // Any fall may lead to a wall jump.
    std::vector<Script> scripts{mover_.canWallJump() ? pastEdge(direction) : Script(mover_, LinkType::Fall, direction)};
    if (mover_.coyoteSteps > stepsToClearEdge()) {
      Script late = pastEdge(direction);
      late.wait(mover_.coyoteSteps - std::min(late.step(), mover_.coyoteSteps));
      late.needs(Effort::Precise);
      for (const Script& script : jumps(late)) {
        scripts.push_back(script);
      }
    }
    return scripts;
  }

  /// The scripts with air jumps and a dash added.
  [[nodiscard]] std::vector<Script> withMoves(const std::vector<Script>& plain) const {
    std::vector<Script> scripts;
    for (std::size_t i = 0; i < plain.size(); ++i) {
      const bool isFall = plain[i].manoeuvre().type == LinkType::Fall;
      const Script start = isFall ? pastEdge(plain[i].manoeuvre().runsOff) : plain[i];
      const bool isWidest = isFall || i + 1 == plain.size();
      const std::size_t firstAirJump = scripts.size();
      for (int count = 1; count <= mover_.profile.airJumps && mover_.airJumpSpeed > 0; ++count) {
        addAirJumps(start, count, isWidest, scripts);
      }
      const std::size_t endAirJumps = scripts.size();
      addDashes(start, Effort::OneMove, true, scripts);
      for (std::size_t at = firstAirJump; at < endAirJumps && isWidest; ++at) {
        addDashes(Script(scripts[at]), Effort::TwoMoves, false, scripts);
      }
    }
    return scripts;
  }

 private:
  static void keep(const Script& script, std::vector<Script>& scripts) {
    const auto isSame = [&](const Script& other) { return other.manoeuvre().kicks == script.manoeuvre().kicks; };
    if (std::ranges::none_of(scripts, isSame)) {
      scripts.push_back(script);
    }
  }

  [[nodiscard]] std::uint32_t stepsToClearEdge() const {
    return static_cast<std::uint32_t>(ceilToInt((sliverOf(mover_) + mover_.margin.x) / mover_.stride()));
  }

  // A later move must come at the same height in the game, so the floor's hold on the first step is modelled exactly.
  [[nodiscard]] Script pastEdge(int direction) const {
    Script script(mover_, LinkType::Fall, direction);
    script.hover(1);
    script.wait(stepsToClearEdge());
    return script;
  }

  [[nodiscard]] std::vector<double> eachRow(double limit, double highest) const {
    std::vector<double> heights;
    const double first = limit - kApexSlack - std::floor(limit - kApexSlack);
    for (int row = 0; first + row < highest - kLowestHop; ++row) {
      if (first + row > mover_.margin.y + kLowestHop) {
        heights.push_back(first + row);
      }
    }
    return heights;
  }

  // A higher jump is slower at every height that both reach, so it can steer wherever a lower one can, until something
  // new is in its way. The jumps that matter thus peak just short of each such limit: a ceiling, a one-way floor that
  // the body could not leave again, a fall that is too long. The last limit is infinite.
  [[nodiscard]] std::vector<double> limits(double highest) const {
    std::vector<double> heights{kInfinity};
    const auto addEachRow = [&](double limit) {
      for (const double height : eachRow(limit, highest)) {
        heights.insert(std::ranges::upper_bound(heights, height), height);
      }
    };
    addEachRow(startY_ - mover_.height - mover_.margin.y);
    if (launcher_.isVariable && !mover_.profile.canDropThrough) {
      addEachRow(startY_ - std::max(mover_.margin.y, mover_.oneWaySnap));
    }
    if (launcher_.isVariable && mover_.maxFallDistance != kInfinity) {
      addEachRow(startY_ + mover_.maxFallDistance);
    }
    for (int ledge = 1; launcher_.isVariable && ledge <= kEasyLedges; ++ledge) {
      const double easy = startY_ + ledge + kEasyClearance;
      const auto next = std::ranges::upper_bound(heights, easy - (kEasyClearance / 2));
      if (std::min(*next, highest) > easy + kEasyClearance) {
        heights.insert(next, easy);
      }
    }
    return heights;
  }

  // Under a ceiling, the longest flight falls as far as it can still jump back from, or to just above the floor. The
  // widest flights also jump from each row below, which gets them round and under things.
  void addAirJumps(const Script& start, int count, bool isWidest, std::vector<Script>& scripts) const {
    const Launcher air{mover_.airJumpSpeed, mover_.profile.variableJump};
    const double gain = mover_.gravity.apexHeight(air.speed);
    Script top = start;
    top.riseFully();
    const auto add = [&](double limit, double floor) {
      Script script = top;
      script.needs(count == 1 ? Effort::OneMove : Effort::TwoMoves);
      for (int left = count; left > 0; --left) {
        const bool isClimbing = limit - (left * gain) > script.height() - 1;
        script.fallTo(std::max(isClimbing ? limit - (left * gain) : limit - gain, floor));
        if (!script.jump(air, limit)) {
          return;
        }
        script.riseFully();
      }
      keep(script, scripts);
    };
    for (const double limit :
         isWidest ? limits(top.height() + (count * gain)) : std::vector{top.peak() + (kApexSlack / 2)}) {
      if (limit > top.height()) {
        add(limit, -kInfinity);
        add(limit, startY_ + mover_.margin.y + kLateMove);
      }
    }
    for (int row = 0; isWidest && row <= gain; ++row) {
      add(startY_ - mover_.height - mover_.margin.y - kApexSlack + ceilToInt(mover_.height) - row, -kInfinity);
    }
    if (!isWidest) {
      // Out from under a ceiling, and then up.
      add(kInfinity, -kInfinity);
      top.fallTo(std::max(top.height() - kLateJump, mover_.margin.y + kLateMove));
      add(kInfinity, -kInfinity);
    }
  }

  // A dash at the apex goes highest. A later one also starts the fall over, and so goes furthest.
  void addDashes(const Script& start, Effort effort, bool atEachRow, std::vector<Script>& scripts) const {
    Script at = start;
    at.needs(effort);
    at.riseFully();
    const double lowest =
        atEachRow ? std::min(at.height(), 0.0) - (start.manoeuvre().runsOff != 0 ? kUsualFall : 0) : at.height();
    for (double floor = std::ceil(at.height() - startY_) + startY_; mover_.dashSteps > 0 && floor >= lowest;
         floor -= 1) {
      const std::uint32_t before = at.step();
      at.fallTo(floor + mover_.margin.y + kLateMove);
      for (const int direction : {-1, 1}) {
        if (Script script = at; at.step() > before || floor >= at.height()) {
          script.dash(direction);
          scripts.push_back(script);
        }
      }
    }
  }

  const Mover& mover_;
  double startY_;
  Launcher launcher_;
  double jumpHeight_;
};

// Those with a fixed speed curve go into `curved`, and those that leave the steering open into `open`.
void addAll(const Mover& mover, const std::vector<Script>& scripts, bool canRunUp, std::vector<Manoeuvre>& curved,
            std::vector<Manoeuvre>& open) {
  for (Script script : std::span(scripts).first(mover.airGain == kInfinity ? 0 : scripts.size())) {
    script.fallTo(script.manoeuvre().type == LinkType::Jump ? 0 : -kUsualFall);
    addSpeedCurves(mover, script.manoeuvre(), script.step(), canRunUp, curved);
  }
  for (const Script& script : std::span(scripts).first(mover.airGain == 0 ? 0 : scripts.size())) {
    open.push_back(script.manoeuvre());
  }
}

}  // namespace

void Manoeuvre::hold(std::uint32_t firstStep, std::uint32_t count, float run) {
  runs.resize(firstStep, laterRun);
  runs.resize(firstStep + count, run);
}

Repertoire::Repertoire(const Mover& mover, double startY, Launcher launcher) {
  const Composer composer(mover, startY, launcher);
  const std::vector<Script> plain = composer.jumps(Script(mover, LinkType::Jump));
  addAll(mover, plain, !launcher.isSpring, leaps, jumps);
  addAll(mover, composer.unevenJumps(), true, leaps, leaps);
  addAll(mover, composer.slotJumps(), !launcher.isSpring, leaps, leaps);
  addAll(mover, composer.withMoves(plain), !launcher.isSpring, leaps, leaps);
  for (const int direction : {-1, 1}) {
    const std::vector<Script> off = composer.runOffs(direction);
    addAll(mover, off, true, runOffs, runOffs);
    addAll(mover, composer.withMoves(off), true, runOffs, runOffs);
  }
  addAll(mover, {Script(mover, LinkType::DropThrough)}, false, drops, drops);
  addAll(mover, {Script(mover, LinkType::Fall)}, false, releases, releases);
}

// The wall is met at every row, so two lower jumps are enough to peak under any ceiling.
std::vector<Manoeuvre> withWallJumps(const Mover& mover, const Manoeuvre& flown, WallSpot spot) {
  Script start(mover, flown, spot.step, spot.startY - spot.y);
  start.needs(Effort::WallJump);
  start.push(mover.wallJumpSteps, static_cast<float>(-spot.side * mover.wallJumpRun));
  const double apex = start.height() + mover.gravity.apexHeight(mover.wallJumpSpeed);
  const double underRow = spot.startY - mover.height - mover.margin.y - kApexSlack;
  const double lower = underRow + std::floor(apex - kLowestHop - underRow);
  std::vector<Manoeuvre> jumps;
  for (const double limit : {kInfinity, lower, lower - 1}) {
    Script script = start;
    if (mover.wallJumpSpeed > 0 && limit > start.height() + kLowestHop &&
        script.jump({mover.wallJumpSpeed, mover.profile.variableJump}, limit)) {
      jumps.push_back(script.manoeuvre());
    }
  }
  return jumps;
}

}  // namespace ledgenav
