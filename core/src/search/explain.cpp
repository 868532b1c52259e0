#include "search/explain.hpp"

#include <algorithm>
#include <cstdio>
#include <utility>

#include "bake/single_flight.hpp"
#include "search/attempt.hpp"
#include "search/trial.hpp"

namespace ledgenav {
namespace {

// Up to this many cells, every trial bakes the whole level. Beyond it, only a window round the gap.
constexpr int kMostTrialCells = 16384;
constexpr int kWindowCols = 48;
constexpr int kWindowRows = 32;

// By Obstacle. Each may use the shortfall.
constexpr std::array kSentences{
    "The goal can be reached.",
    "There is nowhere to stand near the start.",
    "There is nowhere to stand near the goal.",
    "The jump is too high by %.3g.",
    "The jump is too far by %.3g.",
    "The jump is blocked.",
    "The body is too tall by %.3g.",
    "The body is too wide by %.3g.",
    "A hazard is in the way.",
    "The fall is too long by %.3g.",
    "The slope is too steep.",
    "The way needs a ladder, and the body cannot climb.",
    "The way leads down through a platform, and the body cannot drop.",
    "There is too little room to get up to speed or to stop.",
    "The way crosses an area that the body keeps out of.",
    "The way needs a closed door, or a custom link that is off or whose animation the body lacks.",
    "Solid ground closes off the goal.",
};

template <class... Values>
void append(std::string& text, const char* format, Values... values) {
  std::array<char, 160> buffer{};
  std::snprintf(buffer.data(), buffer.size(), format, values...);
  text += buffer.data();
}

int distance(CellCoord a, CellCoord b) { return std::abs(a.col - b.col) + std::abs(a.row - b.row); }

Terrain cropped(const Terrain& terrain, CellBox box) {
  Terrain part(box.right - box.left + 1, box.bottom - box.top + 1);
  for (const Shape& shape : terrain.shapes()) {
    part.addShape(shape);
  }
  for (const std::string& name : terrain.areaNames()) {
    part.addArea(name);
  }
  for (int row = box.top; row <= box.bottom; ++row) {
    for (int col = box.left; col <= box.right; ++col) {
      part.set({col - box.left, row - box.top}, terrain.at(col, row));
    }
  }
  return part;
}

// Works in grid space; `finish` converts.
class Explainer {
 public:
  Explainer(const Terrain& terrain, const Frame& frame, const Physics& physics, Navigator& navigator)
      : terrain_(terrain), frame_(frame), physics_(physics), navigator_(navigator), mover_(navigator.mover()) {}

  Explanation explain(const Trip& trip) {
    const Vec2 from = frame_.toGrid(trip.from);
    const Vec2 to = frame_.toGrid(trip.to);
    start_ = navigator_.startNode(terrain_, from);
    goal_ = navigator_.goalNode(terrain_, to);
    const Snapper anyNode(terrain_, links().nodes());
    const auto startCell = start_ == kNoNode ? anyNode.nearest(from) : links().stand(start_).cell();
    const auto goalCell = goal_ == kNoNode ? anyNode.ground(to) : links().stand(goal_).cell();
    result_.takeoff = from;
    result_.landing = to;
    if (!startCell || !goalCell) {
      result_.reason = startCell ? Obstacle::NoGoal : Obstacle::NoStart;
    } else if (navigator_.canReach(start_, goal_)) {
      result_.reason = Obstacle::None;
    } else if (!blameClosedPassage(trip.passages)) {
      diagnose(*startCell, *goalCell);
    }
    return finish();
  }

 private:
  [[nodiscard]] const LinkSet& links() const { return navigator_.links(); }
  [[nodiscard]] bool isReached(CellCoord cell) const {
    return navigator_.canReach(start_, links().usableAt(cell.col, cell.row));
  }
  [[nodiscard]] Vec2 positionOf(CellCoord cell) const { return links().stand(links().idOf(cell)).position(); }

