#include "bake/baked_links.hpp"

namespace ledgenav {
namespace {

// No stored offset, in cells, or speed, as a fraction of the profile's, can be larger.
constexpr float kLargestValue = 1e5F;

struct StoredFlight {
  /// From the chunk's top left cell, and from there.
  CellCoord from;
  CellCoord to;
  LinkType type = LinkType::Jump;
  Flight flight;
  std::vector<PackedMove> moves;

  void transfer(Archive& archive) {
    archive(from, to, type, flight.takeoff.x, flight.takeoff.y, flight.landing.x, flight.landing.y, flight.airSteps);
    const auto isSane = [](float value) { return std::abs(value) <= kLargestValue; };
    archive.require(isAirborne(type) && isSane(flight.takeoff.x) && isSane(flight.takeoff.y) &&
                        isSane(flight.landing.x) && isSane(flight.landing.y),
                    "a link is not a flight");
    moves.resize(archive.count(moves.size()));
    archive.require(!moves.empty() && moves.size() <= flight.airSteps, "a link has the wrong number of moves");
    for (PackedMove& move : moves) {
      std::uint64_t stepAndLift = (std::uint64_t{move.step} * 2) + (std::isnan(move.lift) ? 0 : 1);
      archive(stepAndLift, move.run);
      move.step = static_cast<std::uint32_t>(stepAndLift / 2);
      if (stepAndLift % 2 == 0) {
        move.lift = PackedMove{}.lift;
      } else {
        archive(move.lift);
      }
      archive.require(
          stepAndLift / 2 < flight.airSteps && isSane(move.run) && (stepAndLift % 2 == 0 || isSane(move.lift)),
          "a move is out of range");
    }
  }
};

void transferFootprint(Archive& archive, CellBox& footprint, CellBox cells) {
  const CellBox old = archive.isReading() ? cells : footprint;
  std::array reach{cells.left - old.left, cells.top - old.top, old.right - cells.right, old.bottom - cells.bottom};
  for (int& distance : reach) {
    archive(distance);
    archive.require(distance >= 0 && distance <= 64 * kMaxLevelSide, "a chunk's extent is out of range");
  }
  footprint = {cells.left - reach[0], cells.top - reach[1], cells.right + reach[2], cells.bottom + reach[3]};
}

}  // namespace

void BakedLinks::write(const Baker& baker, Archive& archive) {
  const LinkSet& links = baker.links();
  StoredFlight stored;
  bool hasMore = true;
  for (std::size_t chunk = 0; chunk < baker.chunks_.size(); ++chunk) {
    const CellBox cells = baker.cellsOf(chunk);
    CellBox footprint = baker.chunks_[chunk].footprint;
    transferFootprint(archive, footprint, cells);
    links.nodes().forEachIn(cells, [&](CellCoord cell) {
      for (const Edge& edge : links.outgoing().of(links.idOf(cell))) {
        if (isAirborne(LinkSet::typeOf(edge))) {
          const Stand& to = links.stand(edge.node);
          stored.from = {cell.col - cells.left, cell.row - cells.top};
          stored.to = {to.col - cell.col, to.row - cell.row};
          stored.type = LinkSet::typeOf(edge);
          stored.flight = links.flightOf(edge);
          stored.moves.assign(links.movesOf(stored.flight).begin(), links.movesOf(stored.flight).end());
          archive(hasMore = true, stored);
        }
      }
    });
    archive(hasMore = false);
  }
}

void BakedLinks::read(Baker& baker, const Terrain& terrain, Archive& archive) {
  Budget budget = Budget::unlimited();
  baker.bakeUntil(Baker::Stage::Links, terrain, budget);
  for (std::size_t chunk = 0; chunk < baker.chunks_.size(); ++chunk) {
    readChunk(baker, chunk, archive);
  }
  baker.stage_ = Baker::Stage::CountIncoming;
  baker.bake(terrain, budget);
}

void BakedLinks::readChunk(Baker& baker, std::size_t chunk, Archive& archive) {
  LinkSet& links = baker.links_;
  const CellBox cells = baker.cellsOf(chunk);
  transferFootprint(archive, baker.chunks_[chunk].footprint, cells);
  baker.noteFootprint(chunk, baker.chunks_[chunk].footprint);
  baker.beginChunk(chunk);
  for (const NodeId node : baker.chunkNodes_) {
    baker.addGroundEdges(node);
  }
  StoredFlight stored;
  bool hasMore = false;
  for (archive(hasMore); hasMore; archive(hasMore)) {
    archive(stored);
    const auto isWithin = [](int value, int low, int high) { return value >= low && value < high; };
    archive.require(isWithin(stored.from.col, 0, Baker::kChunkCols) &&
                        isWithin(stored.from.row, 0, Baker::kChunkRows) &&
                        isWithin(stored.to.col, -kMaxLevelSide, kMaxLevelSide) &&
                        isWithin(stored.to.row, -kMaxLevelSide, kMaxLevelSide + 1),
                    "a link is outside the level");
    const CellCoord cell{cells.left + stored.from.col, cells.top + stored.from.row};
    const NodeId from = links.usableAt(cell.col, cell.row);
    const NodeId to = links.usableAt(cell.col + stored.to.col, cell.row + stored.to.row);
    archive.require(from != kNoNode && to != kNoNode, "a link does not join two nodes");
    baker.addPackedFlight(from, to, stored.type, stored.flight, stored.moves);
  }
  baker.commitChunk();
}

}  // namespace ledgenav
