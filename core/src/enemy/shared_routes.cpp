#include "enemy/shared_routes.hpp"

#include "motion/sweep.hpp"

namespace ledgenav {
namespace {

// A search for an earlier goal serves an agent that is this many times further from the goal than the two are apart.
constexpr double kFarRatio = 4;
// It does so for this many steps, after which even distant agents get the exact way.
constexpr std::uint32_t kFieldLife = 90;
constexpr std::size_t kMostFields = 48;
constexpr std::size_t kMostSpares = 8;
// Links handed out at a time. The agent asks again before it runs out.
constexpr std::size_t kRouteLength = 12;
// A search of one agent's own, which has bounds to guide it, is charged as this many nodes.
constexpr std::uint32_t kLoneSearchPrice = 150;

double cellsBetween(CellCoord a, CellCoord b) {
  return lengthOf({static_cast<double>(a.col - b.col), static_cast<double>(a.row - b.row)});
}

// A route on a search for an earlier goal stops halfway, since its last links may lead away from the present one.
void copyRoute(const Search& search, const LinkSet& links, NodeId start, bool isExact, Route& route) {
  route.status = PathStatus::Found;
  route.start = start;
  route.cost = 0;
  route.edges.clear();
  for (NodeId node = start; search.parentOf(node) != kNoNode && route.edges.size() < kRouteLength &&
                            (isExact || route.cost < search.costOf(start) / 2);
       node = search.parentOf(node)) {
    route.edges.push_back(*links.findEdge(node, search.parentOf(node)));
    route.cost += route.edges.back().cost;
  }
}

}  // namespace

void SharedRoutes::retire(Field& field) {
  if (field.search && spareSearches_.size() < kMostSpares) {
    spareSearches_.push_back(std::move(field.search));
  }
  field.search.reset();
}

void SharedRoutes::startStep(std::uint32_t nodeBudget) {
  for (Field& field : fields_) {
    field.waitedSteps = std::exchange(field.wasRefused, false) ? field.waitedSteps + 1 : 0;
    if (++field.idleSteps > kFieldLife) {
      retire(field);
    }
  }
  std::erase_if(fields_, [](const Field& field) { return field.idleSteps > kFieldLife; });
  favoured_ = SIZE_MAX;
  for (std::size_t i = 0; i < fields_.size(); ++i) {
    favoured_ = fields_[i].waitedSteps > (favoured_ == SIZE_MAX ? 0 : fields_[favoured_].waitedSteps) ? i : favoured_;
  }
  keptNodes_ = favoured_ == SIZE_MAX ? 0 : nodeBudget / 2;
  freeNodes_ = nodeBudget - keptNodes_;
  loneSearchesLeft_ = 1 + (nodeBudget / kLoneSearchPrice);
}

// Leaves the field with no search if its goal is no longer a node.
void SharedRoutes::refresh(Field& field, const LinkSet& links) {
  if ((std::exchange(field.isDormant, false) || field.search) && field.revision != links.revision()) {
    retire(field);
    field.expanded = 0;
    field.wasSpoiled = true;
  }
  const NodeId goal = field.search ? kNoNode : links.usableAt(field.goal.col, field.goal.row);
  if (goal == kNoNode) {
    return;
  }
  if (spareSearches_.empty()) {
    spareSearches_.push_back(std::make_unique<Search>());
  }
  field.search = std::move(spareSearches_.back());
  spareSearches_.pop_back();
  field.revision = links.revision();
  field.search->start(links, nullptr, {.start = goal, .isBackwards = true});
  field.search->advance(field.expanded);
}

// The newest field that already reaches the agent, else the one that has got furthest, else a new one.
SharedRoutes::Field* SharedRoutes::choose(const Request& request, const LinkSet& links) {
  const CellCoord goal = links.stand(request.goal).cell();
  const double slack = cellsBetween(links.stand(request.start).cell(), goal) / kFarRatio;
  Field* furthest = nullptr;
  for (std::size_t i = fields_.size(); i-- > 0;) {
    Field& field = fields_[i];
    if (field.graph != request.graph || field.profile != request.profile || cellsBetween(field.goal, goal) > slack) {
      continue;
    }
    refresh(field, links);
    if (field.search && field.search->isSettled(request.start)) {
      return &field;
    }
    furthest = field.search && (furthest == nullptr || field.expanded > furthest->expanded) ? &field : furthest;
  }
  if (furthest == nullptr && fields_.size() < kMostFields) {
    furthest = &fields_.emplace_back();
    furthest->graph = request.graph;
    furthest->profile = request.profile;
    furthest->goal = goal;
    refresh(*furthest, links);
    ++counts_.searches;
  }
  return furthest;
}

// False if the budget ran out. If the search did, `start` is left unsettled.
bool SharedRoutes::extend(Field& field, NodeId start) {
  const bool isFavoured = favoured_ < fields_.size() && &field == &fields_[favoured_];
  while (!field.search->isSettled(start)) {
    std::uint32_t& nodes = isFavoured && keptNodes_ > 0 ? keptNodes_ : freeNodes_;
    if (nodes == 0) {
      field.wasRefused = true;
      field.idleSteps = 0;
      return false;
    }
    if (field.search->advance(1) != Search::State::Running) {
      break;
    }
    --nodes;
    ++field.expanded;
    ++counts_.expandedNodes;
  }
  return true;
}

bool SharedRoutes::searchAlone(const Request& request, Navigator& navigator, Route& route) {
  if (loneSearchesLeft_ == 0) {
    return false;
  }
  --loneSearchesLeft_;
  ++counts_.searches;
  ++counts_.routes;
  navigator.findRoute(request.start, request.goal, route);
  return true;
}

bool SharedRoutes::findRoute(const Request& request, Navigator& navigator, Route& route) {
  const LinkSet& links = navigator.links();
  Field* field = choose(request, links);
  if (field == nullptr || !field->search) {
    return searchAlone(request, navigator, route);
  }
  if (!extend(*field, request.start)) {
    // Under constant edits a wide search would start over for ever.
    return field->wasSpoiled && searchAlone(request, navigator, route);
  }
  const bool isExact = field->goal == links.stand(request.goal).cell();
  field->idleSteps = isExact ? 0 : field->idleSteps;
  if (field->search->isSettled(request.start)) {
    copyRoute(*field->search, links, request.start, isExact, route);
    if (isExact || navigator.canReach(route.end(), request.goal)) {
      ++counts_.routes;
      return true;
    }
  }
  // The earlier goal lies across a one-way drop from this one, so it is no guide.
  field->idleSteps = isExact ? 0 : kFieldLife;
  return searchAlone(request, navigator, route);
}

bool SharedRoutes::isLive(const Field& field) const {
  const World& world = stage_->world();
  return std::ranges::count(world.graphs(), field.graph) > 0 && std::ranges::count(world.profiles(), field.profile) > 0;
}

void SharedRoutes::transfer(Archive& archive) {
  std::vector<Field> saved;
  for (const Field& field : fields_) {
    if (!archive.isReading() && isLive(field)) {
      const Navigator* navigator = stage_->course(field.graph, field.profile).bakedNavigator();
      const bool isSpoiled = (field.search || field.isDormant) &&
                             (navigator == nullptr || field.revision != navigator->links().revision());
      saved.push_back({field.graph, field.profile, field.goal, isSpoiled ? 0 : field.expanded, field.idleSteps,
                       field.waitedSteps, field.wasRefused, field.wasSpoiled || isSpoiled, 0, nullptr, false});
    }
  }
  const std::size_t count = archive.count(saved.size());
  archive.require(count <= kMostFields, "there are too many shared searches");
  saved.resize(count);
  for (Field& field : saved) {
    stage_->transferGraph(archive, field.graph);
    stage_->transferProfile(archive, field.profile);
    archive(field.goal, field.expanded, field.idleSteps, field.waitedSteps, field.wasRefused, field.wasSpoiled);
    archive.require(field.goal.col >= 0 && field.goal.row >= kSkyRow, "a shared search has no goal");
    if (const Navigator* navigator = stage_->course(field.graph, field.profile).bakedNavigator()) {
      field.revision = navigator->links().revision();
      field.isDormant = true;
    }
  }
  archive(keptNodes_, freeNodes_, loneSearchesLeft_);
  if (archive.isReading()) {
    fields_ = std::move(saved);
    favoured_ = SIZE_MAX;
  }
}

}  // namespace ledgenav
