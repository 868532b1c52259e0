// Fills a LinkSet and keeps it up to date, a chunk at a time. The blocking bake, the sliced bake and the repair after
// an edit are all this one resumable code, so they give the same links.
#pragma once

#include <deque>
#include <vector>

#include "bake/flight_linker.hpp"
#include "ledgenav/budget.hpp"

namespace ledgenav {

class Baker final : private FlightSink {
 public:
  /// A chunk is wide, as runs of floor end at its sides, and low, as an edit concerns few rows.
  static constexpr int kChunkCols = 32;
  static constexpr int kChunkRows = 8;

  Baker(const Terrain& terrain, Mover mover);

  /// Advances the first bake, which must see the same terrain throughout. True when it is done.
  bool bake(const Terrain& terrain, Budget& budget) { return bakeUntil(Stage::Done, terrain, budget); }
  /// From 0 to 1.
  [[nodiscard]] double progress() const;
  [[nodiscard]] const LinkSet& links() const { return links_; }
  [[nodiscard]] LinkSet& links() { return links_; }

  /// Notes cells that differ from the terrain that the links were made for. It may be called during the first bake.
  void markEdited(CellBox cells);
  [[nodiscard]] bool needsRepair() const { return !editedChunks_.empty() || !staleChunks_.empty(); }
  [[nodiscard]] bool isSettled(NodeId node) const;
  /// After the first bake, with the terrain as it is now. True when the links have caught up.
  bool repair(const Terrain& terrain, Budget& budget);

  /// Works out again the costs of all links that may pass through the cells.
  void recost(CellBox cells);

  [[nodiscard]] std::size_t byteSize() const;

 private:
  friend class BakedLinks;

  enum class Stage : std::uint8_t { Nodes, Stands, Walks, Links, CountIncoming, PlaceIncoming, Done };

  struct Chunk {
    /// What its walks, and all its links, depend on.
    CellBox walkFootprint;
    CellBox footprint;
    /// Its cells that have been edited since the stands were made.
    CellBox edited;
    /// What has changed within its footprint since it was linked; empty if its links are up to date.
    CellBox changed;
  };

  /// What the flights from one run or piece of ladder depend on. It is empty if that is not known.
  struct SourceFootprint {
    std::int16_t left = 0;
    std::int16_t top = 0;
    std::int16_t right = -1;
    std::int16_t bottom = -1;
  };

  struct PendingEdge {
    Edge edge;
    /// The node's next edge, or negative.
    std::int32_t next = -1;
  };

  [[nodiscard]] std::size_t stageLength() const;
  bool bakeUntil(Stage end, const Terrain& terrain, Budget& budget);
  void bakePiece(const Terrain& terrain, Budget& budget);
  void beginStands();
  void addRow(const Terrain& terrain, int row);
  [[nodiscard]] Stand standAt(const Terrain& terrain, CellCoord cell) const;

  [[nodiscard]] CellBox cellsOf(std::size_t chunk) const;
  [[nodiscard]] std::size_t chunkAt(CellCoord cell) const;
  template <class Visit>
  void forEachChunk(CellBox cells, Visit visit);
  /// Returns the cells whose stands changed.
  CellBox walkChunk(const Terrain& terrain, std::size_t chunk, Budget& budget);
  void findRuns(std::span<const NodeId> nodes, CellBox& changed);
  void noteFootprint(std::size_t chunk, CellBox footprint);

  /// True when the chunk is done; until then, the next call goes on with the same chunk.
  bool linkChunk(const Terrain& terrain, std::size_t chunk, Budget& budget);
  void beginChunk(std::size_t chunk);
  int linkNode(NodeId node, std::size_t chunk, Walks& walks);
  /// The cells of the run or piece of ladder that begins at the stand; empty for a rung further down its piece.
  [[nodiscard]] CellBox sourceAt(const Stand& stand, CellBox chunkCells) const;
  bool keepFlights(NodeId first, CellBox source, CellBox changed);
  void addGroundEdges(NodeId node);
  void addEdge(NodeId from, Edge edge);
  void addFlight(NodeId from, NodeId to, LinkType type, const FlightPlan& plan) override;
  void addPackedFlight(NodeId from, NodeId to, LinkType type, Flight flight, std::span<const PackedMove> moves);
  void commitChunk();
  [[nodiscard]] std::int32_t& firstEdgeOf(NodeId node);

  void applyEdit(const Terrain& terrain, CellBox cells, Budget& budget);
  CellBox renewRow(const Terrain& terrain, int row);
  CellBox renewStands(const Terrain& terrain, CellBox cells);
  void markStale(CellBox changed);
  void recycleIds();

  LinkSet links_;
  ClearanceMap clearance_;
  FlightLinker linker_;
  int chunksAcross_;
  std::vector<Chunk> chunks_;
  /// By the first node of each source.
  std::vector<SourceFootprint> sourceFootprints_;
  /// No footprint reaches further from its chunk than this many cells to the left, up, to the right and down.
  CellBox longestReach_{0, 0, 0, 0};
  Stage stage_ = Stage::Nodes;
  std::size_t cursor_ = 0;
  std::size_t committedNodes_ = 0;

  /// The chunk that is being linked: its nodes, how many of them are done, and their edges so far.
  std::vector<NodeId> chunkNodes_;
  std::size_t linkedNodes_ = 0;
  CellBox chunkFootprint_;
  std::array<std::int32_t, static_cast<std::size_t>(kChunkCols) * kChunkRows> firstEdges_{};
  std::vector<PendingEdge> pendingEdges_;
  std::vector<std::pair<NodeId, SourceFootprint>> pendingFootprints_;
  std::vector<Edge> edges_;

  std::vector<std::uint32_t> editedChunks_;
  std::deque<std::uint32_t> staleChunks_;
  /// Removed nodes, whose ids are reused once no edge leads to them.
  std::vector<NodeId> removedIds_;
};

template <class Visit>
void Baker::forEachChunk(CellBox cells, Visit visit) {
  const NodeMap& nodes = links_.nodes();
  const int lastAcross = std::min(cells.right, nodes.width() - 1) / kChunkCols;
  const int lastDown = (std::min(cells.bottom, nodes.height() - 1) - kSkyRow) / kChunkRows;
  for (int down = std::max(cells.top - kSkyRow, 0) / kChunkRows; down <= lastDown; ++down) {
    for (int across = std::max(cells.left, 0) / kChunkCols; across <= lastAcross; ++across) {
      visit(static_cast<std::uint32_t>((down * chunksAcross_) + across));
    }
  }
}

}  // namespace ledgenav
