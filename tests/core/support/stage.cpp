#include "support/stage.hpp"

#include <algorithm>
#include <random>

namespace ledgenav::test {

Rows ledgeRows(int width, int height, std::uint32_t seed) {
  std::mt19937 random(seed);
  Rows rows(height);
  for (int row = height - 4; row >= 2; row -= 3) {
    while (std::ssize(rows[row]) < width) {
      rows[row].append(2 + (random() % 6), '.');
      const char kind = random() % 3 == 0 ? '=' : '#';
      rows[row].append(3 + (random() % 6), kind);
    }
  }
  rows.back().assign(width, '#');
  for (std::string& row : rows) {
    row.resize(width, '.');
  }
  return rows;
}

MovementProfile shortBody() {
  MovementProfile body;
  body.height = cells(0.8);
  return body;
}

Stage::Stage(const Rows& rows, const MovementProfile& body, const WorldSettings& settings,
             const GraphSettings& placement)
    : world(settings),
      id(world.addGraph(drawTerrain(rows), placement)),
      graph(world.graph(id)),
      profile(world.addProfile(body)) {}

std::optional<Link> Stage::link(CellCoord from, CellCoord to) {
  return graph.findLink(profile, nodeAt(from.col, from.row), nodeAt(to.col, to.row));
}

std::vector<Link> Stage::links() {
  std::vector<Link> all;
  for (NodeIndex node = 0; node < graph.nodeCount(); ++node) {
    graph.linksOf(profile, node, all);
  }
  return all;
}

Path Stage::path(Vec2 from, Vec2 to, const PathOptions& options) {
  Path result;
  graph.findPath(profile, from, to, result, options);
  return result;
}

int Stage::takeEvents(EventType type) {
  const auto count = std::ranges::count(world.events(), type, &Event::type);
  world.clearEvents();
  return static_cast<int>(count);
}

}  // namespace ledgenav::test
