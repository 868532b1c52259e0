#include "agent/tile_body.hpp"

#include <algorithm>

namespace ledgenav {
namespace {

constexpr double kLongestStride = 0.125;
// A body that has left the level comes to rest this many rows from it, where its numbers stay small.
constexpr double kOutskirts = 1024;
constexpr int kFreeingReach = 4;
constexpr double kWedged = 0.002;

std::uint64_t lowBits(int count) { return (std::uint64_t{1} << static_cast<unsigned>(count)) - 1; }

double towardsZero(double value, double amount) { return value - std::clamp(value, -amount, amount); }

}  // namespace

void TileBody::step(const BodyCommand& command) {
  const Gravity& gravity = mover_->gravity;
  const double dt = gravity.timeStep;
  Vec2& velocity = state_->velocity;
  if (command.setsVx) {
    velocity.x = command.velocity.x;
  } else if (state_->isGrounded) {
    velocity.x = towardsZero(velocity.x, gravity.acceleration * dt);
  }
  velocity.y = command.setsVy ? command.velocity.y : velocity.y;
  oneWayTop_ = command.dropsThrough ? command.dropLevel + (2 * kSkin) : -kInfinity;

  double dx = velocity.x * dt;
  const double fromY = state_->position.y;
  if (state_->isGrounded && velocity.y >= 0 && !command.isWeightless && !command.dropsThrough) {
    velocity.y = 0;
    dx = carrier_ != nullptr ? ride(dx) : walk(dx);
    if (carrier_ == nullptr && !platforms_.empty()) {
      mount(platformMet(fromY, mover_->stepHeight + kFlush));
    }
    if (state_->isGrounded) {
      return;
    }
  }
  carrier_ = nullptr;
  const Gravity::State next =
      command.isWeightless ? Gravity::State{velocity.y * dt, velocity.y} : gravity.step({0, velocity.y});
  velocity.y = next.vy;
  fly(dx, next.y);
  if (!platforms_.empty()) {
    mount(platformMet(fromY, 0));
  }
  state_->position.y = std::clamp(state_->position.y, -kOutskirts, terrain_->height() + kOutskirts);
}

void TileBody::settle() {
  Vec2& feet = state_->position;
  freeFromSolids();
  const auto support = highestSupport(*terrain_, mover_->boxAt(feet.x), Span::point(feet.y).grown(kFlush), -kInfinity);
  state_->isGrounded = support && mover_->canStandOn(*support) && mover_->fitsAt(*terrain_, {feet.x, support->y});
  if (state_->isGrounded) {
    feet.y = support->y;
    return;
  }
  for (const Platform* platform : platforms_) {
    if (platform->holds(mover_->boxAt(feet.x), feet.y, kFlush)) {
      mount(platform);
    }
  }
}

// The quick answer for most steps, from the bit rows. False only means that the exact tests must decide.
bool TileBody::isClearOfTiles(Span xs, double top, double bottom) const {
  if (!(xs.lo() >= 0 && xs.hi() <= terrain_->width() && xs.length() < BitGrid::kWindowCols - 2)) {
    return false;
  }
  const int col = static_cast<int>(xs.lo() + kSkin);
  const int lastRow = std::min(floorToInt(bottom - kSkin), terrain_->height() - 1);
  const bool hasShapes = terrain_->mayHaveShapes();
  std::uint64_t taken = 0;
  for (int row = std::max(floorToInt(top + kSkin), 0); row <= lastRow; ++row) {
    taken |= terrain_->solids().window(col, row) | (hasShapes ? terrain_->shaped().window(col, row) : 0);
  }
  return (taken & lowBits(static_cast<int>(xs.hi() - kSkin) - col + 1)) == 0;
}

// `xs` must have passed `isClearOfTiles`.
bool TileBody::hasFloorTile(Span xs, int row) const {
  if (row < 0 || row >= terrain_->height()) {
    return false;
  }
  const int col = static_cast<int>(xs.lo() + kSkin);
  const std::uint64_t floors = terrain_->solids().window(col, row) | terrain_->platforms().window(col, row);
  return (floors & lowBits(static_cast<int>(xs.hi() - kSkin) - col + 1)) != 0;
}

double TileBody::slide(double dx) const {
  const Vec2 feet = state_->position;
  const Span limits = Span::point(feet.x) | Span::point(feet.x + dx);
  return freeSpanAround(*terrain_, mover_->bandAt(feet.y), mover_->halfWidth, feet.x, limits).clamp(feet.x + dx);
}

// The part of a rise, a negative `dy`, that the ceiling at `x` allows.
double TileBody::riseLimit(double x, double dy) const {
  const double head = state_->position.y - mover_->height;
  const auto allows = [&](double rise) {
    return isFree(*terrain_, {head + rise, state_->position.y}, mover_->boxAt(x));
  };
  if (allows(dy)) {
    return dy;
  }
  double free = 0;
  while (free - dy > kSkin) {
    const double middle = (free + dy) / 2;
    (allows(middle) ? free : dy) = middle;
  }
  return std::min(free + kSkin, 0.0);
}

// The first floor within `dy` under a body that has just come sideways from `fromX`.
std::optional<Support> TileBody::floorBelow(double fromX, double dy) const {
  const Vec2 feet = state_->position;
  const Span xs = mover_->boxAt(feet.x);
  if (terrain_->mayHaveShapes()) {
    // Moving into a one-way slope from above puts its surface over the feet.
    const double top = feet.y - (std::abs(feet.x - fromX) * mover_->maxSteepness);
    const auto slope = highestSupport(*terrain_, xs, {top, feet.y}, std::max(top, oneWayTop_));
    if (slope && slope->isOneWay && slope->y < feet.y && mover_->fitsAt(*terrain_, {feet.x, slope->y})) {
      const Fill fill = terrain_->at(slope->cell.col, slope->cell.row).fill;
      const double front = fromX + std::copysign(mover_->halfWidth, feet.x - fromX);
      if (fill >= kFirstShape && surfaceY(terrain_->shapeOf(fill), slope->cell, front) >= feet.y - kSkin) {
        return slope;
      }
    }
  }
  // A box that has slid up against a slope is in it by the skin.
  return highestSupport(*terrain_, xs, {feet.y - (4 * kSkin), feet.y + dy}, std::max(feet.y, oneWayTop_));
}

// The highest platform that was at most `reach` above feet at `fromY`, and is now no lower than them. A body that has
// just run off the ground also steps down by `reach`.
const Platform* TileBody::platformMet(double fromY, double reach) const {
  const Vec2 feet = state_->position;
  const double lowest = feet.y + (state_->isGrounded ? 0 : reach) + kSkin;
  const Platform* best = nullptr;
  for (const Platform* platform : platforms_) {
    const double y = platform->position().y;
    const double before = std::max(platform->previous().y, y);
    if (y <= lowest && before >= std::max(fromY - reach - kSkin, oneWayTop_) &&
        platform->holds(mover_->boxAt(feet.x), y, 0) && (best == nullptr || y < best->position().y) &&
        state_->velocity.y >= std::min(platform->velocity().y, 0.0) && mover_->fitsAt(*terrain_, {feet.x, y})) {
      best = platform;
    }
  }
  return best;
}

void TileBody::mount(const Platform* platform) {
  if (platform != nullptr) {
    carrier_ = platform;
    state_->position.y = platform->position().y;
    state_->velocity.y = 0;
    state_->isGrounded = true;
  }
}

// False if the body is inside a solid with no room nearby, where it then stays.
bool TileBody::freeFromSolids() {
  Vec2& feet = state_->position;
  if (mover_->fitsAt(*terrain_, feet)) {
    return true;
  }
  const Span xs = mover_->boxAt(feet.x);
  const double lift = 0.5 + (mover_->halfWidth * mover_->maxSteepness);
  const auto support = highestSupport(*terrain_, xs, {feet.y - lift, feet.y}, kInfinity);
  const Vec2 from = feet;
  double nearest = kInfinity;
  if (support && mover_->fitsAt(*terrain_, {feet.x, support->y})) {
    feet.y = support->y;
    nearest = from.y - feet.y;
    // Feet that are put on the surface of a slope mean the box that rests there.
    if (terrain_->at(support->cell.col, support->cell.row).fill >= kFirstShape) {
      return true;
    }
  }
  for (int row = -kFreeingReach; row <= kFreeingReach; ++row) {
    const double y = row == 0 ? from.y : std::round(from.y) + row;
    for (int col = -kFreeingReach; col <= kFreeingReach; ++col) {
      const double edge = std::round(from.x) + col;
      for (const double x : {from.x, edge - mover_->halfWidth, edge + mover_->halfWidth}) {
        const double distance = std::abs(x - from.x) + std::abs(y - from.y);
        if (distance < nearest && mover_->fitsAt(*terrain_, {x, y})) {
          nearest = distance;
          feet = {x, y};
        }
      }
    }
  }
  return nearest < kInfinity;
}

double TileBody::walk(double dx) {
  Vec2& feet = state_->position;
  const int row = static_cast<int>(feet.y);
  const Span xs = mover_->boxAt(feet.x + dx);
  if (row == feet.y && std::abs(dx) <= 2 * mover_->halfWidth &&
      isClearOfTiles(xs | mover_->boxAt(feet.x), feet.y - mover_->height, feet.y) && hasFloorTile(xs, row)) {
    feet.x += dx;
    return 0;
  }
  if (!freeFromSolids()) {
    return 0;
  }
  const int strides = std::max(ceilToInt(std::abs(dx) / kLongestStride), 1);
  for (int i = 1; i <= strides; ++i) {
    if (!walkStride(dx / strides)) {
      state_->velocity.x = 0;
      return 0;
    }
    if (!state_->isGrounded) {
      return dx / strides * (strides - i);
    }
  }
  return 0;
}

// False if something is in the way.
bool TileBody::walkStride(double dx) {
  Vec2& feet = state_->position;
  const auto tryAt = [&](double x) {
    GroundStep step = followGround(*terrain_, *mover_, x, feet.y, std::max(std::abs(x - feet.x), kGroundProbe));
    if (step.support.isOneWay && !mover_->canStandOn(step.support) && mover_->fitsAt(*terrain_, {x, feet.y})) {
      // A one-way ramp that is too steep to walk up is walked through.
      const auto floor = highestSupport(*terrain_, mover_->boxAt(x), Span::point(feet.y), -kInfinity);
      step = floor && mover_->canStandOn(*floor) ? GroundStep{GroundStep::Outcome::Grounded, *floor} : step;
    }
    if (step.outcome == GroundStep::Outcome::Blocked) {
      return false;
    }
    state_->isGrounded = step.outcome == GroundStep::Outcome::Grounded;
    feet = {x, state_->isGrounded ? step.support.y : feet.y};
    return true;
  };
  if (tryAt(feet.x + dx)) {
    return true;
  }
  // The baker's own short strides get past whatever it found a way past.
  const int probes = ceilToInt(std::abs(dx) / kGroundProbe);
  int done = 0;
  while (done < probes && tryAt(feet.x + (dx / probes))) {
    ++done;
  }
  if (done < probes) {
    tryAt(slide(dx / probes));
  }
  return done == probes;
}

double TileBody::ride(double dx) {
  Vec2& feet = state_->position;
  const Platform& platform = *carrier_;
  const double wanted = dx + platform.position().x - platform.previous().x;
  const double dy = platform.position().y - feet.y;
  const Vec2 next{feet.x + wanted, platform.position().y};
  const bool staysAboard = platform.holds(mover_->boxAt(next.x), next.y, 0);
  if (staysAboard && mover_->fitsAt(*terrain_, next) && slide(wanted) == next.x && std::abs(dy) < mover_->height) {
    feet = next;
    return 0;
  }
  // Off its end, or something is in the way: the terrain has the first say.
  carrier_ = nullptr;
  const GroundStep ashore = followGround(*terrain_, *mover_, next.x, feet.y, std::max(std::abs(wanted), kGroundProbe));
  if (ashore.outcome == GroundStep::Outcome::Grounded) {
    return walk(wanted);
  }
  feet.x = slide(wanted);
  state_->isGrounded = false;
  const bool isStopped =
      dy < 0 ? riseLimit(feet.x, dy) != dy
             : highestSupport(*terrain_, mover_->boxAt(feet.x), {feet.y, next.y}, kInfinity).has_value();
  if (!isStopped && platform.holds(mover_->boxAt(feet.x), next.y, 0) && mover_->fitsAt(*terrain_, {feet.x, next.y})) {
    mount(&platform);
  }
  return 0;
}

void TileBody::fly(double dx, double dy) {
  Vec2& feet = state_->position;
  const Vec2 next{feet.x + dx, feet.y + dy};
  const Span xs = mover_->boxAt(feet.x) | mover_->boxAt(next.x);
  state_->isGrounded = false;
  const bool isClear =
      dy < 0 ? isClearOfTiles(xs, next.y - mover_->height, feet.y)
             : dy < 0.99 && isClearOfTiles(xs, feet.y - mover_->height, next.y + (2 * kSkin)) &&
                   (std::floor(next.y + kSkin) < feet.y - kSkin || !hasFloorTile(xs, floorToInt(next.y + kSkin)));
  if (isClear) {
    feet = next;
  } else if (!freeFromSolids()) {
    state_->velocity = {};
  } else if (dy < 0) {
    rise(dx, dy);
  } else {
    descend(dx, dy);
  }
}

// Up and then across, which clears a slope or a ledge; the other way round if only that clears a ceiling's corner.
void TileBody::rise(double dx, double dy) {
  Vec2& feet = state_->position;
  const double wantedX = feet.x + dx;
  const double allowed = riseLimit(feet.x, dy);
  if (allowed != dy && slide(dx) == wantedX && riseLimit(wantedX, dy) == dy) {
    feet = {wantedX, feet.y + dy};
    return;
  }
  feet.y += allowed;
  feet.x = slide(dx);
  state_->velocity = {feet.x == wantedX ? state_->velocity.x : 0, allowed == dy ? state_->velocity.y : 0};
}

// Across, down, and then what is left of the move across.
void TileBody::descend(double dx, double dy) {
  Vec2& feet = state_->position;
  const double fromX = feet.x;
  const double wantedX = fromX + dx;
  feet.x = slide(dx);
  const auto support = floorBelow(fromX, dy);
  if (!support) {
    feet.y += dy;
    feet.x = feet.x == wantedX ? wantedX : slide(wantedX - feet.x);
    state_->velocity.x = std::abs(feet.x - wantedX) < kSkin ? state_->velocity.x : 0;
    return;
  }
  // Even a lift by the skin would put the head in a ceiling that it only just fits under.
  if (support->y >= feet.y || mover_->fitsAt(*terrain_, {feet.x, support->y})) {
    feet.y = support->y;
  }
  if (!mover_->canStandOn(*support)) {
    slideDown(*support, dy);
    return;
  }
  state_->isGrounded = true;
  state_->velocity.y = 0;
  if (feet.x != wantedX) {
    walk(wantedX - feet.x);
  }
}

// A body that is wedged against the foot of a steep slope counts as standing, so that it can jump out.
void TileBody::slideDown(const Support& support, double dy) {
  const Shape& shape = terrain_->shapeOf(terrain_->at(support.cell.col, support.cell.row).fill);
  const double from = state_->position.x;
  const double dx = std::copysign(dy / support.steepness, shape.heightLeft - shape.heightRight);
  const double reached = slide(dx);
  // Going half of the way to an obstacle brings it to the bottom of a V, rather than from side to side.
  const double x = reached == from + dx ? reached : (from + reached) / 2;
  state_->isGrounded = reached != from + dx && std::abs(x - from) < kWedged;
  state_->velocity = {0, state_->isGrounded ? 0 : state_->velocity.y};
  state_->position.x = state_->isGrounded ? from : x;
}

}  // namespace ledgenav
