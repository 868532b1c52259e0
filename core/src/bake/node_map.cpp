#include "bake/node_map.hpp"

#include "terrain/geometry.hpp"
#include "terrain/simd.hpp"

namespace ledgenav {
namespace {

// A shape that is level with the top of its cell is a floor for the cell above; any other holds its own node.
bool isFlush(const Shape& shape) { return shape.heightLeft == 1 && shape.heightRight == 1; }

void standOn(const Shape& shape, CellCoord cell, Surface& surface) {
  surface.left = cell.col + shape.left;
  surface.right = cell.col + shape.right;
  surface.position.x = (surface.left + surface.right) / 2;
  surface.position.y = surfaceY(shape, cell, surface.position.x);
  surface.isGround = true;
  surface.isOneWay = shape.oneWay;
  surface.allowsDrop = shape.oneWay;
  surface.isSlope = shape.heightLeft != shape.heightRight;
}

}  // namespace

Surface surfaceAt(const Terrain& terrain, CellCoord cell) {
  const Cell own = terrain.at(cell.col, cell.row);
  const Cell below = terrain.at(cell.col, cell.row + 1);
  Surface surface{.position = {cell.col + 0.5, cell.row + 1.0},
                  .left = static_cast<double>(cell.col),
                  .right = cell.col + 1.0,
                  .isLadder = (own.flags & kLadder) != 0,
                  .area = own.area != 0 ? own.area : below.area};
  if (own.fill >= kFirstShape && !isFlush(terrain.shapeOf(own.fill))) {
    standOn(terrain.shapeOf(own.fill), cell, surface);
  } else if (below.fill == kSolid || below.fill == kOneWay) {
    surface.isGround = true;
    surface.isOneWay = surface.allowsDrop = below.fill == kOneWay;
  } else if (below.fill != kEmpty && isFlush(terrain.shapeOf(below.fill))) {
    standOn(terrain.shapeOf(below.fill), {cell.col, cell.row + 1}, surface);
  } else if (terrain.platforms().test(cell.col, cell.row + 1)) {
    surface.isGround = surface.isOneWay = true;
  }
  return surface;
}

NodeMap::NodeMap(int width, int height)
    : width_(width),
      height_(height),
      bits_(width, height),
      wordRanks_(wordIndex(height)),
      rowStarts_(static_cast<std::size_t>(height - kSkyRow + 1)) {}

NodeMap::NodeMap(const Terrain& terrain) : NodeMap(terrain.width(), terrain.height()) {
  scan(terrain, kSkyRow, height_ - 1);
  renumber();
}

void NodeMap::scan(const Terrain& terrain, int firstRow, int lastRow) {
  for (int row = std::max(firstRow, kSkyRow); row <= std::min(lastRow, height_ - 1); ++row) {
    scanRow(terrain, row);
    const std::uint64_t* words = bits_.words(row);
    int rank = 0;
    for (int word = 0; word + 1 < bits_.wordsPerRow(); ++word) {
      wordRanks_[wordIndex(row) + static_cast<std::size_t>(word)] = static_cast<std::uint16_t>(rank);
      rank += std::popcount(words[word + 1]);
    }
  }
}

void NodeMap::scanRow(const Terrain& terrain, int row) {
  for (int word = 0; word < bits_.wordsPerRow(); word += 2) {
    const auto load = [&](const BitGrid& grid, int at) { return loadVector<Bits128>(grid.words(at) + word); };
    const Bits128 floors = load(terrain.solids(), row + 1) | load(terrain.platforms(), row + 1);
    storeVector(bits_.words(row) + word, (floors | load(terrain.ladders(), row)) & ~load(terrain.solids(), row));
  }
  for (int first = 0; terrain.mayHaveShapes() && first < width_; first += 64) {
    const int word = (first / 64) + 1;
    std::uint64_t shaped = terrain.shaped().words(row)[word] | terrain.shaped().words(row + 1)[word];
    for (shaped &= ~terrain.solids().words(row)[word]; shaped != 0; shaped &= shaped - 1) {
      const int col = first + std::countr_zero(shaped);
      const Surface surface = surfaceAt(terrain, {col, row});
      const Fill fill = terrain.at(col, row).fill;
      const Shape& own = terrain.shapeOf(fill);
      const bool isBuried = fill >= kFirstShape && isFlush(own) && !own.oneWay && own.right - own.left == 1;
      bits_.set(col, row, (surface.isGround || surface.isLadder) && !isBuried);
    }
  }
}

void NodeMap::renumber() {
  // The last word of a row is padding, so its rank is the row's count.
  const auto lastWord = static_cast<std::size_t>(bits_.wordsPerRow() - 2);
  for (int row = kSkyRow; row < height_; ++row) {
    const auto i = static_cast<std::size_t>(row - kSkyRow);
    rowStarts_[i + 1] = rowStarts_[i] + wordRanks_[wordIndex(row) + lastWord];
  }
}

CellCoord NodeMap::cellOf(NodeIndex index) const {
  if (index >= count()) {
    fail(ErrorCode::InvalidArgument, "there is no node %u: the graph has %u nodes", index, count());
  }
  const auto rowStart = std::ranges::upper_bound(rowStarts_, index) - 1;
  const int row = static_cast<int>(rowStart - rowStarts_.begin()) + kSkyRow;
  const auto ranks = std::span(wordRanks_).subspan(wordIndex(row), static_cast<std::size_t>(bits_.wordsPerRow() - 1));
  const auto wordRank = std::ranges::upper_bound(ranks, index - *rowStart) - 1;
  const auto word = static_cast<int>(wordRank - ranks.begin());
  std::uint64_t bits = bits_.words(row)[word + 1];
  for (std::uint32_t skip = index - *rowStart - *wordRank; skip > 0; --skip) {
    bits &= bits - 1;
  }
  return {(word * 64) + std::countr_zero(bits), row};
}

std::size_t NodeMap::byteSize() const {
  return bits_.byteSize() + std::span(wordRanks_).size_bytes() + std::span(rowStarts_).size_bytes();
}

}  // namespace ledgenav
