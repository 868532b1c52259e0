#include "agent/platform.hpp"

#include "agent/actor.hpp"
#include "motion/sweep.hpp"

namespace ledgenav {
namespace {

// A platform that the game moves is docked when it is this near to a stop, in cells.
constexpr double kDockingReach = 0.05;
constexpr std::size_t kFurthestForecast = 8 * kMaxPlatformStops;

// In columns, whatever the shape of the cells.
double lengthIn(const Frame& frame, Vec2 delta) { return lengthOf(frame.vectorToWorld(delta)) / frame.scale.x; }

}  // namespace

FieldTable PlatformSettings::fields() {
  using S = PlatformSettings;
  static constexpr Field kFields[] = {
      LEDGENAV_FIELD(S, width, Across, 0.05, 256, "The width of its top."),
      LEDGENAV_FIELD(S, speed, Across, 0.001, 1000, "Its speed between stops."),
      LEDGENAV_FIELD(S, waitTime, Number, 0, 3600, "Seconds that it stays at each stop."),
      LEDGENAV_FIELD(S, mode, Choice, 0, 1, "Whether it turns back at the last stop or goes on to the first.",
                     "pingPong|loop"),
      LEDGENAV_FIELD(S, isPaused, Flag, 0, 1, "Holds it where it is."),
      LEDGENAV_FIELD(S, isExternal, Flag, 0, 1, "The game moves it and reports where it is."),
  };
  return kFields;
}

FieldTable CustomLinkSettings::fields() {
  using S = CustomLinkSettings;
  static constexpr Field kFields[] = {
      LEDGENAV_FIELD(S, cost, Number, 0, 1e6, "Its cost in seconds. By default, its duration.", nullptr, true),
      LEDGENAV_FIELD(S, duration, Number, 0, 3600,
                     "Seconds that crossing it takes. By default its length at running speed, or none for a teleport.",
                     nullptr, true),
      LEDGENAV_FIELD(S, traversal, Choice, 0, 2,
                     "Whether the body moves along it in a straight line, appears at its end, or is moved by the game.",
                     "glide|teleport|manual"),
      LEDGENAV_FIELD(S, isBidirectional, Flag, 0, 1, "Whether it can be taken from its end to its start too."),
      LEDGENAV_FIELD(S, isEnabled, Flag, 0, 1, "A link that is switched off is not planned or entered."),
  };
  return kFields;
}

void Platform::configure(std::span<const Vec2> stops, const PlatformSettings& settings) {
  if (stops.empty() || stops.size() > kMaxPlatformStops) {
    fail(stops.empty() ? ErrorCode::InvalidArgument : ErrorCode::LimitExceeded,
         "stops must list from 1 to %zu points, not %zu", kMaxPlatformStops, stops.size());
  }
  std::vector<Vec2> inGrid(stops.size());
  bool isSameRoute = stops.size() == stops_.size();
  for (std::size_t i = 0; i < stops.size(); ++i) {
    inGrid[i] = checkedToGrid(frame_, stops[i], "stops");
    isSameRoute = isSameRoute && lengthOf(inGrid[i] - stops_[i]) < kSkin;
  }
  applySettings(settings);
  if (!isSameRoute) {
    stops_ = std::move(inGrid);
    position_ = previous_ = reported_ = stops_.front();
    docked_ = lastStop_ = 0;
    direction_ = 1;
    dockedSteps_ = 0;
  }
}

void Platform::applySettings(const PlatformSettings& settings) {
  validateFields(PlatformSettings::fields(), &settings);
  const PlatformSettings inCells = convertToCells(settings, frame_.cellSize());
  settings_ = settings;
  halfWidth_ = inCells.width.value / 2;
  speed_ = inCells.speed.value;
  waitSteps_ = static_cast<std::uint32_t>(std::round(settings.waitTime / timeStep_));
}

void Platform::report(Vec2 position) { reported_ = checkedToGrid(frame_, position, "the platform's position"); }

void Platform::step() {
  previous_ = position_;
  if (settings_.isExternal) {
    observe();
  } else if (!settings_.isPaused && stops_.size() > 1) {
    travel();
    reported_ = position_;
  }
}

void Platform::travel() {
  if (docked_ != kNoStop && dockedSteps_ < waitSteps_) {
    ++dockedSteps_;
    return;
  }
  docked_ = kNoStop;
  direction_ = heading();
  const int next = nextStop(lastStop_, direction_);
  const Vec2 delta = stop(next) - position_;
  const double distance = lengthIn(frame_, delta);
  if (distance <= (speed_ * timeStep_) + kSkin) {
    position_ = stop(next);
    dock(next);
  } else {
    position_ = position_ + (delta * (speed_ * timeStep_ / distance));
  }
}

// A platform that does not wait may never be seen exactly on a stop, so half a step's travel counts as there.
void Platform::observe() {
  position_ = reported_;
  const double reach = kDockingReach + (waitSteps_ == 0 ? speed_ * timeStep_ / 2 : 0);
  if (docked_ != kNoStop && lengthIn(frame_, stop(docked_) - position_) <= reach) {
    // One that overstays, such as a lift that waits for its rider, is given a fresh wait.
    dockedSteps_ = dockedSteps_ > waitSteps_ + (2 * kDockingReach / (speed_ * timeStep_)) + 2 ? 0 : dockedSteps_ + 1;
    return;
  }
  docked_ = kNoStop;
  for (int index = 0; index < stopCount() && docked_ == kNoStop; ++index) {
    if (lengthIn(frame_, stop(index) - position_) <= reach) {
      direction_ = index < lastStop_ ? -1 : 1;
      dock(index);
    }
  }
}

void Platform::dock(int index) {
  docked_ = lastStop_ = index;
  dockedSteps_ = 0;
}

PlatformState Platform::state() const {
  return {graph_, frame_.toWorld(position_), frame_.vectorToWorld(velocity()), 2 * halfWidth_ * frame_.scale.x, docked_,
          loops()};
}

int Platform::nextStop(int index, int direction) const {
  if (loops()) {
    return direction > 0 ? (index + 1) % stopCount() : kNoStop;
  }
  const int next = index + direction;
  return next >= 0 && next < stopCount() ? next : kNoStop;
}

int Platform::heading() const { return nextStop(lastStop_, direction_) == kNoStop ? -direction_ : direction_; }

double Platform::travelSeconds(int from, int to) const { return lengthIn(frame_, stop(to) - stop(from)) / speed_; }

double Platform::period() const {
  double seconds = 0;
  for (int index = 0; index < (loops() ? stopCount() : stopCount() - 1); ++index) {
    seconds += travelSeconds(index, nextStop(index, 1)) + settings_.waitTime;
  }
  return loops() ? seconds : 2 * seconds;
}

double Platform::nextVisit(int index, int heading, double after) const {
  const auto stepsFor = [&](Vec2 delta) {
    return std::max(std::ceil((lengthIn(frame_, delta) - kSkin) / (speed_ * timeStep_)), 1.0);
  };
  int at = lastStop_;
  int direction = this->heading();
  double arrival = static_cast<double>(stepsLeft()) - waitSteps_;
  if (stopCount() < 2 || settings_.isPaused) {
    return docked_ == index ? 0 : kInfinity;
  }
  if (docked_ == kNoStop) {
    at = nextStop(at, direction);
    arrival = stepsFor(stop(at) - position_);
  }
  for (std::size_t visits = 0; visits < kFurthestForecast; ++visits) {
    direction = nextStop(at, direction) == kNoStop ? -direction : direction;
    if (at == index && heading * direction >= 0 && arrival + waitSteps_ >= after) {
      return arrival;
    }
    const int next = nextStop(at, direction);
    arrival += waitSteps_ + stepsFor(stop(next) - stop(at));
    at = next;
  }
  return kInfinity;
}

void Platform::transfer(Archive& archive) {
  PlatformSettings settings = settings_;
  archive.fields(PlatformSettings::fields(), &settings);
  applySettings(settings);
  stops_.resize(archive.count(stops_.size()));
  for (Vec2& point : stops_) {
    transferBounded(archive, point);
  }
  for (Vec2* point : {&position_, &previous_, &reported_}) {
    transferBounded(archive, *point);
  }
  archive(docked_, lastStop_, direction_, dockedSteps_);
  archive.require(stops_.size() <= kMaxPlatformStops && docked_ >= kNoStop && docked_ < stopCount() && lastStop_ >= 0 &&
                      lastStop_ < stopCount() && (direction_ == 1 || direction_ == -1),
                  "a platform is off its route");
}

}  // namespace ledgenav
