#include "agent/plan.hpp"

#include <algorithm>
#include <utility>

namespace ledgenav {
namespace {

std::uint32_t tagOf(const LinkSet& links, Edge edge) {
  return LinkSet::typeOf(edge) >= LinkType::Ride ? links.extraOf(edge).tag : 0;
}

}  // namespace

void Plan::clear() {
  hops_.clear();
  next_ = 0;
}

void Plan::begin(const Hop& start) {
  hops_.assign(1, start);
  next_ = 1;
  ++version_;
}

void Plan::keepCurrent() {
  const Hop current = to();
  begin(Hop(from()));
  add(current);
}

void Plan::add(const LinkSet& links, const Route& route) {
  NodeId from = route.start;
  for (const Edge edge : route.edges) {
    add(Hop::to(links.stand(edge.node), LinkSet::typeOf(edge), tagOf(links, edge)));
    hops_.back().isZoned = links.isZoned(std::exchange(from, edge.node), edge);
  }
}

NodeId Plan::nodeOf(const LinkSet& links, std::size_t index) const {
  const Hop& hop = hops_[index];
  const NodeId node = links.usableAt(hop.col, hop.row);
  if (node == kNoNode) {
    return kNoNode;
  }
  const Stand& stand = links.stand(node);
  return stand.position() == hop.position() && stand.is(Stand::kGround) == hop.isGround ? node : kNoNode;
}

const Edge* Plan::edgeOf(const LinkSet& links, std::size_t index) const {
  const NodeId start = nodeOf(links, index - 1);
  const NodeId end = nodeOf(links, index);
  if (start == kNoNode || end == kNoNode) {
    return nullptr;
  }
  for (const Edge& edge : links.outgoing().of(start)) {
    if (edge.node == end && edge.isOpen() && LinkSet::typeOf(edge) == hops_[index].type &&
        tagOf(links, edge) == hops_[index].tag) {
      return &edge;
    }
  }
  return nullptr;
}

bool Plan::isIntact(const LinkSet& links, std::size_t first, std::size_t count) const {
  for (std::size_t index = first; index < size() && index - first < count; ++index) {
    const Edge* edge = edgeOf(links, index);
    if (edge == nullptr || (!hops_[index].isZoned && links.isZoned(nodeOf(links, index - 1), *edge))) {
      return false;
    }
  }
  return nodeOf(links, size() - 1) != kNoNode;
}

std::size_t Plan::endOfRun(std::size_t first, LinkType type) const {
  const auto headingOf = [&](std::size_t index) {
    const Hop& a = hops_[index - 1];
    const Hop& b = hops_[index];
    if (type == LinkType::Walk) {
      return b.col < a.col ? -1 : 1;
    }
    return b.col == a.col && b.feet.x == a.feet.x ? b.row - a.row : 0;
  };
  if (first >= size() || hops_[first].type != type) {
    return first;
  }
  const int heading = headingOf(first);
  std::size_t end = first + 1;
  while (heading != 0 && end < size() && hops_[end].type == type && headingOf(end) == heading) {
    ++end;
  }
  return end;
}

bool Plan::canCutTo(Vec2 point, std::size_t end) const {
  for (std::size_t index = end - 1; index >= next_; --index) {
    const Vec2 before = hops_[index - 1].position();
    const Vec2 after = hops_[index].position();
    if ((point.x - after.x) * (after.x - before.x) >= 0) {
      break;
    }
    if (before.y != after.y) {
      return false;
    }
  }
  return true;
}

// Cells are stored as differences, which repeat and so compress well in a share link.
void Plan::transfer(Archive& archive) {
  hops_.resize(archive.count(hops_.size()));
  CellCoord before;
  for (Hop& hop : hops_) {
    auto cols = static_cast<std::int16_t>(hop.col - before.col);
    auto rows = static_cast<std::int16_t>(hop.row - before.row);
    archive(cols, rows, hop.feet.x, hop.feet.y, hop.tag, hop.type, hop.isGround, hop.isZoned);
    hop.col = static_cast<std::int16_t>(before.col + cols);
    hop.row = static_cast<std::int16_t>(before.row + rows);
    archive.require(hop.type <= LinkType::Custom && std::abs(hop.feet.x) + std::abs(hop.feet.y) < 1024,
                    "a path has a link of no known kind");
    before = hop.cell();
  }
  archive(next_, version_);
  archive.require(next_ <= hops_.size() && (next_ > 0 || hops_.empty()), "an agent is off its path");
}

}  // namespace ledgenav
