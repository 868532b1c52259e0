// Owns a world's flying profiles, and the free space of each size of body on each graph.
#pragma once

#include <memory>

#include "agent/fly_body.hpp"
#include "agent/stage.hpp"
#include "terrain/pool.hpp"

namespace ledgenav {

class FlyAgent;

class FlySystem final : public Flyers, public System {
 public:
  explicit FlySystem(Stage& stage);

  FlyingProfileId addProfile(const FlyingProfile& profile) override;
  void setProfile(FlyingProfileId id, const FlyingProfile& profile) override;
  void removeProfile(FlyingProfileId id) override;
  [[nodiscard]] const FlyingProfile& profile(FlyingProfileId id) const override { return profiles_.get(id); }
  [[nodiscard]] std::span<const FlyingProfileId> profiles() const override { return profiles_.ids(); }
  [[nodiscard]] FreeSpace freeSpace(GraphId graph, FlyingProfileId profile) override;
  AgentId add(FlyingProfileId profile, Vec2 position, GraphId graph) override;
  [[nodiscard]] FlyingAgent& get(AgentId id) override;

  /// Bodies of one shape share it, whatever their speed.
  [[nodiscard]] const std::shared_ptr<FlySpace>& spaceFor(GraphId graph, const FlyBody& body);
  void markEdited(GraphId graph, CellBox cells);

  void graphRemoved(GraphId graph) override;
  void transfer(Archive& archive) override;

 private:
  struct Space {
    GraphId graph;
    std::shared_ptr<FlySpace> space;
  };

  [[nodiscard]] std::vector<FlyAgent*> usersOf(FlyingProfileId profile) const;

  Stage* stage_;
  Pool<FlyingProfileId, FlyingProfile> profiles_{"flying profile"};
  /// Oldest first.
  std::vector<Space> spaces_;
};

}  // namespace ledgenav
