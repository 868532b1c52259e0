// Baked data and saved states, damaged under a right checksum.
#include <algorithm>
#include <cstring>

#include "choices.hpp"
#include "ledgenav/baked_data.hpp"
#include "scene.hpp"
#include "targets.hpp"
#include "terrain/archive.hpp"

namespace ledgenav::fuzz {
namespace {

using Bytes = std::vector<std::uint8_t>;

constexpr std::size_t kChecksumSize = sizeof(std::uint64_t);
constexpr std::size_t kMagicAndVersionSize = 5;
constexpr int kMostEdits = 6;
/// The byte before the raw bytes of a real number.
constexpr std::uint8_t kRawReal = 2;

template <class Value>
Bytes encoded(Value value) {
  Archive archive = Archive::writer();
  archive(value);
  return archive.written();
}

/// Replaces what looks like one stored number, so that the bytes after it keep their meaning.
template <class Real>
void damage(Bytes& bytes, Choices& choices) {
  if (bytes.empty()) {
    return;
  }
  const auto at = bytes.begin() + choices.below(bytes.size());
  const auto last = std::find_if(at, bytes.end() - 1, [](std::uint8_t byte) { return byte < 0x80; });
  std::ptrdiff_t length = last - at + 1;
  Bytes replacement;
  switch (choices.below(6)) {
    case 0: replacement = {static_cast<std::uint8_t>(choices.below(16))}; break;
    case 1: replacement = {choices.byte()}, length = 1; break;
    case 2:
      replacement = encoded((std::uint64_t{1} << static_cast<unsigned>(choices.below(34))) - choices.below(2));
      break;
    case 3: replacement.resize(choices.below(4)), length = choices.below(4); break;
    default:
      const double real = choices.flag() ? choices.extreme() : choices.number(24) - 2;
      replacement = encoded(static_cast<Real>(sizeof(Real) == sizeof real ? real : std::clamp(real, -1e30, 1e30)));
      length += *at == kRawReal ? sizeof(Real) : 0;
  }
  bytes.insert(bytes.erase(at, at + std::min(length, bytes.end() - at)), replacement.begin(), replacement.end());
}

Bytes sealed(Bytes body) {
  const std::uint64_t checksum = hashBytes(body);
  body.resize(body.size() + kChecksumSize);
  std::memcpy(&body[body.size() - kChecksumSize], &checksum, kChecksumSize);
  return body;
}

/// Baked data of one profile, taken apart so that its blobs can change in length.
struct BakedParts {
  std::array<std::uint64_t, 7> header{};
  Bytes profile;
  Bytes links;

  void transfer(Archive& archive) {
    for (std::uint64_t& number : header) {
      archive(number);
    }
    archive.blob(profile);
    archive.blob(links);
  }
};

Bytes damageBakedData(const Bytes& saved, Choices& choices) {
  BakedParts parts;
  Archive::reader(std::span(saved).subspan(kMagicAndVersionSize), "the sound data")(parts);
  for (int edit = 0; edit < kMostEdits && !choices.isUsedUp(); ++edit) {
    choices.rarely() ? damage<double>(parts.profile, choices) : damage<float>(parts.links, choices);
  }
  Bytes body = encoded(parts);
  body.insert(body.begin(), saved.begin(), saved.begin() + kMagicAndVersionSize);
  if (choices.rarely()) {
    damage<double>(body, choices);
  }
  return sealed(body);
}

Bytes damageState(Bytes saved, Choices& choices) {
  saved.resize(saved.size() - kChecksumSize);
  for (int edit = 0; edit < kMostEdits && !choices.isUsedUp(); ++edit) {
    damage<double>(saved, choices);
  }
  return sealed(saved);
}

void run(World& world, int steps) {
  for (; steps > 0; --steps) {
    world.step();
  }
}

/// What a world with one of the bodies saves: its baked data, and its state every sixth of a second.
struct Recording {
  Bytes baked;
  std::vector<Bytes> states;
};

const Recording& recordingOf(int body) {
  static std::array<Recording, kBodyCount> recordings;
  Recording& recording = recordings[body];
  if (recording.baked.empty()) {
    World world;
    addLevel(world, body);
    recording.baked = world.graph(world.graphs()[0]).saveBaked();
    addActors(world);
    for (; recording.states.size() < 32; run(world, 10)) {
      recording.states.push_back(world.saveState());
    }
  }
  return recording;
}

void followEveryLink(Graph& graph, ProfileId profile) {
  std::vector<Link> links;
  for (NodeIndex node = 0; node < graph.nodeCount(); ++node) {
    graph.linksOf(profile, node, links);
  }
  for (const Link& link : links) {
    require(link.cost >= 0, "no link has a negative cost");
    (void)graph.sampleLink(profile, link);
  }
}

}  // namespace

int fuzzBakedData(std::span<const std::uint8_t> input) {
  Choices choices(input);
  const int body = choices.below(kBodyCount);
  const CellCoord edited{choices.below(kCols), choices.below(kRows)};
  const Bytes bytes = damageBakedData(recordingOf(body).baked, choices);
  World world;
  addLevel(world, body);
  Graph& graph = world.graph(world.graphs()[0]);
  try {
    (void)describeBaked(bytes);
    if (!graph.loadBaked(bytes)) {
      return 0;
    }
  } catch (const Error&) {
    require(!graph.isBaked(), "refused data changes nothing");
    return 0;
  }
  followEveryLink(graph, world.profiles()[0]);
  graph.prepareSearch(world.profiles()[0]);
  addActors(world);
  run(world, 90);
  graph.setCell(edited, {kSolid});
  run(world, 10);
  checkWorld(world);
  require(graph.loadBaked(graph.saveBaked()), "a graph loads what it saved");
  return 1;
}

int fuzzSavedState(std::span<const std::uint8_t> input) {
  Choices choices(input);
  const int body = choices.below(kBodyCount);
  const Recording& recording = recordingOf(body);
  const Bytes& saved = recording.states[choices.below(recording.states.size())];
  World world;
  addLevel(world, body);
  world.graph(world.graphs()[0]).loadBaked(recording.baked);
  world.loadState(saved);
  const std::uint64_t before = world.stateHash();
  try {
    world.loadState(damageState(saved, choices));
  } catch (const Error&) {
    require(world.stateHash() == before, "a refused state changes nothing");
    return 0;
  }
  checkWorld(world);
  run(world, 60);
  checkWorld(world);
  return 1;
}

}  // namespace ledgenav::fuzz
