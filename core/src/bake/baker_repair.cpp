// After an edit, only the chunks whose footprint holds a changed cell or stand are linked again.
#include <algorithm>
#include <utility>

#include "bake/baker.hpp"
#include "bake/standing.hpp"

namespace ledgenav {
namespace {

constexpr int kWorkPerEdit = 5;

// The cells from which something that reaches as `reach` does from cell (0, 0) can touch `cells`.
CellBox sourcesOf(CellBox cells, CellBox reach) {
  return {cells.left - reach.right, cells.top - reach.bottom, cells.right - reach.left, cells.bottom - reach.top};
}

}  // namespace

void Baker::markEdited(CellBox cells) {
  forEachChunk(cells, [&](std::uint32_t chunk) {
    const CellBox own = cellsOf(chunk);
    if (chunks_[chunk].edited.isEmpty()) {
      editedChunks_.push_back(chunk);
    }
    chunks_[chunk].edited.include({std::max(cells.left, own.left), std::max(cells.top, own.top),
                                   std::min(cells.right, own.right), std::min(cells.bottom, own.bottom)});
  });
}

bool Baker::isSettled(NodeId node) const {
  const Chunk& chunk = chunks_[chunkAt(links_.stand(node).cell())];
  return chunk.changed.isEmpty() && std::ranges::none_of(editedChunks_, [&](std::uint32_t edited) {
           return chunk.footprint.overlaps(chunks_[edited].edited.grown(1, 1));
         });
}

bool Baker::repair(const Terrain& terrain, Budget& budget) {
  if (!needsRepair()) {
    return true;
  }
  if (!editedChunks_.empty()) {
    // The chunk that was being linked has seen the old terrain.
    chunkNodes_.clear();
    links_.resolveAreas(terrain);
  }
  while (!editedChunks_.empty() && !budget.isSpent()) {
    const CellBox cells = std::exchange(chunks_[editedChunks_.back()].edited, {});
    editedChunks_.pop_back();
    applyEdit(terrain, cells, budget);
  }
  while (!staleChunks_.empty() && !budget.isSpent() && linkChunk(terrain, staleChunks_.front(), budget)) {
    chunks_[staleChunks_.front()].changed = {};
    staleChunks_.pop_front();
  }
  if (needsRepair()) {
    return false;
  }
  recycleIds();
  links_.compactFlightsIfWasteful();
  return true;
}

void Baker::applyEdit(const Terrain& terrain, CellBox cells, Budget& budget) {
  // A cell also decides whether the ladder cell under it is a top.
  ++cells.bottom;
  clearance_.refresh(terrain, cells.top, cells.bottom);
  CellBox changed = cells;
  for (int row = std::max(cells.top - 1, kSkyRow); row <= std::min(cells.bottom, terrain.height() - 1); ++row) {
    changed.include(renewRow(terrain, row));
  }
  links_.nodes_.renumber();
  sourceFootprints_.resize(links_.idCount());
  changed.include(renewStands(terrain, sourcesOf(cells, standingReach(links_.mover(), {0, 0, 0, 0}))));
  const CellBox restood = changed;
  forEachChunk(sourcesOf(restood, longestReach_), [&](std::uint32_t chunk) {
    if (chunks_[chunk].walkFootprint.overlaps(restood)) {
      changed.include(walkChunk(terrain, chunk, budget));
    }
  });
  // A flight that meets any node of a run depends on all of it.
  links_.nodes_.forEachIn(changed, [&](CellCoord cell) {
    const Stand& stand = links_.stand(links_.idOf(cell));
    if (restood.overlaps(stand.box()) || stand.runLeft == 0 || stand.runRight == 0) {
      changed.include({cell.col - stand.runLeft, cell.row, cell.col + stand.runRight, cell.row});
    }
  });
  markStale(changed);
  ++links_.revision_;
  budget.spend(kWorkPerEdit);
}

// Nodes that stay keep their ids. New ones are unusable until `renewStands` comes to them.
CellBox Baker::renewRow(const Terrain& terrain, int row) {
  links_.nodes_.scan(terrain, row, row);
  std::vector<NodeId>& ids = links_.idsByRow_[static_cast<std::size_t>(row - kSkyRow)];
  CellBox changed;
  std::erase_if(ids, [&](NodeId node) {
    Stand& stand = links_.stands_[node];
    if (links_.nodes_.has(stand.col, row)) {
      return false;
    }
    changed.include(stand.box());
    stand.flags = Stand::kRemoved;
    links_.replaceEdges(node, {});
    removedIds_.push_back(node);
    return true;
  });
  std::size_t rank = 0;
  links_.nodes_.forEachIn({0, row, terrain.width() - 1, row}, [&](CellCoord cell) {
    if (rank == ids.size() || links_.stands_[ids[rank]].col != cell.col) {
      const Stand stand{.col = static_cast<std::int16_t>(cell.col), .row = static_cast<std::int16_t>(row), .feet = {}};
      const NodeId node = links_.addStand(stand);
      ids.insert(ids.begin() + static_cast<std::ptrdiff_t>(rank), node);
      links_.changes_.newNodes.push_back(node);
      changed.include(stand.box());
    }
    ++rank;
  });
  links_.isRenumbered_ = links_.isRenumbered_ || !changed.isEmpty();
  return changed;
}

CellBox Baker::renewStands(const Terrain& terrain, CellBox cells) {
  CellBox changed;
  links_.nodes_.forEachIn(cells, [&](CellCoord cell) {
    Stand& stand = links_.stands_[links_.idOf(cell)];
    Stand fresh = standAt(terrain, cell);
    fresh.flags |= stand.flags & (Stand::kLipLeft | Stand::kLipRight);
    fresh.left = stand.left;
    fresh.right = stand.right;
    fresh.runLeft = stand.runLeft;
    fresh.runRight = stand.runRight;
    fresh.climbs = stand.climbs;
    if (fresh != stand) {
      stand = fresh;
      changed.include(stand.box());
    }
  });
  return changed;
}

void Baker::markStale(CellBox changed) {
  forEachChunk(sourcesOf(changed, longestReach_), [&](std::uint32_t index) {
    Chunk& chunk = chunks_[index];
    if (!chunk.footprint.overlaps(changed) && !chunk.walkFootprint.overlaps(changed)) {
      return;
    }
    if (chunk.changed.isEmpty()) {
      staleChunks_.push_back(index);
    }
    chunk.changed.include(changed);
  });
}

// Most sources in a stale chunk are nowhere near the change, and their flights carry over.
bool Baker::keepFlights(NodeId first, CellBox source, CellBox changed) {
  const SourceFootprint stored = sourceFootprints_[first];
  const CellBox footprint{stored.left, stored.top, stored.right, stored.bottom};
  if (footprint.isEmpty() || footprint.overlaps(changed) || walkingReach(links_.mover(), source).overlaps(changed)) {
    return false;
  }
  links_.nodes_.forEachIn(source, [&](CellCoord cell) {
    const NodeId node = links_.idOf(cell);
    for (const Edge& edge : links_.outgoing_.of(node)) {
      if (isAirborne(LinkSet::typeOf(edge))) {
        addEdge(node, edge);
      }
    }
  });
  chunkFootprint_.include(footprint);
  return true;
}

void Baker::recost(CellBox cells) {
  forEachChunk(sourcesOf(cells, longestReach_), [&](std::uint32_t chunk) {
    if (chunks_[chunk].footprint.overlaps(cells)) {
      links_.nodes_.forEachIn(cellsOf(chunk), [&](CellCoord cell) { links_.recost(links_.idOf(cell)); });
    }
  });
  for (const ExtraLink& extra : links_.extraLinks()) {
    links_.recost(extra.from);
  }
}

void Baker::recycleIds() {
  std::erase_if(removedIds_, [&](NodeId node) {
    const bool isFree = links_.incoming_.of(node).empty();
    if (isFree) {
      links_.freeIds_.push_back(node);
    }
    return isFree;
  });
}

}  // namespace ledgenav
