// The flying agent: it plans through free space and follows the corners within its acceleration.
#pragma once

#include <memory>

#include "agent/actor.hpp"
#include "agent/fly_body.hpp"

namespace ledgenav {

class FlySystem;

class FlyAgent final : public Actor, public FlyingAgent {
 public:
  FlyAgent(Stage& stage, FlySystem& system, FlyingProfileId profile);

  [[nodiscard]] Vec2 size() const override;
  [[nodiscard]] bool isGrounded() const override { return false; }
  using Agent::setDestination;
  bool setDestination(Vec2 destination, const DestinationOptions& options) override;
  [[nodiscard]] bool canReach(Vec2 destination) override;
  void stop() override;
  void suspend(double seconds) override;
  [[nodiscard]] std::optional<Vec2> findStandingSpot(Vec2 around, DistanceBand band, const SpotFilter& accept) override;
  [[nodiscard]] bool canFly() const override { return true; }
  bool dash(Vec2 target, double speed) override;
  [[nodiscard]] bool isDashing() const override { return dashSpeed_ > 0; }
  [[nodiscard]] bool hasClearLine(Vec2 from, Vec2 to) override;

  [[nodiscard]] FlyingProfileId profile() const override { return profileId_; }
  void setProfile(FlyingProfileId profile) override;
  [[nodiscard]] Vec2 center() const override { return frame_.toWorld(centre()); }
  [[nodiscard]] std::optional<Vec2> destination() const override;
  [[nodiscard]] std::vector<Vec2> waypoints() const override;
  [[nodiscard]] std::size_t waypointIndex() const override { return next_; }

  void place(GraphId graph, Vec2 position) override;
  void transfer(Archive& archive) override;

 private:
  /// In columns.
  static constexpr double kArrivalDistance = 0.01;

  void decide() override;
  void moveBody() override;

  [[nodiscard]] Vec2 centre() const { return fly_.centreOf(body_.position); }
  [[nodiscard]] Vec2 centreAt(Vec2 position, const char* name) const;
  [[nodiscard]] double timeStep() const;
  void bindSpace();
  void plan();
  void finish(AgentStatus status, FailureReason reason = FailureReason::None);
  [[nodiscard]] bool isPathClear() const;
  void checkProgress();
  void replanAfterEdit();
  [[nodiscard]] bool mustStopAt(std::size_t corner) const;
  void passWaypoints();
  [[nodiscard]] double speedLimit() const;
  [[nodiscard]] Vec2 followPath();
  [[nodiscard]] Vec2 continueDash();

  FlySystem* system_;
  FlyingProfileId profileId_;
  /// A copy, because agents are loaded before the profiles.
  FlyingProfile profile_;
  FlyBody fly_;
  std::shared_ptr<FlySpace> space_;

  /// In world space.
  Vec2 destination_;
  DestinationOptions options_;
  bool hasDestination_ = false;
  bool needsPlan_ = false;
  /// The path ends short of the destination, and outside the range that would count as arriving.
  bool fallsShort_ = false;
  std::uint32_t terrainRevision_ = 0;
  /// Centres.
  std::vector<Vec2> path_;
  std::uint32_t next_ = 0;
  /// The nearest that it has come to the next waypoint, and the steps since.
  double closest_ = kInfinity;
  std::uint32_t stalledSteps_ = 0;
  std::uint32_t retries_ = 0;
  Vec2 dashEnd_;
  double dashSpeed_ = 0;
};

}  // namespace ledgenav