  // Goes through every passage that can be reached, and blames the first one on a way to the goal.
  bool blameClosedPassage(const std::vector<Passage>& passages) {
    const auto nodeAt = [&](Vec2 point) { return navigator_.goalNode(terrain_, frame_.toGrid(point)); };
    std::vector<std::pair<NodeId, const Passage*>> exits{{start_, nullptr}};
    std::vector<bool> isTaken(passages.size());
    for (std::size_t next = 0; next < exits.size(); ++next) {
      const auto [node, first] = exits[next];
      if (first != nullptr && navigator_.canReach(node, goal_)) {
        result_.reason = Obstacle::LinkClosed;
        result_.takeoff = frame_.toGrid(first->from);
        result_.landing = frame_.toGrid(first->to);
        return true;
      }
      for (std::size_t i = 0; i < passages.size(); ++i) {
        if (!isTaken[i] && navigator_.canReach(node, nodeAt(passages[i].from))) {
          isTaken[i] = true;
          if (!navigator_.canReach(node, nodeAt(passages[i].to))) {
            exits.emplace_back(nodeAt(passages[i].to), first == nullptr ? &passages[i] : first);
          }
        }
      }
    }
    return false;
  }

  template <class Test>
  [[nodiscard]] CellCoord nearestTo(CellCoord centre, CellCoord best, Test test) const {
    links().nodes().forEachIn({0, kSkyRow, kMaxLevelSide, kMaxLevelSide}, [&](CellCoord cell) {
      best = distance(cell, centre) < distance(best, centre) && test(cell) ? cell : best;
    });
    return best;
  }

  // The closest that the start's side and the goal's side come, as far as greedy choices find it. If that is still far,
  // there are several obstacles, and the gap is the first of them.
  [[nodiscard]] std::pair<CellCoord, CellCoord> findGap(CellCoord start, CellCoord goal) const {
    const auto isStartSide = [&](CellCoord cell) { return isReached(cell); };
    const auto idAt = [&](CellCoord cell) { return links().usableAt(cell.col, cell.row); };
    const CellCoord front = nearestTo(goal, start, isStartSide);
    CellCoord far = nearestTo(front, goal, [&](CellCoord cell) { return navigator_.canReach(idAt(cell), goal_); });
    if (distance(front, far) > kWindowRows) {
      far = nearestTo(front, far, [&](CellCoord cell) {
        return idAt(cell) != kNoNode && distance(cell, goal) < distance(front, goal);
      });
    }
    return {nearestTo(far, start, isStartSide), far};
  }

  // Also notes the moves that would do, unless the trouble is plainly not a jump.
  std::optional<Remedy> runTrials(const Trials& trials, bool isRestOpen) {
    using enum Obstacle;
    std::optional<Remedy> remedy = trials.smallestRemedy(mover_);
    if (!remedy || remedy->cause == TooHigh || remedy->cause == TooFar || remedy->cause == NeedsRunUp) {
      for (const Remedy& move : trials.addedMoves(mover_.profile)) {
        result_.moveFixes.push_back({move.fix.field, move.fix.value, isRestOpen});
      }
    }
    return remedy;
  }

  [[nodiscard]] std::optional<Remedy> findRemedy(CellCoord start, CellCoord goal, CellCoord near, CellCoord far) {
    const Trials whole(terrain_, physics_, frame_.cellSize(), start, goal);
    if (terrain_.width() * terrain_.height() <= kMostTrialCells) {
      return runTrials(whole, true);
    }
    const CellBox box{std::max(near.col - kWindowCols, 0), std::max(near.row - kWindowRows, 0),
                      std::min(near.col + kWindowCols, terrain_.width() - 1),
                      std::min(near.row + kWindowRows, terrain_.height() - 1)};
    const auto inBox = [&](CellCoord cell) { return CellCoord{cell.col - box.left, cell.row - box.top}; };
    const Terrain window = cropped(terrain_, box);
    // A move takes no way away, so it needs no bake of the whole level, which would be slow with it.
    const bool isRestOpen = navigator_.canReach(links().usableAt(far.col, far.row), goal_);
    auto remedy = runTrials(Trials(window, physics_, frame_.cellSize(), inBox(near), inBox(far)), isRestOpen);
    if (!remedy) {
      return std::nullopt;
    }
    const Vec2 shift{static_cast<double>(box.left), static_cast<double>(box.top)};
    for (TrialHop& hop : remedy->path) {
      hop.from = {hop.from.col + box.left, hop.from.row + box.top};
      hop.to = {hop.to.col + box.left, hop.to.row + box.top};
      hop.link.takeoff = hop.link.takeoff + shift;
      hop.link.landing = hop.link.landing + shift;
    }
    remedy->fix.opensTrip = whole.pathFor(remedy->profile).has_value();
    return remedy;
  }

