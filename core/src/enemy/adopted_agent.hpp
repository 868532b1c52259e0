// Stands in the world for an agent that the game has written, and mirrors its body and status.
#pragma once

#include <memory>

#include "agent/actor.hpp"

namespace ledgenav {

/// In a world that loaded it without the game's agent, it stands still and reaches nothing.
class AdoptedAgent final : public Actor {
 public:
  AdoptedAgent(Stage& stage, std::shared_ptr<Agent> agent);

  /// Reads the game's agent.
  void refresh();

  [[nodiscard]] Vec2 size() const override { return size_; }
  [[nodiscard]] bool canFly() const override { return canFly_; }
  using Agent::setDestination;
  bool setDestination(Vec2 destination, const DestinationOptions& options) override;
  [[nodiscard]] bool canReach(Vec2 destination) override { return agent_ && agent_->canReach(destination); }
  void stop() override;
  void suspend(double seconds) override;
  void resume() override;
  bool jumpTo(Vec2 target) override { return afterOrder(agent_ && agent_->jumpTo(target)); }
  [[nodiscard]] std::optional<Vec2> findJumpSpot(Vec2 target, DistanceBand band) override {
    return agent_ ? agent_->findJumpSpot(target, band) : std::nullopt;
  }
  [[nodiscard]] std::optional<Vec2> findStandingSpot(Vec2 around, DistanceBand band,
                                                     const SpotFilter& accept) override {
    return agent_ ? agent_->findStandingSpot(around, band, accept) : std::nullopt;
  }
  bool dash(Vec2 target, double speed) override { return afterOrder(agent_ && agent_->dash(target, speed)); }
  [[nodiscard]] bool isDashing() const override { return agent_ && agent_->isDashing(); }
  [[nodiscard]] bool hasClearLine(Vec2 from, Vec2 to) override { return agent_ && agent_->hasClearLine(from, to); }

  void transfer(Archive& archive) override;
  void inherit(const Actor& replaced) override;

 private:
  void decide() override {}
  void moveBody() override {}
  bool afterOrder(bool result);

  std::shared_ptr<Agent> agent_;
  Vec2 size_;
  bool canFly_ = false;
};

}  // namespace ledgenav
