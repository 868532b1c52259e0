// A graph's cells: into the core, edited, and back out.
#include <cmath>

#include "exchange.hpp"
#include "ledgenav/world.hpp"

namespace ledgenav::js {
namespace {

Shape readShape(In& in) { return {in.number(), in.number(), in.number(), in.number(), in.number(), in.flag()}; }

/// The input is `cellsAt` bytes of numbers, then every cell's fill, then their flags, then their areas.
GraphId addGraph(World& world, int width, int height, std::uint32_t cellsAt) {
  Terrain terrain(width, height);
  In in;
  const GraphSettings settings{in.point(), in.point(), in.integer()};
  for (std::uint32_t left = in.integer(); left > 0; --left) {
    terrain.addShape(readShape(in));
  }
  for (std::uint32_t left = in.integer(); left > 0; --left) {
    terrain.addArea(in.text());
  }
  const std::size_t count = static_cast<std::size_t>(width) * static_cast<std::size_t>(height);
  const auto* fills = reinterpret_cast<const Fill*>(sentBytes().data() + cellsAt);
  const auto* flags = reinterpret_cast<const std::uint8_t*>(fills + count);
  terrain.assign({fills, count}, {flags, count}, {flags + count, count});
  return world.addGraph(std::move(terrain), settings);
}

Cell sentCell(Graph& graph) {
  In in;
  Cell cell{static_cast<Fill>(in.integer()), static_cast<std::uint8_t>(in.integer())};
  if (const std::string area = in.text(); !area.empty()) {
    cell.area = graph.addArea(area);
  }
  if (cell.fill == kFirstShape) {
    cell.fill = graph.addShape(readShape(in));
  }
  return cell;
}

Address palettes(const Terrain& terrain) {
  Out out;
  out << terrain.shapes().size();
  for (const Shape& shape : terrain.shapes()) {
    out << shape.left << shape.right << shape.underside << shape.heightLeft << shape.heightRight << shape.oneWay;
  }
  out << terrain.areaNames().size();
  for (const std::string& name : terrain.areaNames()) {
    out << name;
  }
  return out.done();
}

/// Four bytes a cell, laid out as Cell.
Address allCells(const Terrain& terrain) {
  static_assert(sizeof(Cell) == 4 && offsetof(Cell, flags) == 2 && offsetof(Cell, area) == 3);
  std::vector<Cell> all;
  all.reserve(static_cast<std::size_t>(terrain.width()) * static_cast<std::size_t>(terrain.height()));
  for (int row = 0; row < terrain.height(); ++row) {
    for (int col = 0; col < terrain.width(); ++col) {
      all.push_back(terrain.at(col, row));
    }
  }
  return copyBytes(std::as_bytes(std::span(all)));
}

/// Feet on a line of the grid belong to the cell above it, whatever rounding did to them.
Address cellAt(const Frame& frame, Vec2 position) {
  constexpr double kRounding = 1e-6;
  const Vec2 grid = frame.toGrid(position);
  return (Out() << std::floor(grid.x) + 0.0 << std::floor(grid.y - kRounding)).done();
}

}  // namespace

EMSCRIPTEN_BINDINGS(terrain) {
  bind("addGraph", [](World& world, int width, int height, std::uint32_t cellsAt) {
    return addGraph(world, width, height, cellsAt);
  });
  bind("removeGraph", [](World& world, GraphId id) { world.removeGraph(id); });
  bind("graphAddress", [](World& world, GraphId id) -> Graph& { return world.graph(id); });
  bind("graphAt", [](World& world, double x, double y) { return world.graphAt({x, y}); });
  bind("contains", [](Graph& graph, double x, double y) { return graph.contains({x, y}); });
  bind("cellAt", [](Graph& graph, double x, double y) { return cellAt(graph.frame(), {x, y}); });
  bind("gridToWorld", [](Graph& graph, double x, double y) { return (Out() << graph.frame().toWorld({x, y})).done(); });
  bind("setCell", [](Graph& graph, int col, int row) { graph.setCell({col, row}, sentCell(graph)); });
  bind("fill", [](Graph& graph, int left, int top, int right, int bottom) {
    graph.fill({left, top, right, bottom}, sentCell(graph));
  });
  bind("terrainRevision", [](Graph& graph) { return graph.terrain().revision(); });
  bind("palettes", [](Graph& graph) { return palettes(graph.terrain()); });
  bind("allCells", [](Graph& graph) { return allCells(graph.terrain()); });
}

}  // namespace ledgenav::js