  void diagnose(CellCoord start, CellCoord goal) {
    (void)navigator_.regionOf(links().idOf(start));
    const auto [near, far] = findGap(start, goal);
    TrialHop hop{near, far, {}};
    hop.link.takeoff = positionOf(near);
    hop.link.landing = positionOf(far);
    if (isWalledOff(terrain_, start, goal)) {
      result_.reason = Obstacle::Sealed;
      show(hop.link, retraceLink(terrain_, mover_, {hop.link.takeoff, hop.link.landing}));
      return;
    }
    if (links().hasZones() && Trials(terrain_, physics_, frame_.cellSize(), start, goal).pathFor(mover_.profile)) {
      result_.reason = Obstacle::LinkClosed;
      show(hop.link, {});
      return;
    }
    const auto remedy = findRemedy(start, goal, near, far);
    if (!remedy) {
      blameJump(hop, 0);
      return;
    }
    const auto firstNew = std::ranges::find_if(remedy->path, [&](const TrialHop& at) { return !isReached(at.to); });
    result_.fix = remedy->fix;
    blame(*remedy, firstNew == remedy->path.end() ? hop : *firstNew);
  }

  void blame(const Remedy& remedy, const TrialHop& hop) {
    using enum Obstacle;
    const double value = remedy.fix.value;
    if (remedy.cause == TooHigh || remedy.cause == TooFar) {
      blameJump(hop, remedy.cause == TooHigh ? value - mover_.jumpHeight : 0);
      return;
    }
    result_.reason = remedy.cause;
    const Field* field =
        remedy.cause == AreaForbidden ? nullptr : &findField(MovementProfile::fields(), remedy.fix.field);
    if (remedy.cause == BodyTooTall || remedy.cause == BodyTooWide || remedy.cause == FallTooLong) {
      result_.shortfall = std::abs(value - readField(*field, &mover_.profile).value);
    }
    const Mover changed(remedy.profile, physics_, frame_.cellSize());
    const std::vector<Vec2> way = traceFlight(changed, hop.link);
    const bool isInTheWay = remedy.cause == BodyTooTall || remedy.cause == BodyTooWide || remedy.cause == Hazard;
    show(hop.link, isInTheWay ? retraceLink(terrain_, mover_, way) : Attempt{way, std::nullopt});
  }

