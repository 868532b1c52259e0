// The stage as bytes: a format number, the state, and a checksum of both.
#include <algorithm>
#include <cstring>

#include "agent/follower.hpp"
#include "agent/stage.hpp"

namespace ledgenav {
namespace {

constexpr std::uint32_t kFormat = 1;
constexpr const char* kWhat = "the saved state";
// Reading a state takes this much memory to find the platforms' docks, and this many times its size for its objects.
constexpr std::size_t kUndoBytes = 1U << 20U;
constexpr std::size_t kUndoGrowth = 16;

template <class Id>
void transferByPlace(Archive& archive, std::span<const Id> ids, Id& id, const char* problem) {
  auto place = static_cast<std::uint32_t>(std::ranges::find(ids, id) - ids.begin());
  archive(place);
  archive.require(place < ids.size(), problem);
  id = ids[place];
}

}  // namespace

void Stage::transferGraph(Archive& archive, GraphId& graph) const {
  transferByPlace(archive, world_->graphs(), graph, "it needs a graph that this world lacks");
}

void Stage::transferProfile(Archive& archive, ProfileId& profile) const {
  transferByPlace(archive, world_->profiles(), profile, "it needs a profile that this world lacks");
}

std::vector<std::uint8_t> Stage::save() {
  Archive archive = Archive::writer();
  transfer(archive, actors_);
  std::vector<std::uint8_t> bytes = std::move(archive.written());
  const std::uint64_t checksum = hashBytes(bytes);
  bytes.resize(bytes.size() + sizeof checksum);
  std::memcpy(&bytes[bytes.size() - sizeof checksum], &checksum, sizeof checksum);
  return bytes;
}

void Stage::load(std::span<const std::uint8_t> bytes) {
  std::uint64_t checksum = 0;
  const auto body = bytes.first(bytes.size() - std::min(bytes.size(), sizeof checksum));
  Archive archive = Archive::reader(body, kWhat);
  archive.require(!body.empty(), "it ends too early");
  std::memcpy(&checksum, &bytes[body.size()], sizeof checksum);
  archive.require(checksum == hashBytes(body), "its checksum is wrong");

  const std::vector<std::uint8_t> backup = save();
  // The undo must not run out of memory too, so its room is set aside first. Volatile, or that is optimised away.
  auto undoRoom = std::make_unique_for_overwrite<std::uint8_t[]>(kUndoBytes + (kUndoGrowth * backup.size()));
  [[maybe_unused]] const std::uint8_t* volatile kept = undoRoom.get();
  const Actors replaced = std::exchange(actors_, Actors("agent"));
  try {
    transfer(archive, replaced);
    archive.require(archive.bytesLeft() == 0, "it goes on after its end");
  } catch (...) {
    undoRoom.reset();
    Archive undo = Archive::reader(backup, kWhat);
    transfer(undo, replaced);
    throw;
  }
}

void Stage::transfer(Archive& archive, const Actors& replaced) {
  std::uint32_t format = kFormat;
  archive(format);
  if (format != kFormat) {
    fail(ErrorCode::DamagedData, "%s has format %u, and this version reads format %u", kWhat, format, kFormat);
  }
  archive(clock_);
  if (archive.isReading()) {
    order_.clear();
    followers_.clear();
  }
  transferTerrainLinks(archive);
  transferActors(archive, replaced);
  targets_.transfer(archive, [&](TargetId /*id*/, std::unique_ptr<TargetSlot>& slot) {
    slot = slot ? std::move(slot) : std::make_unique<TargetSlot>();
    Target& target = slot->target;
    archive(target.position, target.size, target.velocity, target.tag, target.agent, slot->seenAt);
    requireFinite(slot->seenAt, "position");
    validate(target);
  });
  for (System* system : systems_) {
    system->transfer(archive);
  }
}

void Stage::transferTerrainLinks(Archive& archive) {
  platforms_.transfer(archive, [&](PlatformId id, std::unique_ptr<Platform>& platform) {
    GraphId graph = platform ? platform->graph() : GraphId{};
    transferGraph(archive, graph);
    platform =
        platform ? std::move(platform) : std::make_unique<Platform>(graph, world_->graph(graph).frame(), timeStep_);
    platform->id = id;
    platform->transfer(archive);
  });
  customLinks_.transfer(archive, [&](CustomLinkId /*id*/, std::unique_ptr<CustomLink>& link) {
    link = link ? std::move(link) : std::make_unique<CustomLink>();
    transferGraph(archive, link->graph);
    archive(link->from, link->to, link->animation);
    archive.fields(CustomLinkSettings::fields(), &link->settings);
    for (const Vec2 end : {link->from, link->to}) {
      (void)checkedToGrid(world_->graph(link->graph).frame(), end, "a custom link's end");
    }
  });
  for (const auto& known : archive.isReading() ? std::span(courses_) : std::span<std::unique_ptr<Course>>()) {
    known->forgetDocks();
    known->refresh();
  }
}

void Stage::transferActors(Archive& archive, const Actors& replaced) {
  actors_.transfer(archive, [&](AgentId id, std::unique_ptr<Actor>& actor) {
    auto kind = static_cast<std::uint8_t>(actor ? actor->kind() : Actor::Kind::Ground);
    archive(kind);
    if (!archive.isReading()) {
      actor->transfer(archive);
      return;
    }
    archive.require(kind < factories_.size() && factories_[kind] != nullptr, "an agent is of no known kind");
    actor = factories_[kind](*this);
    actor->id_ = id;
    actor->transfer(archive);
    if (const Actor* before = replaced.find(id); before != nullptr && before->kind() == actor->kind()) {
      actor->inherit(*before);
    }
    listActor(*actor);
  });
}

}  // namespace ledgenav
