// The baked-data format; docs/formats.md describes it.
#include "ledgenav/baked_data.hpp"

#include <algorithm>
#include <cstring>

#include "bake/baked_links.hpp"
#include "world/graph_state.hpp"

namespace ledgenav {
namespace {

constexpr std::array<std::uint8_t, 4> kMagic{'L', 'N', 'A', 'V'};
constexpr std::uint8_t kVersion = 1;
constexpr std::size_t kChecksumSize = sizeof(std::uint64_t);
constexpr const char* kWhat = "the baked data";

using Bytes = std::vector<std::uint8_t>;

struct StoredProfile {
  /// The encoded profile; equal profiles have equal bytes.
  Bytes profile;
  Bytes links;

  void transfer(Archive& archive) {
    archive.blob(profile);
    archive.blob(links);
  }
};

struct Contents {
  int width = 0;
  int height = 0;
  std::uint32_t nodeCount = 0;
  std::uint32_t linkCount = 0;
  std::uint64_t levelHash = 0;
  std::uint64_t physicsHash = 0;
  std::vector<StoredProfile> profiles;

  void transfer(Archive& archive) { archive(width, height, nodeCount, linkCount, levelHash, physicsHash, profiles); }
};

void transferProfile(Archive& archive, MovementProfile& profile) {
  const MovementProfile defaults;
  archive.changedFields(MovementProfile::fields(), &profile, &defaults);
  for (double& penalty : profile.linkPenalties) {
    archive(penalty);
  }
  profile.areaCosts.resize(archive.count(profile.areaCosts.size()));
  for (AreaCost& cost : profile.areaCosts) {
    archive(cost.area, cost.factor);
  }
}

Bytes encodeProfile(const Mover& mover) {
  MovementProfile profile = mover.profile;
  std::vector<AreaCost> byName;
  for (const AreaCost& cost : profile.areaCosts) {
    byName.insert(std::ranges::upper_bound(byName, cost.area, {}, &AreaCost::area), cost);
  }
  profile.areaCosts = std::move(byName);
  Archive archive = Archive::writer();
  transferProfile(archive, profile);
  return std::move(archive.written());
}

// Shapes and areas count by what they are, not by their place in a palette that edits may have reordered.
std::uint64_t hashLevel(const Terrain& terrain) {
  std::vector<std::uint64_t> fills{kEmpty, kSolid, kOneWay};
  for (Shape shape : terrain.shapes()) {
    Archive archive = Archive::writer();
    archive(shape.left, shape.right, shape.underside, shape.heightLeft, shape.heightRight, shape.oneWay);
    fills.push_back(hashBytes(archive.written()));
  }
  std::vector<std::uint64_t> areas{0};
  for (const std::string& name : terrain.areaNames()) {
    areas.push_back(hashBytes({reinterpret_cast<const std::uint8_t*>(name.data()), name.size()}) + 1);
  }
  std::uint64_t hash = 0;
  for (int row = 0; row < terrain.height(); ++row) {
    for (int col = 0; col < terrain.width(); ++col) {
      const Cell cell = terrain.at(col, row);
      hash = mixHash(hash, fills[cell.fill] + (4 * std::uint64_t{cell.flags}) + (1024 * areas[cell.area]) + 1);
    }
  }
  return hash;
}

std::uint64_t hashPhysics(const GraphState& state) {
  Physics physics = state.context().settings.physics;
  Vec2 cellSize = state.frame().cellSize();
  Archive archive = Archive::writer();
  archive(physics.timeStep, physics.integrator, physics.airDrag, physics.oneWaySnap.value, physics.movesYFirst,
          cellSize);
  return hashBytes(archive.written());
}

Contents readContents(std::span<const std::uint8_t> bytes) {
  if (bytes.size() <= kMagic.size() + kChecksumSize || !std::ranges::equal(bytes.first(kMagic.size()), kMagic)) {
    fail(ErrorCode::DamagedData, "this is not baked data: it does not start with \"LNAV\", or is cut short");
  }
  const auto body = bytes.first(bytes.size() - kChecksumSize);
  std::uint64_t checksum = 0;
  std::memcpy(&checksum, body.data() + body.size(), kChecksumSize);
  Archive archive = Archive::reader(body.subspan(kMagic.size() + 1), kWhat);
  archive.require(checksum == hashBytes(body), "its checksum does not match, so it was cut or altered");
  if (body[kMagic.size()] != kVersion) {
    fail(ErrorCode::DamagedData, "the baked data has format version %d, and this release reads up to %d",
         body[kMagic.size()], kVersion);
  }
  Contents contents;
  archive(contents);
  return contents;
}

bool isBakedFrom(const Contents& contents, const Terrain& terrain) {
  return contents.width == terrain.width() && contents.height == terrain.height() &&
         contents.levelHash == hashLevel(terrain);
}

std::uint32_t countBakedLinks(const LinkSet& links) {
  return static_cast<std::uint32_t>(links.outgoing().edgeCount() - links.extraLinks().size());
}

}  // namespace

BakedDataInfo describeBaked(std::span<const std::uint8_t> bytes) {
  const Contents contents = readContents(bytes);
  BakedDataInfo info{bytes[kMagic.size()], contents.width, contents.height, contents.nodeCount, contents.linkCount, {}};
  for (const StoredProfile& stored : contents.profiles) {
    Archive archive = Archive::reader(stored.profile, kWhat);
    transferProfile(archive, info.profiles.emplace_back());
  }
  return info;
}

bool matchesBaked(const Terrain& terrain, std::span<const std::uint8_t> bytes) {
  return isBakedFrom(readContents(bytes), terrain);
}

std::vector<std::uint8_t> Graph::saveBaked() {
  catchUp();
  if (state_->baked().empty()) {
    bake();
  }
  Contents contents{terrain().width(),    terrain().height(),   nodeCount(), 0,
                    hashLevel(terrain()), hashPhysics(*state_), {}};
  for (const ProfileId profile : state_->context().profiles.ids()) {
    if (const Navigator* navigator = state_->findNavigator(profile)) {
      Archive archive = Archive::writer();
      BakedLinks::write(navigator->baker(), archive);
      contents.profiles.push_back({encodeProfile(navigator->mover()), std::move(archive.written())});
      contents.linkCount += countBakedLinks(navigator->links());
    }
  }
  Archive archive = Archive::writer();
  Bytes& bytes = archive.written();
  bytes.assign(kMagic.begin(), kMagic.end());
  bytes.push_back(kVersion);
  archive(contents);
  const std::uint64_t checksum = hashBytes(bytes);
  bytes.resize(bytes.size() + kChecksumSize);
  std::memcpy(bytes.data() + bytes.size() - kChecksumSize, &checksum, kChecksumSize);
  return std::move(bytes);
}

bool Graph::loadBaked(std::span<const std::uint8_t> bytes) {
  const double start = nowMilliseconds();
  const Contents contents = readContents(bytes);
  if (contents.physicsHash != hashPhysics(*state_) || !isBakedFrom(contents, terrain())) {
    return false;
  }
  const auto& profiles = state_->context().profiles;
  std::vector<GraphState::Baked> loaded;
  std::vector<Bytes> wanted;
  Budget budget = Budget::unlimited();
  for (const ProfileId profile : profiles.ids()) {
    Mover mover = state_->moverOf(profile);
    const auto stored =
        std::ranges::find(contents.profiles, wanted.emplace_back(encodeProfile(mover)), &StoredProfile::profile);
    if (stored != contents.profiles.end()) {
      auto baker = std::make_unique<Baker>(terrain(), std::move(mover));
      Archive archive = Archive::reader(stored->links, kWhat);
      BakedLinks::read(*baker, terrain(), archive);
      loaded.push_back({profile, profiles.get(profile).version, std::make_unique<Navigator>(std::move(baker)), true});
      loaded.back().navigator->prepareReachability(budget);
    }
  }
  // Either side may have more profiles than the other. If both have, one has been changed.
  const bool isAllWanted = std::ranges::all_of(contents.profiles, [&](const StoredProfile& stored) {
    return std::ranges::find(wanted, stored.profile) != wanted.end();
  });
  if (loaded.empty() ? !wanted.empty() || !isAllWanted : !isAllWanted && loaded.size() < wanted.size()) {
    return false;
  }
  state_->install(std::move(loaded), nowMilliseconds() - start, 1);
  return true;
}

bool Graph::isUsingBakedData() const {
  const auto isLoaded = [](const GraphState::Baked& baked) { return baked.isFromBakedData; };
  return std::ranges::any_of(state_->baked(), isLoaded) && std::ranges::all_of(state_->baked(), [&](const auto& baked) {
           return !isLoaded(baked) || state_->isCurrent(baked);
         });
}

}  // namespace ledgenav
