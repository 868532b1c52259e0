#include "support/drawn_terrain.hpp"

#include <map>

namespace ledgenav::test {
namespace {

Cell cellOf(char character, Terrain& terrain) {
  static const std::map<char, Shape> kShapes{
      {'/', {0, 1, 0, 0, 1}},           {'\\', {0, 1, 0, 1, 0}},        {'a', {0, 1, 0, 0, 0.5}},
      {'b', {0, 1, 0, 0.5, 1}},         {'c', {0, 1, 0, 1, 0.5}},       {'d', {0, 1, 0, 0.5, 0}},
      {'_', {0, 1, 0, 0.5, 0.5}},       {'~', {0, 1, 0.5, 1, 1}},       {'[', {0, 0.5, 0, 1, 1}},
      {']', {0.5, 1, 0, 1, 1}},         {'|', {0.375, 0.625, 0, 1, 1}}, {'o', {0.125, 0.75, 0.25, 0.6875, 0.6875}},
      {'-', {0, 1, 0, 0.5, 0.5, true}}, {'%', {0, 1, 0, 0, 1, true}},
  };
  static const std::map<char, Cell> kCells{
      {'.', {}},
      {'#', {kSolid}},
      {'=', {kOneWay}},
      {'H', {kEmpty, kLadder}},
      {'^', {kEmpty, kHazard}},
      {'+', {kOneWay, kLadder}},
      {'X', {kSolid, kHazard}},
  };
  if (character == 'm') {
    return {kEmpty, 0, terrain.addArea("mud")};
  }
  return kShapes.contains(character) ? Cell{terrain.findOrAddShape(kShapes.at(character))} : kCells.at(character);
}

}  // namespace

Terrain drawTerrain(const Rows& rows) {
  Terrain terrain(static_cast<int>(rows[0].size()), static_cast<int>(rows.size()));
  for (int row = 0; row < terrain.height(); ++row) {
    for (int col = 0; col < terrain.width(); ++col) {
      terrain.set({col, row}, cellOf(rows[row].at(col), terrain));
    }
  }
  return terrain;
}

}  // namespace ledgenav::test
