// A packed path is a Header, the nodes' indices, a Stop for each node, and then the details of the links that have any.
#include "ledgenav/path.hpp"

#include <cstring>

#include "world/path_packer.hpp"

namespace ledgenav {
namespace {

struct Header {
  LinkScale scale;
  double cost = 0;
  std::uint32_t nodeCount = 0;
  /// The byte offset of the first Stop.
  std::uint32_t stops = 0;
  PathStatus status = PathStatus::NoStart;
};

struct Stop {
  std::int16_t col = 0;
  std::int16_t row = 0;
  CellOffset feet;
  /// The link that arrives here, with the byte offset of its Flight and moves, or its ExtraLink, in place of an index.
  float cost = 0;
  std::uint32_t detail = 0;

  [[nodiscard]] CellCoord cell() const { return {col, row}; }
};

template <class Value>
Value read(std::span<const std::byte> bytes, std::size_t offset) {
  if (offset + sizeof(Value) > bytes.size()) {
    fail(ErrorCode::InvalidArgument, "the path has no such node or link");
  }
  Value value;
  std::memcpy(&value, bytes.data() + offset, sizeof value);
  return value;
}

Stop readStop(std::span<const std::byte> bytes, std::size_t i) {
  const auto header = read<Header>(bytes, 0);
  return read<Stop>(bytes, i < header.nodeCount ? header.stops + (i * sizeof(Stop)) : bytes.size());
}

}  // namespace

Path::Path() : bytes_(sizeof(Header)), size_(sizeof(Header)) {
  const Header header;
  std::memcpy(bytes_.data(), &header, sizeof header);
}

PathStatus Path::status() const { return read<Header>(bytes(), 0).status; }
double Path::cost() const { return read<Header>(bytes(), 0).cost; }
std::size_t Path::nodeCount() const { return read<Header>(bytes(), 0).nodeCount; }
std::size_t Path::nodeOffset() { return sizeof(Header); }

NodeIndex Path::node(std::size_t i) const {
  return read<NodeIndex>(bytes(), i < nodeCount() ? nodeOffset() + (i * sizeof(NodeIndex)) : size_);
}

Vec2 Path::point(std::size_t i) const {
  const Stop stop = readStop(bytes(), i);
  return read<Header>(bytes(), 0).scale.frame.toWorld(stop.feet.from(stop.cell()));
}

Link Path::link(std::size_t i) const {
  const LinkScale scale = read<Header>(bytes(), 0).scale;
  const Stop from = readStop(bytes(), i);
  const Stop to = readStop(bytes(), i + 1);
  const std::size_t offset = to.detail >> LinkSet::kTypeBits;
  Link link;
  link.from = node(i);
  link.to = node(i + 1);
  link.type = LinkSet::typeOf({.detail = to.detail});
  link.cost = to.cost;
  if (isAirborne(link.type)) {
    const auto flight = read<Flight>(bytes(), offset);
    std::vector<PackedMove> moves(flight.moveCount);
    for (std::size_t m = 0; m < moves.size(); ++m) {
      moves[m] = read<PackedMove>(bytes(), offset + sizeof(Flight) + (m * sizeof(PackedMove)));
    }
    scale.unpack(flight.takeoff.from(from.cell()), flight.landing.from(to.cell()), flight.airSteps, moves, link);
  } else if (link.type >= LinkType::Ride) {
    const auto extra = read<ExtraLink>(bytes(), offset);
    link.tag = extra.tag;
    scale.unpack(extra.takeoff, extra.landing, 0, {}, link);
  } else {
    scale.unpack(from.feet.from(from.cell()), to.feet.from(to.cell()), 0, {}, link);
  }
  return link;
}

void Path::truncateByCost(double maxCost) {
  const double limit = costLimit(maxCost);
  auto header = read<Header>(bytes(), 0);
  double cost = 0;
  for (std::uint32_t i = 1; i < header.nodeCount; ++i) {
    const double next = cost + readStop(bytes(), i).cost;
    if (next > limit) {
      header = {header.scale, cost, i, header.stops, PathStatus::Partial};
    }
    cost = next;
  }
  std::memcpy(bytes_.data(), &header, sizeof header);
}

void Path::assignBytes(std::span<const std::byte> bytes) {
  (void)read<Header>(bytes, 0);
  bytes_.assign(bytes.begin(), bytes.end());
  size_ = bytes.size();
}

void PathPacker::pack(const LinkSet& links, const Route& route, const Frame& frame, Path& path) {
  const auto nodeCount = static_cast<std::uint32_t>(route.exists() ? route.edges.size() + 1 : 0);
  path.size_ = 0;
  const auto claim = [&](std::size_t size) {
    if (path.size_ + size > path.bytes_.size()) {
      path.bytes_.resize(2 * (path.size_ + size));
    }
    path.size_ += size;
    return path.bytes_.data() + path.size_ - size;
  };
  const auto stops = static_cast<std::uint32_t>(sizeof(Header) + (nodeCount * sizeof(NodeIndex)));
  const Header header{links.scaleTo(frame), route.cost, nodeCount, stops, route.status};
  std::memcpy(claim(stops + (nodeCount * sizeof(Stop))), &header, sizeof header);
  for (std::size_t i = 0; i < nodeCount; ++i) {
    const Edge edge = i == 0 ? Edge{route.start} : route.edges[i - 1];
    const Stand& stand = links.stand(edge.node);
    const LinkType type = LinkSet::typeOf(edge);
    const NodeIndex index = links.indexOf(edge.node);
    const Stop stop{stand.col, stand.row, stand.feet, edge.cost, LinkSet::detailOf(type, path.size_)};
    std::byte* const bytes = path.bytes_.data();
    std::memcpy(bytes + sizeof header + (i * sizeof index), &index, sizeof index);
    std::memcpy(bytes + stops + (i * sizeof stop), &stop, sizeof stop);
    if (isAirborne(type)) {
      std::memcpy(claim(sizeof(Flight)), &links.flightOf(edge), sizeof(Flight));
      for (const PackedMove& move : links.movesOf(links.flightOf(edge))) {
        std::memcpy(claim(sizeof move), &move, sizeof move);
      }
    } else if (type >= LinkType::Ride) {
      std::memcpy(claim(sizeof(ExtraLink)), &links.extraOf(edge), sizeof(ExtraLink));
    }
  }
}

}  // namespace ledgenav
