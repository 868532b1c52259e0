#include "ledgenav/terrain.hpp"

#include <algorithm>
#include <cmath>

namespace ledgenav {
namespace {

constexpr std::size_t kMostFills = 65535;
constexpr std::size_t kMostAreas = 255;

int checkedWidth(int width, int height) {
  if (width < 1 || height < 1) {
    fail(ErrorCode::InvalidArgument, "a level needs at least one cell, got %d x %d", width, height);
  }
  if (width > kMaxLevelSide || height > kMaxLevelSide || width * height > kMaxLevelCells) {
    fail(ErrorCode::LimitExceeded, "a level of %d x %d cells is over the limit of %d on a side and %d in all", width,
         height, kMaxLevelSide, kMaxLevelCells);
  }
  return width;
}

bool isFraction(double value) { return value >= 0 && value <= 1; }

void validateShape(const Shape& shape) {
  if (!isFraction(shape.left) || !isFraction(shape.right) || !isFraction(shape.underside) ||
      !isFraction(shape.heightLeft) || !isFraction(shape.heightRight)) {
    fail(ErrorCode::InvalidArgument, "a shape's left, right, underside and heights must be from 0 to 1");
  }
  if (shape.left >= shape.right || shape.underside > std::min(shape.heightLeft, shape.heightRight)) {
    fail(ErrorCode::InvalidArgument, "a shape needs left below right, and its underside at or below both heights");
  }
}

}  // namespace

Terrain::Terrain(int width, int height)
    : width_(checkedWidth(width, height)),
      height_(height),
      cells_(indexOf(0, height)),
      shapes_{Shape{}, Shape{}, Shape{.underside = 1, .oneWay = true}},
      solids_(width, height),
      platforms_(width, height),
      shaped_(width, height),
      ladders_(width, height),
      hazards_(width, height) {
  for (int row = -BitGrid::kPadRows; row < height + BitGrid::kPadRows; ++row) {
    std::uint64_t* words = solids_.words(row);
    const int firstWall = (width / 64) + 1;
    words[0] = ~std::uint64_t{0};
    std::fill(words + firstWall, words + solids_.wordsPerRow(), ~std::uint64_t{0});
    words[firstWall] <<= width % 64;
  }
}

void Terrain::assign(std::span<const Fill> fills, std::span<const std::uint8_t> flags,
                     std::span<const std::uint8_t> areas) {
  if (fills.size() != cells_.size() || flags.size() != cells_.size() || areas.size() != cells_.size()) {
    fail(ErrorCode::InvalidArgument, "cells, flags and areas must each have width x height = %zu entries",
         cells_.size());
  }
  validate({std::ranges::max(fills), 0, std::ranges::max(areas)});
  for (int row = 0; row < height_; ++row) {
    for (int col = 0; col < width_; ++col) {
      const std::size_t i = indexOf(col, row);
      const Cell cell{fills[i], flags[i], areas[i]};
      if (cell != cells_[i] || (cell.flags & kLadder) != 0) {
        cells_[i] = cell;
        refreshBits(col, row);
      }
    }
  }
  ++revision_;
}

void Terrain::validate(Cell cell) const {
  if (cell.fill >= shapes_.size() || cell.area > areaNames_.size()) {
    fail(ErrorCode::InvalidArgument, "a cell has fill %d or area %d, which the level does not define", cell.fill,
         cell.area);
  }
}

void Terrain::validate(CellCoord at, Cell cell) const {
  if (!contains(at.col, at.row)) {
    fail(ErrorCode::InvalidArgument, "cell (%d, %d) is outside the level of %d x %d", at.col, at.row, width_, height_);
  }
  validate(cell);
}

void Terrain::set(CellCoord at, Cell cell) {
  validate(at, cell);
  cells_[indexOf(at.col, at.row)] = cell;
  refreshBits(at.col, at.row);
  refreshBits(at.col, at.row + 1);
  ++revision_;
}

void Terrain::refreshBits(int col, int row) {
  const Cell cell = at(col, row);
  const bool isLadder = (cell.flags & kLadder) != 0 && cell.fill != kSolid;
  const bool isLadderTop = isLadder && !ladders_.test(col, row - 1);
  mayHaveSprings_ = mayHaveSprings_ || cell.flags >= kSpringHalfCell;
  solids_.set(col, row, cell.fill == kSolid);
  platforms_.set(col, row, cell.fill == kOneWay || isLadderTop);
  shaped_.set(col, row, cell.fill >= kFirstShape);
  ladders_.set(col, row, isLadder);
  hazards_.set(col, row, (cell.flags & kHazard) != 0);
}

Fill Terrain::addShape(const Shape& shape) {
  validateShape(shape);
  if (shapes_.size() > kMostFills) {
    fail(ErrorCode::LimitExceeded, "a level can have at most %zu different shapes", kMostFills + 1 - kFirstShape);
  }
  shapes_.push_back(shape);
  return static_cast<Fill>(shapes_.size() - 1);
}

Fill Terrain::findOrAddShape(const Shape& shape) {
  const auto found = std::find(shapes_.begin() + kFirstShape, shapes_.end(), shape);
  return found == shapes_.end() ? addShape(shape) : static_cast<Fill>(found - shapes_.begin());
}

std::uint8_t Terrain::addArea(std::string_view name) {
  const auto index = static_cast<std::size_t>(std::ranges::find(areaNames_, name) - areaNames_.begin());
  if (index == kMostAreas) {
    fail(ErrorCode::LimitExceeded, "a level can have at most %zu areas", kMostAreas);
  }
  if (index == areaNames_.size()) {
    areaNames_.emplace_back(name);
  }
  return static_cast<std::uint8_t>(index + 1);
}

Frame Frame::place(Vec2 origin, Vec2 cellSize, int rows, YAxis axis) {
  requireFinite(origin, "origin");
  requireFinite(cellSize, "cellSize");
  if (cellSize.x <= 0 || cellSize.y <= 0) {
    fail(ErrorCode::InvalidArgument, "cellSize must be above zero, got (%g, %g)", cellSize.x, cellSize.y);
  }
  if (axis == YAxis::Down) {
    return {origin, cellSize};
  }
  return {{origin.x, origin.y + (rows * cellSize.y)}, {cellSize.x, -cellSize.y}};
}

}  // namespace ledgenav
