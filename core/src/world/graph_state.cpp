#include "world/graph_state.hpp"

#include <algorithm>

namespace ledgenav {

GraphState::GraphState(WorldContext& context, Terrain terrain, const GraphSettings& settings)
    : maxSearchNodes(settings.maxSearchNodes),
      context_(context),
      terrain_(std::move(terrain)),
      frame_(Frame::place(settings.origin, settings.cellSize, terrain_.height(), context.settings.yAxis)) {}

Mover GraphState::moverOf(const MovementProfile& profile) const {
  return {profile, context_.settings.physics, frame_.cellSize()};
}

std::vector<Passage> GraphState::passages() const {
  std::vector<Passage> passages;
  for (const auto& observer : observers_) {
    observer->listPassages(passages);
  }
  return passages;
}

void GraphState::fill(CellBox box, Cell cell) {
  terrain_.validate({box.left, box.top}, cell);
  terrain_.validate({box.right, box.bottom}, cell);
  CellBox changed;
  for (int row = box.top; row <= box.bottom; ++row) {
    for (int col = box.left; col <= box.right; ++col) {
      changed.include(terrain_.at(col, row) == cell ? CellBox{} : CellBox{col, row, col, row});
    }
  }
  if (changed.isEmpty()) {
    return;
  }
  for (Bake& bake : bakes_) {
    // A bake that has not begun will simply see the edit.
    if (bake.slices > 0) {
      bake.snapshot = bake.snapshot ? std::move(bake.snapshot) : std::make_unique<Terrain>(terrain_);
      bake.edits.push_back(changed);
    }
  }
  for (int row = changed.top; row <= changed.bottom; ++row) {
    for (int col = changed.left; col <= changed.right; ++col) {
      terrain_.set({col, row}, cell);
    }
  }
  for (Baked& baked : baked_) {
    baked.navigator->markEdited(changed);
    baked.isFromBakedData = false;
  }
  bareNodes_.reset();
  ++revision_;
  for (const auto& observer : observers_) {
    observer->onEdited(changed);
  }
}

Navigator* GraphState::findNavigator(ProfileId profile) const {
  const auto baked = std::ranges::find(baked_, profile, &Baked::profile);
  return baked == baked_.end() ? nullptr : baked->navigator.get();
}

bool GraphState::isCurrent(const Baked& baked) const {
  return baked.profileVersion == context_.profiles.get(baked.profile).version;
}

bool GraphState::isQueued(ProfileId profile) const {
  return std::ranges::any_of(bakes_, [&](const Bake& bake) {
    return std::ranges::any_of(bake.tasks, [&](const Task& task) { return task.result.profile == profile; });
  });
}

Navigator& GraphState::navigator(ProfileId profile) {
  const auto baked = std::ranges::find(baked_, profile, &Baked::profile);
  if (baked != baked_.end() && (isCurrent(*baked) || isQueued(profile))) {
    return *baked->navigator;
  }
  // With no old links to answer from, a queued bake of just this profile is finished rather than done twice.
  const auto queued = std::ranges::find_if(
      bakes_, [&](const Bake& bake) { return bake.tasks.size() == 1 && bake.tasks.front().result.profile == profile; });
  Budget budget = Budget::unlimited();
  advanceBake(queued == bakes_.end() ? startBake({&profile, 1}) : queued->ticket, budget);
  return *findNavigator(profile);
}

const NodeMap& GraphState::nodes() {
  if (!baked_.empty()) {
    return baked_.front().navigator->links().nodes();
  }
  return bareNodes_ ? *bareNodes_ : bareNodes_.emplace(terrain_);
}

void GraphState::install(std::vector<Baked> links, double milliseconds, std::uint32_t slices) {
  for (Baked& fresh : links) {
    auto baked = std::ranges::find(baked_, fresh.profile, &Baked::profile);
    if (baked == baked_.end()) {
      baked = baked_.emplace(baked);
    } else {
      fresh.navigator->succeed(*baked->navigator);
    }
    *baked = std::move(fresh);
    const std::vector<GridZone> zones = activeZones();
    std::vector<CellBox> cells(zones.size());
    std::ranges::transform(zones, cells.begin(), &GridZone::cells);
    baked->navigator->setZones(zones, cells);
    for (const auto& observer : observers_) {
      observer->onLinked(baked->profile, *baked->navigator);
    }
  }
  lastBake_.milliseconds = milliseconds;
  lastBake_.slices = slices;
  bareNodes_.reset();
  (void)nodes();
  announce();
}

void GraphState::announce() {
  ++revision_;
  context_.events.push_back({.type = EventType::Baked, .subject = id_.bits, .point = {}});
}

void GraphState::forgetProfile(ProfileId profile) {
  std::erase_if(baked_, [&](const Baked& baked) { return baked.profile == profile; });
  for (Bake& bake : bakes_) {
    std::erase_if(bake.tasks, [&](const Task& task) { return task.result.profile == profile; });
  }
  ++revision_;
}

std::uint32_t GraphState::startBake(std::span<const ProfileId> profiles) {
  Bake bake;
  for (const ProfileId profile : profiles.empty() ? context_.profiles.ids() : profiles) {
    (void)moverOf(profile);
    if (std::ranges::none_of(bake.tasks, [&](const Task& task) { return task.result.profile == profile; })) {
      bake.tasks.emplace_back().result.profile = profile;
    }
  }
  bake.ticket = ++lastTicket_;
  return bakes_.emplace_back(std::move(bake)).ticket;
}

bool GraphState::advanceTask(Task& task, const Terrain& terrain, Budget& budget) const {
  Baked& result = task.result;
  if (!isCurrent(result) || (!task.baker && !result.navigator)) {
    task.isDone = false;
    if (budget.isSpent()) {
      return false;
    }
    task.baker = std::make_unique<Baker>(terrain, moverOf(result.profile));
    result = {result.profile, context_.profiles.get(result.profile).version, nullptr};
  }
  if (task.baker && task.baker->bake(terrain, budget)) {
    result.navigator = std::make_unique<Navigator>(std::move(task.baker));
  }
  task.isDone = result.navigator && result.navigator->prepareReachability(budget);
  return task.isDone;
}

bool GraphState::advanceBake(std::uint32_t ticket, Budget& budget) {
  const auto found = std::ranges::find(bakes_, ticket, &Bake::ticket);
  if (found == bakes_.end()) {
    return true;
  }
  if (budget.isSpent()) {
    return false;
  }
  // The bake leaves the queue while it works, so that running out of memory drops it and nothing else.
  const auto place = found - bakes_.begin();
  Bake bake = std::move(*found);
  bakes_.erase(found);
  const double start = nowMilliseconds();
  const Terrain& terrain = bake.snapshot ? *bake.snapshot : terrain_;
  const bool isDone = std::ranges::all_of(bake.tasks, [&](Task& task) { return advanceTask(task, terrain, budget); });
  bake.milliseconds += nowMilliseconds() - start;
  ++bake.slices;
  if (!isDone) {
    bakes_.insert(bakes_.begin() + place, std::move(bake));
    return false;
  }
  std::vector<Baked> links;
  links.reserve(bake.tasks.size());
  for (Task& task : bake.tasks) {
    for (const CellBox& edit : bake.edits) {
      task.result.navigator->markEdited(edit);
    }
    links.push_back(std::move(task.result));
  }
  install(std::move(links), bake.milliseconds, bake.slices);
  repair(budget);
  return true;
}

double GraphState::bakeProgress(std::uint32_t ticket) const {
  constexpr double kLinkingShare = 0.95;
  const auto bake = std::ranges::find(bakes_, ticket, &Bake::ticket);
  if (bake == bakes_.end()) {
    return 1;
  }
  double done = 0;
  for (const Task& task : bake->tasks) {
    const double linked = task.baker ? task.baker->progress() : static_cast<double>(task.result.navigator != nullptr);
    done += task.isDone ? 1 : kLinkingShare * linked;
  }
  return bake->tasks.empty() ? 0 : done / static_cast<double>(bake->tasks.size());
}

void GraphState::cancelBake(std::uint32_t ticket) {
  std::erase_if(bakes_, [&](const Bake& bake) { return bake.ticket == ticket; });
}

bool GraphState::repair(Budget& budget) {
  bool hasRepaired = false;
  for (Baked& baked : baked_) {
    if (!baked.navigator->needsRepair()) {
      continue;
    }
    ++revision_;
    if (!baked.navigator->repair(terrain_, budget)) {
      return false;
    }
    hasRepaired = true;
    for (const auto& observer : observers_) {
      observer->onLinked(baked.profile, *baked.navigator);
    }
  }
  if (hasRepaired) {
    announce();
  }
  return true;
}

bool GraphState::advanceAll(Budget& budget) {
  for (const Baked& baked : baked_) {
    if (!isCurrent(baked) && !isQueued(baked.profile)) {
      startBake({&baked.profile, 1});
    }
  }
  bool isDone = repair(budget);
  while (isDone && !bakes_.empty()) {
    isDone = advanceBake(bakes_.front().ticket, budget);
  }
  return isDone && !needsRepair();
}

void GraphState::prepareSearches(Budget& budget) {
  for (const Baked& baked : baked_) {
    if (baked.navigator->prepareReachability(budget) && baked.navigator->wantsBounds()) {
      baked.navigator->prepareBounds(budget);
    }
  }
}

bool GraphState::needsRepair() const {
  return std::ranges::any_of(baked_, [](const Baked& baked) { return baked.navigator->needsRepair(); });
}

bool GraphState::isBaking() const {
  return !bakes_.empty() || needsRepair() ||
         std::ranges::any_of(baked_, [&](const Baked& baked) { return !isCurrent(baked); });
}

BakeStats GraphState::stats() const {
  BakeStats stats = lastBake_;
  stats.simd = kHasSimd;
  stats.nodeCount = bareNodes_ ? bareNodes_->count() : 0;
  for (const Baked& baked : baked_) {
    stats.nodeCount = baked.navigator->links().nodes().count();
    stats.linkCount += static_cast<std::uint32_t>(baked.navigator->links().outgoing().edgeCount());
    stats.bytes += baked.navigator->byteSize();
    ++stats.profileCount;
  }
  return stats;
}

}  // namespace ledgenav
