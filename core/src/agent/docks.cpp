#include "agent/docks.hpp"

#include <algorithm>

#include "bake/single_flight.hpp"
#include "motion/sweep.hpp"
#include "terrain/pool.hpp"

namespace ledgenav {
namespace {

constexpr double kProbe = 1.0 / 16;
constexpr int kFarthestDock = 12;
constexpr int kTriesPerFloor = 3;
constexpr std::size_t kMostDocksPerStop = 8;

class Surveyor {
 public:
  Surveyor(const Terrain& terrain, const LinkSet& links, const Platform& platform)
      : terrain_(terrain), links_(links), mover_(links.mover()), platform_(platform), arcs_(mover_) {
    const double leap = mover_.stride() * mover_.gravity.landingStep(mover_.jumpSpeed, 0).value_or(0);
    cols_ = ceilToInt(platform.halfWidth() + (2 * mover_.halfWidth) + std::min(leap, double{kFarthestDock})) + 1;
    rows_ = std::min(ceilToInt(mover_.jumpHeight + mover_.stepHeight), kFarthestDock) + 1;
  }

  /// The highest jump and the largest body stay inside it.
  [[nodiscard]] CellBox reachOf(Vec2 stop) const {
    const int col = floorToInt(stop.x);
    const int row = floorToInt(stop.y);
    return CellBox{col, row, col, row}.grown(cols_ + ceilToInt(mover_.halfWidth) + 2,
                                             rows_ + ceilToInt(mover_.jumpHeight + mover_.height) + 2);
  }

  [[nodiscard]] bool isClear(Vec2 from, Vec2 to) const {
    const Hull hull{{mover_.halfWidth, mover_.height / 2}, false, OneWayRule::Pass, mover_.profile.avoidHazards};
    const auto isInside = [&](Vec2 at) { return at.x >= hull.half.x && at.x <= terrain_.width() - hull.half.x; };
    return isInside(from) && isInside(to) && !sweep(terrain_, hull, from - Vec2{0, hull.half.y}, to - from);
  }

  /// On each side, the nearest node of each row that serves, the nearest rows first.
  void findDocks(int stop, std::vector<Dock>& docks) const {
    const Vec2 deck = platform_.stop(stop);
    const std::size_t most = docks.size() + kMostDocksPerStop;
    for (int turn = 0; turn <= 2 * rows_ && mover_.fitsAt(terrain_, deck); ++turn) {
      const int row = floorToInt(deck.y - kFlush) + (turn % 2 == 0 ? turn / 2 : -(turn + 1) / 2);
      for (const int side : {-1, 1}) {
        if (docks.size() < most) {
          findDock(stop, row, side, docks);
        }
      }
    }
  }

 private:
  void findDock(int stop, int row, int side, std::vector<Dock>& docks) const {
    const Vec2 deck = platform_.stop(stop);
    int tries = 0;
    for (int offset = side > 0 ? 0 : 1; offset <= cols_ && tries < kTriesPerFloor; ++offset) {
      const NodeId node = links_.usableAt(floorToInt(deck.x) + (side * offset), row);
      if (node == kNoNode || !links_.stand(node).is(Stand::kGround)) {
        continue;
      }
      const Stand& stand = links_.stand(node);
      const Vec2 away = stand.position() - deck;
      // Nobody waits where the platform would hit them or pick them up.
      if (std::abs(away.x) < platform_.halfWidth() + mover_.halfWidth && away.y > -0.5) {
        continue;
      }
      ++tries;
      Dock dock{.stop = stop, .cell = stand.cell(), .stand = stand.position(), .boarding = {}, .leaving = {}};
      if (tryWalking(dock) || tryJumping(dock, stand)) {
        docks.push_back(std::move(dock));
        return;
      }
    }
  }

