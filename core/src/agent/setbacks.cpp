#include "agent/setbacks.hpp"

#include <algorithm>

#include "agent/stage.hpp"

namespace ledgenav {
namespace {

constexpr int kFailuresToAvoid = 2;
// An agent that has failed on this many links of one trip is not going to arrive.
constexpr std::size_t kMostEntries = 64;

std::uint32_t keyOf(const Hop& hop) { return hop.type == LinkType::Ride ? RideTag::unpack(hop.tag).slot : hop.tag; }

}  // namespace

bool Setbacks::Entry::matches(CellCoord start, const Hop& hop) const {
  return type == hop.type && tag == keyOf(hop) && (type == LinkType::Ride || (from == start && to == hop.cell()));
}

int Setbacks::noteFailure(const Hop& from, const Hop& to, std::uint64_t now, bool isCertain) {
  auto entry = std::ranges::find_if(entries_, [&](const Entry& known) { return known.matches(from.cell(), to); });
  if (entry == entries_.end()) {
    if (entries_.size() >= kMostEntries) {
      entries_.clear();
      return INT32_MAX;
    }
    entry = entries_.insert(entry, {from.cell(), to.cell(), to.type, keyOf(to)});
  }
  ++entry->failures;
  entry->isAvoided = entry->isAvoided || isCertain || entry->failures >= kFailuresToAvoid;
  entry->time = now;
  return std::max(++retries_, entry->failures);
}

void Setbacks::noteSuccess(const Hop& from, const Hop& to) {
  retries_ = 0;
  std::erase_if(entries_, [&](const Entry& entry) { return entry.matches(from.cell(), to); });
}

void Setbacks::forgive(std::uint64_t oldest, bool isNewTrip) {
  std::erase_if(entries_, [&](const Entry& entry) { return entry.time < oldest; });
  retries_ = isNewTrip || entries_.empty() ? 0 : retries_;
  for (Entry& entry : entries_) {
    entry.failures = isNewTrip ? 0 : entry.failures;
  }
}

bool Setbacks::avoidsAny() const { return std::ranges::any_of(entries_, &Entry::isAvoided); }

bool Setbacks::avoids(CellCoord from, const Hop& to) const {
  return std::ranges::any_of(entries_, [&](const Entry& entry) { return entry.isAvoided && entry.matches(from, to); });
}

void Setbacks::transfer(Archive& archive) {
  archive(entries_, retries_);
  archive.require(entries_.size() <= kMostEntries, "an agent avoids too many links");
}

std::string_view animationOf(const Stage& stage, LinkType type, std::uint32_t tag) {
  static constexpr const char* kNames[kLinkTypeCount] = {"", "jump", "fall", "dropThrough", "climb", "ride", "custom"};
  const CustomLink* link = type == LinkType::Custom ? stage.customLinks().find({tag}) : nullptr;
  return link != nullptr && !link->animation.empty() ? link->animation.c_str() : kNames[static_cast<std::size_t>(type)];
}

double Restrictions::costOf(const LinkSet& links, NodeId from, Edge edge) const {
  const LinkType type = LinkSet::typeOf(edge);
  const Hop hop = Hop::to(links.stand(edge.node), type, type >= LinkType::Ride ? links.extraOf(edge).tag : 0);
  const bool isRefused = type != LinkType::Walk && !refused_.empty() &&
                         std::ranges::find(refused_, animationOf(*stage_, type, hop.tag)) != refused_.end();
  return isRefused || (setbacks_ != nullptr && setbacks_->avoids(links.stand(from).cell(), hop)) ? kInfinity
                                                                                                 : edge.cost;
}

}  // namespace ledgenav
