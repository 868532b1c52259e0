// The native half of tests/node/proof/determinism.test.mjs, which explains and writes the file that this reads.
#include <fstream>
#include <sstream>

#include "support/stage.hpp"

namespace ledgenav::test {
namespace {

constexpr std::uint32_t kQueries = 200;

/// FNV-1a.
std::uint32_t hashOf(std::span<const std::byte> bytes) {
  std::uint32_t hash = 0x811c9dc5;
  for (const std::byte byte : bytes) {
    hash = (hash ^ static_cast<std::uint32_t>(byte)) * 0x01000193;
  }
  return hash;
}

template <class... Numbers>
void append(std::vector<double>& list, Numbers... numbers) {
  (list.push_back(static_cast<double>(numbers)), ...);
}

std::uint32_t hashLinks(Stage& stage) {
  std::vector<double> numbers;
  for (const Link& link : stage.links()) {
    append(numbers, link.from, link.to, link.type, link.cost, link.takeoff.x, link.takeoff.y, link.landing.x,
           link.landing.y, link.airSteps);
    for (const Move& move : link.moves) {
      append(numbers, move.step, move.vx, move.vy.value_or(0));
    }
  }
  return hashOf(std::as_bytes(std::span(numbers)));
}

std::uint32_t hashPaths(Stage& stage) {
  std::vector<double> numbers;
  for (std::uint32_t i = 0; i < kQueries; ++i) {
    const auto spot = [&](std::uint32_t stride) {
      return stage.graph.node(i * stride % stage.graph.nodeCount()).position;
    };
    const Path path = stage.path(spot(37), spot(101), {.allowPartial = true});
    append(numbers, path.status(), path.cost());
    for (std::size_t at = 0; at < path.nodeCount(); ++at) {
      append(numbers, path.node(at));
    }
  }
  return hashOf(std::as_bytes(std::span(numbers)));
}

/// Reads pairs of a name and a number.
template <class Settings>
Settings readSettings(const std::string& line) {
  Settings settings;
  std::istringstream words(line);
  std::string name;
  for (double value = 0; words >> name >> value;) {
    writeField(findField(Settings::fields(), name), &settings, value);
  }
  return settings;
}

/// The lines are the hashes, the world, the profile, the placement, and then the level's rows.
void checkRecord(const Rows& lines) {
  GraphSettings placement;
  std::istringstream(lines.at(3)) >> placement.cellSize.x >> placement.cellSize.y >> placement.origin.x >>
      placement.origin.y;
  Stage stage({lines.begin() + 4, lines.end()}, readSettings<MovementProfile>(lines[2]),
              readSettings<WorldSettings>(lines[1]), placement);
  std::ostringstream hashes;
  hashes << hashLinks(stage) << ' ' << hashPaths(stage) << ' ';
  const std::vector<std::uint8_t> baked = stage.graph.saveBaked();
  hashes << hashOf(std::as_bytes(std::span(baked)));
  EXPECT_EQ(hashes.str(), lines[0]);
}

TEST(Determinism, LinksPathsAndBakedBytesHaveTheHashesOfTheWebAssemblyBuild) {
  std::ifstream file("tests/support/determinism.txt");
  std::vector<Rows> records(1);
  for (std::string line; std::getline(file, line);) {
    std::erase(line, '\r');
    if (line.empty()) {
      records.emplace_back();
    } else {
      records.back().push_back(line);
    }
  }
  ASSERT_GE(records.size(), 3U);
  for (const Rows& lines : records) {
    checkRecord(lines);
  }
}

}  // namespace
}  // namespace ledgenav::test