  bool tryWalking(Dock& dock) const {
    const Vec2 deck = platform_.stop(dock.stop);
    const double direction = deck.x < dock.stand.x ? -1 : 1;
    const double edge = deck.x - (direction * platform_.halfWidth());
    const double y = dock.stand.y;
    // No body steps up on to a one-way floor.
    const double step = y < deck.y && surfaceAt(terrain_, dock.cell).isOneWay ? 0 : mover_.stepHeight;
    if (std::abs(deck.y - y) > step + kFlush ||
        stepsToWalkAboard(mover_, platform_, dock) + 2 > platform_.waitSteps()) {
      return false;
    }
    const int probes = ceilToInt(std::abs(deck.x - dock.stand.x) / kProbe);
    for (int i = 1; i <= probes; ++i) {
      const double x = dock.stand.x + ((deck.x - dock.stand.x) * i / probes);
      const bool isAboard = ((x - edge) * direction) + mover_.halfWidth > kProbe;
      const Vec2 feet{x, isAboard ? std::min(y, deck.y) : y};
      if (!mover_.fitsAt(terrain_, feet) || mover_.isEndangeredAt(terrain_, feet) ||
          !(isAboard || highestSupport(terrain_, mover_.boxAt(x).grown(-kProbe), Span::point(y), -kInfinity))) {
        return false;
      }
    }
    dock.isLevel = true;
    dock.boardingSeconds = dock.leavingSeconds = std::abs(deck.x - dock.stand.x) / mover_.runSpeed;
    return true;
  }

  bool tryJumping(Dock& dock, const Stand& stand) const {
    const Vec2 deck = platform_.stop(dock.stop);
    const Span top = Span::point(deck.x).grown(std::max(platform_.halfWidth() - (mover_.halfWidth / 2), 0.0));
    const auto secondsOf = [&](const FlightPlan& plan, double fromX, double toX) {
      const double walked = std::abs(plan.takeoff.x - fromX) + std::abs(toX - plan.landing.x);
      return (plan.airSteps * mover_.gravity.timeStep) + (walked / mover_.runSpeed);
    };
    for (const double x : {dock.stand.x, stand.range().clamp(deck.x)}) {
      auto plan = planJump(terrain_, arcs_, {x, dock.stand.y}, top, deck.y);
      if (plan && canStandAt(dock.stop, plan->landing.x)) {
        dock.boardingSeconds = secondsOf(*plan, dock.stand.x, deck.x);
        dock.boarding = std::move(*plan);
        break;
      }
    }
    for (const double x : {deck.x, top.clamp(dock.stand.x)}) {
      if (dock.leaving.airSteps > 0 || !canStandAt(dock.stop, x)) {
        break;
      }
      if (auto plan = planJump(terrain_, arcs_, {x, deck.y}, stand.range(), dock.stand.y);
          plan && clears(*plan, deck)) {
        dock.leavingSeconds = secondsOf(*plan, deck.x, dock.stand.x);
        dock.leaving = std::move(*plan);
      }
    }
    return dock.boarding.airSteps > 0 || dock.leaving.airSteps > 0;
  }

  // Riders keep to the middle. Another spot needs the time to walk there during the wait, or a clear way of its own.
  [[nodiscard]] bool canStandAt(int stop, double x) const {
    const Vec2 deck = platform_.stop(stop);
    const Vec2 offset{x - deck.x, 0};
    if (std::abs(offset.x) <= mover_.stride() * platform_.waitSteps() / 4) {
      return isClear(deck, deck + offset);
    }
    const int count = platform_.stopCount();
    return std::ranges::all_of(std::array{stop, (stop + 1) % count, (stop + count - 1) % count}, [&](int other) {
      const bool isNext = platform_.loops() || std::abs(other - stop) <= 1;
      return !isNext || isClear(deck + offset, platform_.stop(other) + (other == stop ? Vec2{} : offset));
    });
  }

