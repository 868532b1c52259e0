// Routes for crowds. One backwards search from a goal answers everyone who heads there, and goes on answering those who
// are far off after the goal has moved a little.
#pragma once

#include "agent/stage.hpp"
#include "search/navigator.hpp"

namespace ledgenav {

class SharedRoutes final : public RouteSource {
 public:
  explicit SharedRoutes(Stage& stage) : stage_(&stage) {}

  void startStep(std::uint32_t nodeBudget);
  bool findRoute(const Request& request, Navigator& navigator, Route& route) override;
  void transfer(Archive& archive);

  /// Running totals, which are not part of the state.
  struct Counts {
    double routes = 0;
    double searches = 0;
    double expandedNodes = 0;
  };
  [[nodiscard]] const Counts& counts() const { return counts_; }

 private:
  /// One search. Only its goal and progress are saved, and it is run again that far when next needed.
  struct Field {
    GraphId graph;
    ProfileId profile;
    CellCoord goal;
    std::uint32_t expanded = 0;
    /// Steps since it was asked for its own goal, or was extended.
    std::uint32_t idleSteps = 0;
    /// Steps for which someone has been waiting for it.
    std::uint32_t waitedSteps = 0;
    bool wasRefused = false;
    /// The links have changed under it since it last served anyone.
    bool wasSpoiled = false;
    std::uint32_t revision = 0;
    std::unique_ptr<Search> search;
    /// It was loaded at `revision` and has not been run again, so a change of the links spoils it all the same.
    bool isDormant = false;
  };

  void refresh(Field& field, const LinkSet& links);
  [[nodiscard]] Field* choose(const Request& request, const LinkSet& links);
  bool extend(Field& field, NodeId start);
  bool searchAlone(const Request& request, Navigator& navigator, Route& route);
  void retire(Field& field);
  [[nodiscard]] bool isLive(const Field& field) const;

  Stage* stage_;
  /// Oldest first.
  std::vector<Field> fields_;
  std::vector<std::unique_ptr<Search>> spareSearches_;
  /// Half of the budget is kept for the field that has been waited for longest.
  std::size_t favoured_ = SIZE_MAX;
  std::uint32_t keptNodes_ = 0;
  std::uint32_t freeNodes_ = 0;
  std::uint32_t loneSearchesLeft_ = 0;
  Counts counts_;
};

}  // namespace ledgenav
