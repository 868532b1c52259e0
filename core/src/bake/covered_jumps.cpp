#include "bake/covered_jumps.hpp"

namespace ledgenav {
namespace {

constexpr double kSameApex = 0.001;

bool matchesAnyArc(const Mover& mover) {
  return mover.jumpsOnlyOnce() && mover.profile.variableJump && std::isnan(mover.profile.jumpCut) &&
         mover.groundGain == kInfinity && mover.airGain == kInfinity;
}

// A flight from it stays in its column until it has passed the node above or the one below.
bool isInTube(const ClearanceMap& clearance, const Stand& rung) {
  return !rung.is(Stand::kGround) && rung.climbsBy({0, -1}) && rung.climbsBy({0, 1}) &&
         (clearance.at(rung.col - 1, rung.row) & 5U) == 5U;
}

}  // namespace

// Under open sky, every flight from the middle of a walk passes over a neighbour.
double heightCoveredForRun(const Terrain& terrain, const LinkSet& links, const Run& run, CellBox& visited) {
  const Mover& mover = links.mover();
  const Stand& first = links.stand(run.nodes.front());
  double lowest = run.y;
  CellBox sky{first.col, floorToInt(run.y - mover.jumpHeight - mover.height - mover.margin.y), first.col, first.row};
  for (const int direction : {-1, 1}) {
    const NodeId next = links.stand(run.end(direction)).neighbour(direction);
    if (next == kNoNode || !matchesAnyArc(mover)) {
      return kInfinity;
    }
    const Stand& neighbour = links.stand(next);
    visited.include(neighbour.box());
    if (neighbour.area != first.area || neighbour.neighbour(-direction) == kNoNode) {
      return kInfinity;
    }
    lowest = std::max(lowest, neighbour.position().y);
    sky.include(neighbour.box());
  }
  sky = sky.grown(ceilToInt(mover.halfWidth + mover.margin.x - 0.5), 0);
  ++sky.bottom;
  visited.include(sky);
  const bool isOpen = !terrain.ladders().any(sky) && !hasOverhang(terrain, sky, true);
  return isOpen ? lowest - mover.jumpHeight - kSameApex : kInfinity;
}

// A jump from the rung below passes through this one, and has been longer on its way.
double heightCoveredForRung(const ClearanceMap& clearance, const LinkSet& links, const Stand& rung, CellBox& visited) {
  const Mover& mover = links.mover();
  const Stand* below = links.climb(rung, {0, 1});
  visited.include({rung.col - 1, rung.row - clearance.bodyRows(), rung.col + 1, rung.row + 2});
  if (below == nullptr || !matchesAnyArc(mover) || mover.halfWidth + mover.margin.x >= 0.5 || rung.feet.x != 0.5F ||
      below->feet.x != 0.5F) {
    return kInfinity;
  }
  if (isInTube(clearance, rung)) {
    return -kInfinity;
  }
  const bool jumpsBelow = !below->is(Stand::kGround) && !isInTube(clearance, *below);
  return jumpsBelow ? below->position().y - mover.jumpHeight - kSameApex : kInfinity;
}

}  // namespace ledgenav
