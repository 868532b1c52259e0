#include "bake/flight_linker.hpp"

#include <algorithm>
#include <utility>

#include "bake/covered_jumps.hpp"
#include "bake/momentum.hpp"
#include "bake/standing.hpp"

namespace ledgenav {
namespace {

constexpr int kGatesPerWorkUnit = 30;
constexpr int kLinksPerWorkUnit = 5;
// A body that needs room to brake in the air may leave an edge at this share of its top speed.
constexpr double kSlowPace = 0.25;
// A jump round an overhang is out from under it after half a stride, and must make a quarter more than that.
constexpr double kFirstStride = 0.625;

// The sideways speed that the body must already have when the arc begins. One that steers freely in the air needs none
// to jump, but must run at an edge to leave it at once.
double launchRunOf(const Arc& arc) {
  const float run = arc.manoeuvre().runAt(0);
  return std::isnan(run) ? arc.manoeuvre().runsOff : double{run};
}

// In columns, for a flight that comes down a long slope.
int reachOfFlights(const Mover& mover) {
  constexpr double kDrop = 12;
  const auto steps = mover.jumpsOnlyOnce() ? mover.gravity.landingStep(mover.jumpSpeed, kDrop) : std::nullopt;
  return steps ? ceilToInt(std::min<double>((*steps * mover.stride()) + (2 * mover.halfWidth), BitGrid::kWindowCols))
               : BitGrid::kWindowCols;
}

}  // namespace

FlightLinker::FlightLinker(const Terrain& terrain, const ClearanceMap& clearance, const LinkSet& links)
    : terrain_(&terrain),
      clearance_(clearance),
      links_(links),
      mover_(links.mover()),
      arcs_(mover_),
      sweep_(terrain, &clearance, mover_),
      steering_(mover_),
      joined_(links, reachOfFlights(mover_)),
      landings_(links, joined_, sweep_, visited_) {}

void FlightLinker::setTerrain(const Terrain& terrain) {
  terrain_ = &terrain;
  sweep_.setTerrain(terrain);
}

CellBox FlightLinker::takeFootprint() { return std::exchange(visited_, {}); }

int FlightLinker::linkRun(const Run& run, Walks& walks, FlightSink& sink) {
  visited_.include(joined_.findFor(run));
  landings_.setSource(run);
  const double spring = springAt(*terrain_, links_.stand(run.nodes.front()).cell());
  ArcSet& arcs = arcs_.from(run.y, spring);
  std::array<Lip, 2> lips;
  for (const int direction : {-1, 1}) {
    if (const Stand& end = links_.stand(run.end(direction)); end.is(Stand::lip(direction))) {
      lips[direction < 0 ? 0 : 1] = {walks.from(end, direction).lip, direction};
    }
  }
  if (spring == 0) {
    flyDrops(run, arcs);
  }
  flyOffLip(run, lips[0]);
  flyOffLip(run, lips[1]);
  if (lips[0].direction != 0 || lips[1].direction != 0) {
    flyJumps(run, arcs);
  } else if (const Prospects prospects = prospectsOf(run, arcs); prospects.lowestY > -kInfinity) {
    flyJumps(run, arcs, prospects, heightCoveredForRun(*terrain_, links_, run, visited_));
  }
  for (const Lip& lip : lips) {
    const auto tip =
        lip.direction == 0 ? std::nullopt : tipOf(*terrain_, mover_, links_.stand(run.nodes.front()), lip.direction);
    if (tip) {
      leastEffort_ = Effort::Precise;
      flyJumps({Span::point(tip->x), run.nodes, tip->y}, arcs_.from(tip->y));
      leastEffort_ = Effort::Plain;
    }
  }
  flyRoundOverhang(run, arcs, lips[0]);
  flyRoundOverhang(run, arcs, lips[1]);
  flyWallJumps();
  return finish(sink);
}

int FlightLinker::linkLadder(CellCoord top, int lastRow, FlightSink& sink) {
  bool knowsJoined = false;
  for (int row = top.row; row <= lastRow; ++row) {
    const Run rung = Run::around(links_, links_.idsFrom({top.col, row}));
    const double coveredY = heightCoveredForRung(clearance_, links_, links_.stand(rung.nodes.front()), visited_);
    if (coveredY == -kInfinity) {
      continue;
    }
    if (!std::exchange(knowsJoined, true)) {
      visited_.include(joined_.findFor(rung));
    }
    ArcSet& arcs = arcs_.from(rung.y);
    const Prospects prospects = prospectsOf(rung, arcs);
    landings_.setSource(rung);
    for (Arc& arc : std::span(arcs.releases).first(prospects.lowestY > rung.y ? arcs.releases.size() : 0)) {
      fly({rung, &arc, {rung.xs.lo(), rung.y}, true}, {rung.xs}, 0, prospects.lowestY);
    }
    flyJumps(rung, arcs, prospects, coveredY);
  }
  flyWallJumps();
  return finish(sink);
}

void FlightLinker::fly(Launch launch, const Gate& start, std::uint32_t startStep, double lowestY) {
  if (needsFineSteering(mover_, launch.arc->manoeuvre()) && launch.arc->type() != LinkType::DropThrough &&
      springAt(*terrain_, links_.stand(launch.run.nodes.front()).cell()) == 0) {
    launch.runUpFloor = launch.run.floor(links_, runUpFor(mover_, 1), visited_);
  }
  landings_.beginFlight(launch);
  sweep_.run({launch.arc, floorToInt(launch.takeoff.y), start, startStep},
             std::min<double>(lowestY, terrain_->height()), landings_);
  visited_.include(sweep_.footprint());
}

// The part of `xs` with enough floor behind it to reach the speed.
Span FlightLinker::withRunUp(const Run& run, Span xs, double speed) {
  const double distance = runUpFor(mover_, speed);
  return distance == 0 ? xs : xs & (run.floor(links_, std::abs(distance), visited_).moved(distance));
}

bool FlightLinker::flyFromGround(const Run& run, Arc& arc, double lowestY) {
  const bool isFlat = links_.stand(run.nodes.front()).is(Stand::kFlat);
  const Vec2 feet{run.xs.lo(), run.y};
  const bool isOnLadder = !links_.stand(run.nodes.front()).is(Stand::kGround);
  const Span xs = withRunUp(run, run.xs, launchRunOf(arc));
  const auto start = isFlat ? Sweep::Start{&arc, 0, {xs}, 0} : liftOff(*terrain_, mover_, arc, feet);
  if (!start || xs.isEmpty() || (isOnLadder && arc.manoeuvre().effort > Effort::OneMove)) {
    return false;
  }
  fly({run, &arc, feet, !isFlat, std::max(arc.manoeuvre().effort, leastEffort_)}, start->gate, start->step, lowestY);
  return true;
}

Prospects FlightLinker::prospectsOf(const Run& run, ArcSet& arcs) {
  if (arcs.jumps.empty() || !mover_.jumpsOnlyOnce()) {
    return {};
  }
  const Prospects prospects = findProspects(*terrain_, clearance_, links_, joined_, run, arcs);
  visited_.include(prospects.footprint);
  return prospects;
}

// The highest jump goes first. Under open sky it gets everywhere that a lower one does, and the lower ones are only for
// reaching the same floors sooner.
void FlightLinker::flyJumps(const Run& run, ArcSet& arcs, const Prospects& prospects, double coveredY) {
  const bool mayCutShort = mover_.maxFallDistance == kInfinity && !mover_.canWallJump() && mover_.airGain == kInfinity;
  // Climbing down from the top of its own ladder only brings the body back to the rung.
  const bool canPassPlatforms =
      mover_.profile.canDropThrough && mover_.profile.canClimb && links_.stand(run.nodes.front()).is(Stand::kGround);
  const auto flyIfUseful = [&](Arc& arc, double lowestY) {
    const double apexY = std::floor(run.y) + arc.apexY();
    return apexY >= prospects.highestY && apexY < std::min(lowestY, coveredY) && flyFromGround(run, arc, lowestY);
  };
  // Fine steering is dear, and is not tried for a floor that a speed curve has already reached.
  const std::size_t curved = mover_.airGain == kInfinity ? 0 : arcs.leaps.size();
  for (Arc& arc : std::span(arcs.leaps).first(curved)) {
    flyIfUseful(arc, prospects.lowestY);
  }
  double lowestY = prospects.lowestY;
  bool isOpen = false;
  for (std::size_t i = arcs.jumps.size(); i > 0 && lowestY > -kInfinity; --i) {
    if (flyIfUseful(arcs.jumps[i - 1], lowestY)) {
      isOpen = isOpen ||
               (mayCutShort &&
                !hasOverhang(*terrain_, canPassPlatforms ? sweep_.overhead() : sweep_.footprint(), !canPassPlatforms));
      lowestY = isOpen ? landings_.lowestGain() : lowestY;
    }
  }
  for (Arc& arc : std::span(arcs.leaps).subspan(curved)) {
    flyIfUseful(arc, prospects.lowestY);
  }
}

void FlightLinker::flyDrops(const Run& run, ArcSet& arcs) {
  const auto isDroppable = [&](NodeId node) { return links_.stand(node).is(Stand::kDroppable); };
  for (auto first = run.nodes.begin();
       (first = std::find_if(first, run.nodes.end(), isDroppable)) != run.nodes.end();) {
    const auto end = std::find_if_not(first, run.nodes.end(), isDroppable);
    const Run part{run.xs & Span(links_.stand(*first).col, links_.stand(end[-1]).col + 1), {first, end}, run.y};
    for (Arc& arc : std::span(arcs.drops).first(part.xs.isEmpty() ? 0 : arcs.drops.size())) {
      fly({part, &arc, {0, run.y}, false}, {part.xs}, 0);
    }
    first = end;
  }
}

// Where the feet are with only a sliver of the box on the floor.
Vec2 FlightLinker::onLip(Lip lip, double sliver) const {
  const double x = lip.edge.x + (lip.direction * (mover_.halfWidth - sliver));
  const Span ys = Span::point(lip.edge.y).grown(2 * kGroundProbe * mover_.maxSteepness);
  const auto support = terrain_->mayHaveShapes() ? highestSupport(*terrain_, mover_.boxAt(x), ys, 0) : std::nullopt;
  return {x, support && mover_.canStandOn(*support) ? support->y : lip.edge.y};
}

// The body runs straight off the sliver, and the sweep takes over once it has gone `exit`, and is a margin from the
// edge. It has time for that at `pace` times the speed that it can steer at.
void FlightLinker::flyFromLip(const Launch& launch, int direction, double exit, double pace) {
  constexpr std::uint32_t kLongestExit = 60;
  Arc& arc = *launch.arc;
  const Vec2 takeoff = launch.takeoff;
  const auto furthest = [&](std::uint32_t step, double share) {
    return (direction * arc.drift(step)) + (share * mover_.stride() * arc.clock(step));
  };
  std::uint32_t steps = 1;
  Span ys = Span::point(arc.y(0)) | Span::point(arc.y(1));
  while (steps < kLongestExit && furthest(steps, pace) < exit) {
    ys = ys | Span::point(arc.y(++steps));
  }
  ys = ys.moved(std::floor(takeoff.y));
  const bool rises = ys.lo() < takeoff.y - kSkin;
  const double bottom = arc.manoeuvre().runsOff == 0 ? takeoff.y : ys.hi() + mover_.margin.y - kSkin;
  const Band band{ys.lo() - mover_.height - (rises ? mover_.margin.y : 0), bottom, mover_.profile.avoidHazards,
                  arc.manoeuvre().runsOff == 0 ? kInfinity : takeoff.y, bottom};
  const double pad = mover_.halfWidth + mover_.margin.x;
  const double clearX = takeoff.x + (direction * exit);
  const Span xs = Span::point(clearX) | Span::point(takeoff.x + (direction * furthest(steps, 1)));
  visited_.include({floorToInt(xs.lo() - pad), floorToInt(band.top), floorToInt(xs.hi() + pad), floorToInt(bottom)});
  if (steps == kLongestExit || !isFree(*terrain_, band, Span::point(clearX).grown(pad))) {
    return;
  }
  const Span free = freeSpanAround(*terrain_, band, pad, clearX, xs).moved(-arc.drift(steps));
  const Span start = free.grown(kSkin / 100) & Span::point(takeoff.x).grown(mover_.stride() * arc.clock(steps));
  if (start.isEmpty()) {
    return;
  }
  std::int32_t parent = -1;
  if (needsFineSteering(mover_, arc.manoeuvre())) {
    // Nothing else holds it to the take-off, and to leaving in the first step.
    const Span gone = Span::point(takeoff.x + (direction * pace * mover_.stride() * kFirstStride));
    parent = sweep_.addGate(
        {gone | start, 1, arc.clock(steps), sweep_.addGate({Span::point(takeoff.x).grown(kSkin / 100)})});
  }
  fly(launch, {start, arc.clock(steps), arc.clock(steps), parent}, steps);
}

void FlightLinker::flyOffLip(const Run& run, Lip lip) {
  if (lip.direction == 0) {
    return;
  }
  const double sliver = sliverOf(mover_);
  const Vec2 takeoff = onLip(lip, sliver);
  // The run's range ends a grip short of the edge, and the run-up is measured from there.
  const Span inRange = Span::point(takeoff.x - (lip.direction * (gripOf(mover_) - sliver + kSkin)));
  const bool isLevel = takeoff.y == run.y && links_.stand(run.nodes.front()).is(Stand::kFlat);
  for (Arc& arc : arcs_.from(takeoff.y).runOffs) {
    const bool isFine = needsFineSteering(mover_, arc.manoeuvre());
    if (arc.manoeuvre().runsOff == lip.direction &&
        (mover_.groundGain == kInfinity ||
         (isLevel && (isFine || !withRunUp(run, inRange, launchRunOf(arc)).isEmpty())))) {
      flyFromLip({run, &arc, takeoff, true, arc.manoeuvre().effort}, lip.direction, sliver + mover_.margin.x,
                 isFine ? kSlowPace : 1);
    }
  }
}

// Under a low ceiling that ends where the floor does, no whole step of a jump is clear before the body has left. But if
// it is out from under the ceiling halfway through its rise to it, the jump works.
void FlightLinker::flyRoundOverhang(const Run& run, ArcSet& arcs, Lip lip) {
  if (lip.direction == 0 || lip.edge.y != run.y || arcs.jumps.empty() || !mover_.movesXFirst) {
    return;
  }
  const double grip = gripOf(mover_);
  const auto steps = static_cast<std::uint32_t>(ceilToInt((grip + mover_.margin.x) / mover_.stride()));
  const double highestRise = arcs.jumps.back().y(0) - arcs.jumps.back().y(steps) + mover_.margin.y;
  const Vec2 inside{lip.edge.x - (lip.direction * grip / 2), run.y};
  if (isFree(*terrain_, mover_.bandAt(run.y - highestRise), Span::point(inside.x).grown(grip / 2))) {
    return;
  }
  const double room = headroom(*terrain_, inside) - mover_.height;
  for (Arc& arc : arcs.jumps) {
    const double untilCeiling = std::min(room / (arc.y(0) - arc.y(1)), 1.0);
    const double fullSliver = mover_.stride() * untilCeiling / 2;
    const double pace =
        mover_.airGain == kInfinity ? 1 : std::min(std::max((sliverOf(mover_) + kSkin) / fullSliver, kSlowPace), 1.0);
    const double sliver = std::min(grip, pace * fullSliver);
    const Vec2 takeoff = onLip(lip, sliver);
    const bool isSafe = !touchesHazard(*terrain_, run.y - mover_.height - highestRise, run.y, mover_.boxAt(takeoff.x));
    if (sliver >= sliverOf(mover_) && takeoff.y == run.y && isSafe &&
        arc.y(0) - arc.y(steps) + mover_.margin.y > room && arc.y(steps) < arc.y(steps - 1)) {
      flyFromLip({run, &arc, takeoff, true, Effort::Precise}, lip.direction,
                 std::max(sliver + mover_.margin.x, 2 * kFirstStride * sliver / untilCeiling), pace);
    }
  }
}

// Each jump off a wall goes on from the gates of the flight that led there, and may find further walls.
void FlightLinker::flyWallJumps() {
  for (std::size_t i = 0; i < landings_.wallContacts().size(); ++i) {
    WallContact contact = landings_.wallContacts()[i];
    Arc& before = *contact.launch.arc;
    const WallSpot spot{contact.step, contact.side, before.y(0), before.y(contact.step)};
    for (Manoeuvre& jump : withWallJumps(mover_, before.manoeuvre(), spot)) {
      contact.launch.arc = wallArcs_.emplace_back(std::make_unique<Arc>(mover_, spot.startY, std::move(jump))).get();
      contact.launch.effort = Effort::WallJump;
      fly(contact.launch, contact.gate, contact.step);
    }
  }
}

int FlightLinker::finish(FlightSink& sink) {
  for (const Candidate& candidate : landings_.candidates()) {
    if (candidate.launch.arc != nullptr && !landings_.isPastAnother(candidate)) {
      makeLinks(candidate, sink);
    }
  }
  const auto work = 1 + (sweep_.gateCount() / kGatesPerWorkUnit) + (landings_.candidates().size() / kLinksPerWorkUnit);
  landings_.clear();
  sweep_.forgetGates();
  wallArcs_.clear();
  arcs_.trim();
  return static_cast<int>(work);
}

double FlightLinker::standNear(const Run& run, double x) const {
  return links_.stand(run.nearestNode(links_, x)).position().x;
}

void FlightLinker::makeLinks(const Candidate& candidate, FlightSink& sink) {
  const Launch& launch = candidate.launch;
  const Run& target = candidate.target;
  const auto addPlan = [&](bool runsUp) {
    prependRunUp(mover_, runsUp ? plan_.moves.front().run : 0, plan_);
    if (plan_.airSteps <= kMaxAirSteps) {
      sink.addFlight(launch.run.nearestNode(links_, plan_.takeoff.x), target.nearestNode(links_, plan_.landing.x),
                     launch.arc->type(), plan_);
    }
  };
  const auto link = [&](double takeoffX, double landingWish) {
    if (steering_.plan({takeoffX, launch.takeoff.y}, landingWish, plan_)) {
      addPlan(launchRunOf(*launch.arc) != 0);
    }
  };
  if (needsFineSteering(mover_, launch.arc->manoeuvre())) {
    landings_.planFinely(launch, candidate.touchdown, plan_);
    addPlan(true);
    return;
  }
  steering_.load(sweep_, *launch.arc, candidate.touchdown);
  const double landingWish = standNear(target, steering_.tightestLanding());
  if (launch.isFixed) {
    link(launch.takeoff.x, landingWish);
    return;
  }
  // Where one floor lies straight above another, no single link could stand in for the rest.
  const Span straight = steering_.straightUp() & Span(standNear(target, 0), standNear(target, kMaxLevelSide));
  bool isLinked = false;
  for (const NodeId node : straight.isEmpty() ? std::span<const NodeId>() : launch.run.nodes) {
    if (const double x = links_.stand(node).position().x; straight.contains(x)) {
      link(x, x);
      isLinked = true;
    }
  }
  if (!isLinked) {
    link(steering_.chooseTakeoff(standNear(launch.run, steering_.tightestTakeoff()), landingWish), landingWish);
  }
}

}  // namespace ledgenav
