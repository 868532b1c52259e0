#include "enemy/track.hpp"

#include "motion/sweep.hpp"

namespace ledgenav {
namespace {

constexpr double kVelocitySmoothing = 0.1;
constexpr double kLongestHop = 1.2;
// In cells: a longer move in one step is a teleport.
constexpr double kLongestStride = 3;
// In rows: feet this near a surface stand on it.
constexpr double kContact = 0.1;
// In rows: how far the floor under a jump may rise or drop from step to step and still be the same floor.
constexpr double kSameFloor = 0.6;

bool isOnLadder(const Graph& graph, Vec2 feet) {
  const Vec2 at = graph.frame().toGrid(feet);
  return graph.contains(feet) && (graph.terrain().at(floorToInt(at.x), floorToInt(at.y - kSkin)).flags & kLadder) != 0;
}

}  // namespace

std::optional<Vec2> groundNear(const Graph& graph, Vec2 feet, double width, double reach) {
  const Terrain& terrain = graph.terrain();
  const Vec2 at = graph.frame().toGrid(feet);
  const Span xs = Span::point(at.x).grown(width / graph.frame().scale.x / 2) & Span(0, terrain.width());
  const Span ys = Span::point(at.y).grown(reach) & Span(0, terrain.height());
  if (xs.isEmpty() || ys.isEmpty()) {
    return std::nullopt;
  }
  const auto support = highestSupport(terrain, xs, ys, -kInfinity);
  if (!support || !isFree(terrain, {support->y - kContact, support->y}, xs)) {
    return std::nullopt;
  }
  // Feet that overhang a lip would otherwise be taken to mean the ground far below.
  const bool overhangs = !highestSupport(terrain, Span::point(xs.clamp(at.x)).grown(2 * kSkin),
                                         Span::point(support->y).grown(kSameFloor), -kInfinity);
  return graph.frame().toWorld({overhangs ? support->extent.grown(-2 * kSkin).clamp(at.x) : at.x, support->y});
}

void Track::update(TargetId id, const Target& now, const Graph* graph, double timeStep) {
  const bool isNew = id != target || graph == nullptr ||
                     lengthOf(graph->frame().vectorToGrid(now.position - position)) > kLongestStride;
  const Vec2 measured = (now.position - position) * (1 / timeStep);
  velocity = isNew ? Vec2{} : velocity + ((measured - velocity) * (timeStep / (timeStep + kVelocitySmoothing)));
  target = id;
  position = now.position;
  hunters = std::exchange(huntersNow, 0);
  const auto ground = graph != nullptr ? groundNear(*graph, position, now.size.x, kContact) : std::nullopt;
  const auto longest = static_cast<std::uint32_t>(kLongestHop / timeStep);
  airSteps = ground ? 0 : isNew || isOnLadder(*graph, position) ? longest : std::min(airSteps + 1, longest);
  isHopping = airSteps > 0 && airSteps < longest;
  if (isHopping) {
    footing = groundNear(*graph, {position.x, footing.y}, now.size.x, kSameFloor).value_or(footing);
  } else {
    footing = ground ? Vec2{ground->x, position.y} : position;
  }
}

}  // namespace ledgenav