  // A jump off the platform must not come down on it again.
  [[nodiscard]] bool clears(const FlightPlan& plan, Vec2 deck) const {
    Link link;
    links_.scaleTo({}).unpack(plan.takeoff, plan.landing, plan.airSteps, plan.moves, link);
    const std::vector<Vec2> points = traceFlight(mover_, link);
    for (std::size_t i = 2; i < points.size(); ++i) {
      if (points[i - 1].y < deck.y && points[i].y >= deck.y) {
        return std::abs(points[i - 1].x - deck.x) >= platform_.halfWidth() + mover_.halfWidth;
      }
    }
    return true;
  }

  const Terrain& terrain_;
  const LinkSet& links_;
  const Mover& mover_;
  const Platform& platform_;
  mutable ArcCache arcs_;
  int cols_;
  int rows_;
};

}  // namespace

std::uint32_t stepsToWalkAboard(const Mover& mover, const Platform& platform, const Dock& dock) {
  const double slack = std::max(platform.halfWidth() - mover.halfWidth, 0.0);
  const double distance = std::abs(platform.stop(dock.stop).x - dock.stand.x) - slack;
  return static_cast<std::uint32_t>(std::clamp(std::ceil(distance / mover.stride()), 0.0, 1e9));
}

Service surveyPlatform(const Terrain& terrain, const LinkSet& links, const Platform& platform) {
  const Surveyor surveyor(terrain, links, platform);
  Service service{.platform = platform.id, .slot = slotOf(platform.id), .docks = {}, .reach = {}, .isStale = false};
  for (int stop = 0; stop < platform.stopCount() && platform.stopCount() > 1; ++stop) {
    service.reach.include(surveyor.reachOf(platform.stop(stop)));
    surveyor.findDocks(stop, service.docks);
    const int next = platform.nextStop(stop, 1);
    if (next != Platform::kNoStop && surveyor.isClear(platform.stop(stop), platform.stop(next))) {
      service.clearStretches |= std::uint64_t{1} << static_cast<unsigned>(stop);
    }
  }
  return service;
}

const Dock* Service::findDock(int stop, CellCoord cell) const {
  const auto found =
      std::ranges::find_if(docks, [&](const Dock& dock) { return dock.stop == stop && dock.cell == cell; });
  return found == docks.end() ? nullptr : &*found;
}

// A rider who turns up at a random moment finds the platform there, or waits for half of its absence on average.
void Service::addRides(const LinkSet& links, const Platform& vehicle, std::vector<ExtraLink>& extras) const {
  const double wait = vehicle.settings().waitTime;
  const double period = vehicle.period();
  const double expectedWait = period > 0 ? ((period - wait) * (period - wait) / (2 * period)) + (wait / 2) : 0;
  const auto addRidesTo = [&](const Dock& on, int stop, double seconds) {
    const NodeId from = links.usableAt(on.cell.col, on.cell.row);
    for (const Dock& off : docks) {
      const NodeId to = off.stop == stop ? links.usableAt(off.cell.col, off.cell.row) : kNoNode;
      if (from != kNoNode && to != kNoNode && to != from && off.leavingSeconds < kInfinity) {
        extras.push_back({from, to, LinkType::Ride, seconds + off.leavingSeconds, on.entry(),
                          off.isLevel ? off.stand : off.leaving.landing, RideTag{slot, on.stop, stop}.pack()});
      }
    }
  };
  for (const Dock& on : docks) {
    for (const int direction : {1, -1}) {
      double seconds = expectedWait + on.boardingSeconds;
      for (int stop = on.stop; seconds < kInfinity;) {
        const int next = vehicle.nextStop(stop, direction);
        if (next == Platform::kNoStop || next == on.stop ||
            ((clearStretches >> static_cast<unsigned>(direction > 0 ? stop : next)) & 1U) == 0) {
          break;
        }
        seconds += vehicle.travelSeconds(stop, next);
        addRidesTo(on, next, seconds);
        seconds += wait;
        stop = next;
      }
    }
  }
}

}  // namespace ledgenav
