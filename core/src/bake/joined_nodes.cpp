#include "bake/joined_nodes.hpp"

namespace ledgenav {

CellBox JoinedNodes::findFor(const Run& source) {
  const Stand& first = links_.stand(source.nodes.front());
  const int count = static_cast<int>(source.nodes.size());
  for (int row = visited_.top; row <= visited_.bottom; ++row) {
    rows_[static_cast<std::size_t>(row - topRow_)] = {};
  }
  col_ = first.col - ((BitGrid::kWindowCols - count) / 2);
  topRow_ = first.row - kRowsAbove;
  const int reach = first.is(Stand::kGround) ? reach_ : BitGrid::kWindowCols;
  leftmost_ = std::max(first.col - reach, col_);
  rightmost_ = std::min(first.col + count - 1 + reach, col_ + BitGrid::kWindowCols - 1);
  visited_ = {};
  first.is(Stand::kGround) ? addFloor(first, true) : addLadder(first, true);
  return visited_;
}

// A stand on a floor brings its whole run.
inline bool JoinedNodes::add(const Stand& stand) {
  if (!isInside(stand.row)) {
    return false;
  }
  const CellBox cells{stand.col - stand.runLeft, stand.row, stand.col + stand.runRight, stand.row};
  rows_[static_cast<std::size_t>(stand.row - topRow_)].joined |= maskOf(cells.left, cells.right);
  visited_.include(cells);
  return true;
}

// The walk ends with the first node of another area, which may cost more to cross than to jump.
void JoinedNodes::addFloor(const Stand& start, bool addsLadders) {
  for (const int direction : {-1, 1}) {
    for (const Stand* at = &start; add(*at);) {
      const int length = direction < 0 ? at->runLeft : at->runRight;
      const NodeId* id = length == 0 ? nullptr : links_.idsFrom(at->cell());
      for (int i = 0; i <= length; ++i) {
        at = i == 0 ? at : &links_.stand(id[direction * i]);
        if (at->climbs != 0 && addsLadders) {
          addLaddersAt(*at);
        }
      }
      if (at->is(Stand::lip(direction) | Stand::kFlat)) {
        rows_[static_cast<std::size_t>(at->row - topRow_)].lips |=
            maskOf(at->col - at->runLeft, at->col + at->runRight);
      }
      if (at->neighbour(direction) == kNoNode || at->area != start.area || at->col < leftmost_ ||
          at->col > rightmost_) {
        break;
      }
      at = &links_.stand(at->neighbour(direction));
    }
  }
}

void JoinedNodes::addLaddersAt(const Stand& ground) {
  addLadder(ground, false);
  for (const int side : {-1, 1}) {
    if (const Stand* rung = links_.climb(ground, {side, 0}); rung != nullptr && !has(*rung, 1)) {
      addLadder(*rung, false);
    }
  }
}

void JoinedNodes::addLadder(const Stand& start, bool addsFloors) {
  for (const int way : {-1, 1}) {
    for (const Stand* at = way < 0 ? &start : links_.climb(start, {0, 1}); at != nullptr && isInside(at->row);
         at = links_.climb(*at, {0, way})) {
      if (!at->is(Stand::kGround)) {
        add(*at);
      } else if (addsFloors) {
        addFloor(*at, false);
      } else {
        visited_.include(at->box());
      }
      for (const int side : {-1, 1}) {
        if (const Stand* beside = addsFloors ? links_.climb(*at, {side, 0}) : nullptr;
            beside != nullptr && beside->is(Stand::kGround)) {
          addFloor(*beside, false);
        }
      }
    }
  }
}

}  // namespace ledgenav
