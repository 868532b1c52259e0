#include "search/trial.hpp"

#include <algorithm>

namespace ledgenav {
namespace {

// Values are tried in hundredths, so that the answer is a number that a person would type.
constexpr double kTicks = 100;
constexpr double kSmallestBody = 0.1;
constexpr double kHighestTrialJump = 24;
constexpr double kFastestTrialRun = 60;
constexpr double kHardestTrialAcceleration = 1000;
constexpr double kLongestTrialCoyoteTime = 0.2;

}  // namespace

/// A setting that can be turned from its value as far as a limit.
struct Trials::Dial {
  Obstacle cause;
  const char* field;
  double from;
  double limit;
};

std::optional<std::vector<TrialHop>> Trials::pathFor(const MovementProfile& profile) const {
  Budget budget = Budget::unlimited();
  Baker baker(terrain_, Mover(profile, physics_, cellSize_));
  baker.bake(terrain_, budget);
  const LinkSet& links = baker.links();
  const NodeId start = links.usableAt(start_.col, start_.row);
  const NodeId goal = links.usableAt(goal_.col, goal_.row);
  if (start == kNoNode || goal == kNoNode) {
    return std::nullopt;
  }
  Search search;
  search.start(links, nullptr, {.start = start, .goal = goal});
  if (search.advance(UINT32_MAX) != Search::State::ReachedGoal) {
    return std::nullopt;
  }
  Route route;
  search.routeOf(goal, route);
  std::vector<TrialHop> path;
  NodeId from = start;
  for (const Edge& edge : route.edges) {
    path.push_back({links.stand(from).cell(), links.stand(edge.node).cell(), {}});
    links.unpack(from, edge, path.back().link);
    from = edge.node;
  }
  return path;
}

std::optional<Remedy> Trials::tryValue(const MovementProfile& base, Obstacle cause, const char* field,
                                       double value) const {
  Remedy remedy{cause, {field, value}, base, {}};
  if (cause == Obstacle::AreaForbidden) {
    std::erase_if(remedy.profile.areaCosts, [](const AreaCost& cost) { return cost.factor == kInfinity; });
  } else {
    writeField(findField(MovementProfile::fields(), field), &remedy.profile, cells(value));
  }
  auto path = pathFor(remedy.profile);
  if (!path) {
    return std::nullopt;
  }
  remedy.path = std::move(*path);
  return remedy;
}

std::optional<Remedy> Trials::turn(const MovementProfile& base, const Dial& dial) const {
  const bool isRising = dial.limit > dial.from;
  int closed = isRising ? floorToInt(dial.from * kTicks) : ceilToInt(dial.from * kTicks);
  int open = floorToInt((dial.limit * kTicks) + kSkin);
  std::optional<Remedy> best = open == closed ? std::nullopt : tryValue(base, dial.cause, dial.field, open / kTicks);
  while (best && std::abs(open - closed) > 1) {
    const int middle = (open + closed) / 2;
    auto remedy = tryValue(base, dial.cause, dial.field, middle / kTicks);
    (remedy ? open : closed) = middle;
    best = remedy ? std::move(remedy) : std::move(best);
  }
  return best;
}

std::optional<Remedy> Trials::liftRestriction(const MovementProfile& base) const {
  using enum Obstacle;
  const CellBox all{0, 0, terrain_.width(), terrain_.height()};
  const double longestFall = terrain_.height() + base.jumpHeight.value + 1;
  std::optional<Remedy> remedy;
  if (base.maxFallDistance.value < longestFall) {
    remedy = turn(base, {FallTooLong, "maxFallDistance", base.maxFallDistance.value, longestFall});
  }
  if (!remedy && !base.canClimb && terrain_.ladders().any(all)) {
    remedy = tryValue(base, NeedsLadder, "canClimb", 1);
  }
  if (!remedy && !base.canDropThrough) {
    remedy = tryValue(base, NeedsDrop, "canDropThrough", 1);
  }
  if (!remedy && !base.areaCosts.empty()) {
    remedy = tryValue(base, AreaForbidden, "areaCosts", 0);
  }
  if (!remedy && terrain_.shaped().any(all)) {
    remedy = turn(base, {TooSteep, "maxSlope", base.maxSlope, findField(MovementProfile::fields(), "maxSlope").max});
  }
  if (!remedy && base.avoidHazards && terrain_.hazards().any(all)) {
    remedy = tryValue(base, Hazard, "avoidHazards", 0);
  }
  return remedy;
}

std::optional<Remedy> Trials::smallestRemedy(const Mover& mover) const {
  using enum Obstacle;
  MovementProfile base = mover.profile;
  base.jumpHeight = cells(std::isnan(base.jumpSpeed.value) ? base.jumpHeight.value : mover.jumpHeight);
  base.jumpSpeed = kUnset;
  if (auto remedy = liftRestriction(base)) {
    return remedy;
  }
  const double highest = std::max(std::min(kHighestTrialJump, terrain_.height() + 2.0), base.jumpHeight.value);
  const double acceleration = std::min(base.acceleration.value, kHardestTrialAcceleration);
  std::optional<Remedy> best;
  // A change is measured as a ratio, with a little added to both sides so that a jump of zero has one too.
  constexpr double kBias = 0.5;
  double bestRatio = kInfinity;
  for (Dial dial : {Dial{BodyTooTall, "height", mover.height, std::min(kSmallestBody, mover.height)},
                    Dial{BodyTooWide, "width", base.width.value, std::min(kSmallestBody, base.width.value)},
                    Dial{TooHigh, "jumpHeight", base.jumpHeight.value, highest},
                    Dial{TooFar, "runSpeed", mover.runSpeed, std::max(kFastestTrialRun, mover.runSpeed)},
                    Dial{NeedsRunUp, "acceleration", acceleration, kHardestTrialAcceleration}}) {
    const double from = dial.from + kBias;
    dial.limit = Span((from / bestRatio) - kBias, (from * bestRatio) - kBias).clamp(dial.limit);
    if (auto remedy = turn(base, dial)) {
      bestRatio = std::max((remedy->fix.value + kBias) / from, from / (remedy->fix.value + kBias));
      best = std::move(remedy);
    }
  }
  return best;
}

std::vector<Remedy> Trials::addedMoves(const MovementProfile& base) const {
  std::vector<Remedy> remedies;
  const auto offer = [&](bool isOpenToIt, const char* field, double value) {
    if (auto remedy = isOpenToIt ? tryValue(base, Obstacle::Blocked, field, value) : std::nullopt) {
      remedies.push_back(std::move(*remedy));
    }
  };
  const bool jumps = (std::isnan(base.jumpSpeed.value) ? base.jumpHeight : base.jumpSpeed).value > 0;
  const bool steersFreely =
      (std::isnan(base.airAcceleration.value) ? base.acceleration : base.airAcceleration).value == kInfinity;
  const double airJumps = base.airJumps + 1.0;
  offer(jumps && airJumps <= findField(MovementProfile::fields(), "airJumps").max, "airJumps", airJumps);
  offer(jumps && steersFreely && !base.wallJump, "wallJump", 1);
  offer(!base.dash, "dash", 1);
  offer(jumps && base.coyoteTime < kLongestTrialCoyoteTime, "coyoteTime", kLongestTrialCoyoteTime);
  offer(!steersFreely, "airAcceleration", kInfinity);
  return remedies;
}

}  // namespace ledgenav
