#include <algorithm>

#include "ledgenav/debug.hpp"

namespace ledgenav {
namespace {

using enum DebugShape;

constexpr auto kStyles = std::to_array<DebugStyle>({
    {Fills, 0x7FA6FF, 16},     // FreeSpace
    {Fills, 0x4ADE80, 30},     // Reachable
    {Fills, 0xFF4D5E, 55},     // Trap
    {Fills, 0x8B7CF6, 45},     // SearchClosed
    {Fills, 0x22D3EE, 70},     // SearchOpen
    {Boxes, 0xFFFFFF, 16},     // SweptBody
    {Lines, 0x38BDF8, 45},     // Path
    {Lines, 0xFFFFFF, 85},     // Walk
    {Lines, 0xFFE14D, 85},     // Jump
    {Lines, 0x4D94FF, 85},     // Fall
    {Lines, 0xFF5CF0, 85},     // DropThrough
    {Lines, 0x8CFFD2, 85},     // Climb
    {Lines, 0xFF9A33, 85},     // Ride
    {Lines, 0xB18CFF, 85},     // Custom
    {Dots, 0x8A909C, 100},     // UnusableNode
    {Dots, 0x4ADE80, 100},     // Node
    {Dots, 0xFF9A33, 100},     // OneWayNode
    {Lines, 0xFF9A33, 40},     // PlatformRoute
    {Fills, 0xFF9A33, 100},    // Platform
    {Circles, 0xFCA5A5, 70},   // Patrol
    {Lines, 0x8A909C, 45},     // SightBlocked
    {Lines, 0xFF6B6B, 70},     // SightClear
    {Circles, 0xFFE14D, 100},  // Spot
    {Circles, 0x38BDF8, 100},  // Destination
    {Boxes, 0x4ADE80, 100},    // Target
    {Boxes, 0x38BDF8, 100},    // Agent
    {Boxes, 0xFF6B6B, 100},    // Enemy
    {Circles, 0xFFD9A0, 100},  // Projectile
});
static_assert(kStyles.size() == kDebugRoleCount);

Vec2 leastOf(Vec2 a, Vec2 b) { return {std::min(a.x, b.x), std::min(a.y, b.y)}; }
Vec2 greatestOf(Vec2 a, Vec2 b) { return {std::max(a.x, b.x), std::max(a.y, b.y)}; }

}  // namespace

DebugStyle styleOf(DebugRole role) { return kStyles.at(static_cast<std::size_t>(role)); }

DebugRole roleOf(LinkType type) {
  return static_cast<DebugRole>(static_cast<int>(DebugRole::Walk) + static_cast<int>(type));
}

bool DebugDrawing::shows(Vec2 a, Vec2 b) const {
  const Vec2 min = leastOf(a, b);
  const Vec2 max = greatestOf(a, b);
  return min.x <= view_.max.x && max.x >= view_.min.x && min.y <= view_.max.y && max.y >= view_.min.y;
}

void DebugDrawing::dot(DebugRole role, Vec2 at) {
  if (shows(at, at)) {
    add(role, {at.x, at.y});
  }
}

void DebugDrawing::line(DebugRole role, Vec2 from, Vec2 to) {
  if (from != to && shows(from, to)) {
    add(role, {from.x, from.y, to.x, to.y});
  }
}

void DebugDrawing::box(DebugRole role, Vec2 a, Vec2 b) {
  if (shows(a, b)) {
    const Vec2 min = leastOf(a, b);
    const Vec2 size = greatestOf(a, b) - min;
    add(role, {min.x, min.y, size.x, size.y});
  }
}

void DebugDrawing::circle(DebugRole role, Vec2 centre, double radius) {
  const Vec2 reach{radius, radius};
  if (shows(centre - reach, centre + reach)) {
    add(role, {centre.x, centre.y, radius});
  }
}

void DebugDrawing::add(DebugRole role, std::initializer_list<double> numbers) {
  for (const double number : numbers) {
    coords_.at(static_cast<std::size_t>(role)).push_back(number);
  }
}

}  // namespace ledgenav
