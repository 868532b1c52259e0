#include "ledgenav/collision.hpp"

#include <algorithm>
#include <cmath>
#include <map>

#include "terrain/geometry.hpp"

namespace ledgenav {
namespace {

/// The sine of the least angle that counts as a corner. Slopes off the grid arrive rounded to 1/65536 of a cell.
constexpr double kStraight = 1e-4;
/// As half a box's width.
constexpr double kWidestInOneWindow = (BitGrid::kWindowCols - 2) / 2.0;

/// A shape in grid space.
struct Slab {
  double left = 0;
  double right = 0;
  double topLeft = 0;
  double topRight = 0;
  double bottom = 0;

  [[nodiscard]] bool isFlat() const { return topLeft == topRight; }
};

/// Edges by where they start.
using Edges = std::multimap<std::pair<double, double>, Vec2>;

void addEdge(Edges& edges, Vec2 from, Vec2 to) {
  if (from != to) edges.emplace(std::pair(from.x, from.y), to);
}

double cross(Vec2 a, Vec2 b) { return (a.x * b.y) - (a.y * b.x); }

bool isStraight(Vec2 a, Vec2 b, Vec2 c) {
  const auto size = [](Vec2 v) { return std::abs(v.x) + std::abs(v.y); };
  return std::abs(cross(b - a, c - b)) <= kStraight * size(b - a) * size(c - b);
}

void extend(Polyline& line, Vec2 point) {
  if (!line.empty() && line.back() == point) return;
  if (line.size() > 1 && isStraight(line[line.size() - 2], line.back(), point)) line.pop_back();
  line.push_back(point);
}

/// Joins the end of a line to its start.
Polyline closed(Polyline line) {
  extend(line, line.front());
  line.pop_back();
  if (line.size() > 3 && isStraight(line.back(), line[0], line[1])) line.erase(line.begin());
  return line;
}

Slab slabOf(const Shape& shape, int col, int row) {
  const double base = row + 1;
  return {col + shape.left, col + shape.right, base - shape.heightLeft, base - shape.heightRight,
          base - shape.underside};
}

/// With no width unless the cell holds something solid.
Slab solidAt(const Terrain& terrain, int col, int row) {
  const Fill fill = terrain.at(col, row).fill;
  return fill == kEmpty || terrain.shapeOf(fill).oneWay ? Slab{} : slabOf(terrain.shapeOf(fill), col, row);
}

/// Adds an edge along one axis, but for the stretch from `low` to `high` on that axis, which a neighbour covers.
void addSide(Edges& edges, Vec2 from, Vec2 to, double Vec2::* axis, bool isTouched, double low, double high) {
  const auto within = [&](double value) {
    Vec2 point = from;
    point.*axis = std::clamp(value, std::min(from.*axis, to.*axis), std::max(from.*axis, to.*axis));
    return point;
  };
  if (!isTouched) low = high = kInfinity;
  if (from.*axis > to.*axis) std::swap(low, high);
  addEdge(edges, from, within(low));
  addEdge(edges, within(high), to);
}

void addBoundary(Edges& edges, const Terrain& terrain, int col, int row) {
  const Slab own = solidAt(terrain, col, row);
  if (own.left == own.right) return;
  const Slab up = solidAt(terrain, col, row - 1);
  const Slab right = solidAt(terrain, col + 1, row);
  const Slab down = solidAt(terrain, col, row + 1);
  const Slab left = solidAt(terrain, col - 1, row);
  const Vec2 a{own.left, own.topLeft};
  const Vec2 b{own.right, own.topRight};
  const Vec2 c{own.right, own.bottom};
  const Vec2 d{own.left, own.bottom};
  if (own.isFlat()) {
    addSide(edges, a, b, &Vec2::x, up.bottom == a.y, up.left, up.right);
  } else {
    addEdge(edges, a, b);
  }
  addSide(edges, b, c, &Vec2::y, right.left == b.x, right.topLeft, right.bottom);
  addSide(edges, c, d, &Vec2::x, down.isFlat() && down.topLeft == c.y, down.left, down.right);
  addSide(edges, d, a, &Vec2::y, left.right == a.x, left.topRight, left.bottom);
}

/// Uses the edges up. Where two blocks meet at a corner, a line turns right and so stays with its own block.
std::vector<Polyline> chain(Edges& edges, bool isLoop) {
  std::vector<Polyline> lines;
  while (!edges.empty()) {
    Polyline line{{edges.begin()->first.first, edges.begin()->first.second}};
    for (auto edge = edges.begin(); edge != edges.end();) {
      const Vec2 heading = edge->second - line.back();
      const Vec2 at = edge->second;
      extend(line, at);
      edges.erase(edge);
      edge = edges.end();
      for (auto [next, end] = edges.equal_range({at.x, at.y}); next != end && at != line.front(); ++next) {
        if (edge == edges.end() || cross(heading, next->second - at) > cross(heading, edge->second - at)) edge = next;
      }
    }
    lines.push_back(isLoop ? closed(std::move(line)) : std::move(line));
  }
  return lines;
}

bool continues(const Slab& run, const Slab& next) {
  return next.left == run.right && next.left != next.right && next.bottom == run.bottom &&
         next.topLeft == run.topRight &&
         isStraight({run.left, run.topLeft}, {run.right, run.topRight}, {next.right, next.topRight});
}

/// Whether `lower` is a box of the same width as the box `upper`, and right under it.
bool stacks(const Slab& upper, const Slab& lower) {
  return upper.isFlat() && lower.isFlat() && upper.bottom == lower.topLeft && upper.left == lower.left &&
         upper.right == lower.right;
}

/// Merges along each row first, so that no seam crosses a floor.
std::vector<Slab> mergedSlabs(const Terrain& terrain) {
  std::vector<Slab> slabs{Slab{}};
  // For each column, the slab of the last run that began there.
  std::vector<std::size_t> above(static_cast<std::size_t>(terrain.width()));
  for (int row = 0; row < terrain.height(); ++row) {
    for (int col = 0; col < terrain.width(); ++col) {
      Slab run = solidAt(terrain, col, row);
      if (run.left == run.right) continue;
      std::size_t& index = above[static_cast<std::size_t>(col)];
      for (Slab next; continues(run, next = solidAt(terrain, col + 1, row)); ++col) {
        run.right = next.right;
        run.topRight = next.topRight;
      }
      if (stacks(slabs[index], run)) {
        slabs[index].bottom = run.bottom;
      } else {
        index = slabs.size();
        slabs.push_back(run);
      }
    }
  }
  slabs.erase(slabs.begin());
  return slabs;
}

Polyline polygonOf(const Slab& slab) {
  Polyline polygon{{slab.left, slab.topLeft}, {slab.right, slab.topRight}};
  extend(polygon, {slab.right, slab.bottom});
  extend(polygon, {slab.left, slab.bottom});
  return closed(std::move(polygon));
}

void addOneWays(Edges& edges, const Terrain& terrain, int col, int row) {
  const auto addTop = [&](Fill fill) {
    const Slab slab = slabOf(terrain.shapeOf(fill), col, row);
    addEdge(edges, {slab.left, slab.topLeft}, {slab.right, slab.topRight});
  };
  const Fill fill = terrain.at(col, row).fill;
  if (terrain.platforms().test(col, row)) addTop(kOneWay);
  if (fill >= kFirstShape && terrain.shapeOf(fill).oneWay) addTop(fill);
}

/// The quick way for a level of whole cells, where floors are bits on the lines between rows.
std::optional<Floor> findWholeFloor(const Terrain& terrain, const FloorProbe& probe) {
  const int col = std::max(floorToInt(probe.feet.x - probe.halfWidth + kSkin), 0);
  const int cols = std::min(floorToInt(probe.feet.x + probe.halfWidth - kSkin), terrain.width() - 1) - col + 1;
  const std::uint64_t under = (std::uint64_t{1} << static_cast<unsigned>(std::max(cols, 0))) - 1;
  const double last = std::min<double>(probe.feet.y + probe.below + kSkin, terrain.height() - 1);
  for (int row = ceilToInt(std::max(probe.feet.y - probe.above - kSkin, 0.0)); row <= last; ++row) {
    const double y = row;
    if ((terrain.solids().window(col, row) & under) != 0) return Floor{y, false};
    if ((terrain.platforms().window(col, row) & under) != 0 && y > probe.dropLevel + kSkin) return Floor{y, true};
  }
  return std::nullopt;
}

}  // namespace

Collision collisionOf(const Terrain& terrain) {
  Edges boundary;
  Edges floors;
  for (int row = 0; row < terrain.height(); ++row) {
    for (int col = 0; col < terrain.width(); ++col) {
      addBoundary(boundary, terrain, col, row);
      addOneWays(floors, terrain, col, row);
    }
  }
  Collision collision{chain(boundary, true), {}, chain(floors, false)};
  for (const Slab& slab : mergedSlabs(terrain)) collision.pieces.push_back(polygonOf(slab));
  return collision;
}

namespace {

std::optional<Floor> findHighestFloor(const Terrain& terrain, const FloorProbe& probe) {
  const Vec2 feet = probe.feet;
  const bool isNearLevel = feet.x + probe.halfWidth > 0 && feet.x - probe.halfWidth < terrain.width() &&
                           feet.y + probe.below >= 0 && feet.y - probe.slopeAbove <= terrain.height();
  if (!isNearLevel) return std::nullopt;
  if (!terrain.mayHaveShapes() && probe.halfWidth < kWidestInOneWindow) return findWholeFloor(terrain, probe);
  const auto highestWithin = [&](double above) {
    const Span ys{std::max(feet.y - above, -1.0), std::min<double>(feet.y + probe.below, terrain.height())};
    return highestSupport(terrain, Span::point(feet.x).grown(probe.halfWidth), ys, probe.dropLevel + (2 * kSkin));
  };
  std::optional<Support> support;
  if (terrain.mayHaveShapes() && probe.slopeAbove > probe.above) support = highestWithin(probe.slopeAbove);
  if (!support || support->steepness == 0) support = highestWithin(probe.above);
  return support ? std::optional(Floor{support->y, support->isOneWay}) : std::nullopt;
}

}  // namespace

// An engine lets a box slip off a solid floor that it barely overlaps, so a one-way floor under its middle must hold
// it.
std::optional<Floor> findFloor(const Terrain& terrain, const FloorProbe& probe) {
  std::optional<Floor> floor = findHighestFloor(terrain, probe);
  if (floor && !floor->isOneWay && floor->y > probe.dropLevel + kSkin) {
    const CellCoord cell{floorToInt(probe.feet.x), floorToInt(floor->y)};
    floor->isOneWay =
        cell.row == floor->y && terrain.contains(cell.col, cell.row) && terrain.platforms().test(cell.col, cell.row);
  }
  return floor;
}

}  // namespace ledgenav