  // `extraHeight` is how much more jump would do, if that is known.
  void blameJump(const TrialHop& trial, double extraHeight) {
    Link hop = trial.link;
    const Span from = Run::around(links(), links().idsFrom(trial.from)).xs;
    const Span to = Run::around(links(), links().idsFrom(trial.to)).xs;
    if ((from & to).isEmpty()) {
      hop.takeoff.x = from.clamp(to.middle());
      hop.landing.x = to.clamp(from.middle());
    }
    hop.type = mover_.jumpSpeed > 0 ? LinkType::Jump : LinkType::Fall;
    const Vec2 delta = hop.landing - hop.takeoff;
    Attempt attempt = attemptLink(terrain_, mover_, hop, false);
    if (Attempt late = attemptLink(terrain_, mover_, hop, true); attempt.hitsHead && !late.hitsHead) {
      attempt = std::move(late);
    }
    const auto steps = mover_.gravity.landingStep(mover_.jumpSpeed, delta.y);
    const double missing = std::abs(delta.x) - (steps.value_or(1) - 1) * mover_.stride();
    const bool hasMoves = mover_.profile.airJumps > 0 || mover_.canWallJump() || mover_.dashSteps > 0;
    if (hasMoves && extraHeight > 0) {
      // One jump is no measure of this body, so the shortfall is what its jump lacks.
      result_.reason = delta.y < 0 ? Obstacle::TooHigh : Obstacle::Blocked;
      result_.shortfall = extraHeight;
    } else if (-delta.y + mover_.margin.y > mover_.jumpHeight && delta.y < 0) {
      result_.reason = Obstacle::TooHigh;
      result_.shortfall = std::max(-delta.y - mover_.jumpHeight, mover_.margin.y);
    } else if (missing > 0 && (!attempt.cell || attempt.cell->row >= hop.landing.y - kSkin)) {
      result_.reason = Obstacle::TooFar;
      result_.shortfall = missing;
    } else {
      result_.reason = extraHeight > 0 && !attempt.hitsHead ? Obstacle::TooHigh : Obstacle::Blocked;
      result_.shortfall = attempt.hitsHead ? 0 : extraHeight;
    }
    show(hop, attempt);
  }

  void show(const Link& hop, const Attempt& attempt) {
    result_.takeoff = hop.takeoff;
    result_.landing = hop.landing;
    result_.arc = attempt.feet;
    result_.cell = attempt.cell;
    hitsHead_ = attempt.hitsHead;
  }

  Explanation finish() {
    const Vec2 size = frame_.cellSize();
    result_.shortfall *=
        result_.reason == Obstacle::TooFar || result_.reason == Obstacle::BodyTooWide ? size.x : size.y;
    result_.takeoff = frame_.toWorld(result_.takeoff);
    result_.landing = frame_.toWorld(result_.landing);
    for (Vec2& point : result_.arc) {
      point = frame_.toWorld(point);
    }
    append(result_.message, kSentences[static_cast<std::size_t>(result_.reason)], result_.shortfall);
    if (result_.cell) {
      append(result_.message, " The %s hits cell (%d, %d).", hitsHead_ ? "head" : "body", result_.cell->col,
             result_.cell->row);
    }
    if (result_.fix && result_.reason != Obstacle::AreaForbidden) {
      append(result_.message, " With %s it gets %s.", settle(*result_.fix).c_str(),
             result_.fix->opensTrip ? "there" : "past this");
    }
    const char* lead = " A move would do:";
    for (ProfileFix& fix : result_.moveFixes) {
      append(result_.message, "%s %s", std::exchange(lead, ", or"), settle(fix).c_str());
    }
    result_.message += result_.moveFixes.empty() ? "" : ".";
    return std::move(result_);
  }

  // Converts the fix to world units, and returns it as an option would be written.
  std::string settle(ProfileFix& fix) const {
    const FieldKind kind = findField(MovementProfile::fields(), fix.field).kind;
    fix.value *=
        (kind == FieldKind::Across ? frame_.cellSize().x : 1) * (kind == FieldKind::Upright ? frame_.cellSize().y : 1);
    std::string value = fix.value == 0 ? "false" : "true";
    if (fix.value == kInfinity) {
      value = "Infinity";
    } else if (kind != FieldKind::Flag) {
      append(value = "", "%.6g", fix.value);
    }
    return fix.field + (": " + value);
  }

  const Terrain& terrain_;
  const Frame& frame_;
  const Physics& physics_;
  Navigator& navigator_;
  const Mover& mover_;
  NodeId start_ = kNoNode;
  NodeId goal_ = kNoNode;
  Explanation result_;
  bool hitsHead_ = false;
};

}  // namespace

Explanation explainTrip(const Terrain& terrain, const Frame& frame, const Physics& physics, Navigator& navigator,
                        const Trip& trip) {
  return Explainer(terrain, frame, physics, navigator).explain(trip);
}

}  // namespace ledgenav
