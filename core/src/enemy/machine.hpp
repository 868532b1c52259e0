// One enemy: the states that all types share, and the tools that behaviours work with. Everything is in world space.
#pragma once

#include "agent/actor.hpp"
#include "enemy/settings_view.hpp"
#include "enemy/track.hpp"
#include "ledgenav/enemies.hpp"
#include "motion/sweep.hpp"

namespace ledgenav {

class EnemySystem;

/// What the built-in behaviours remember. They have no other state.
struct Memory {
  std::optional<Vec2> spot;
  /// Where the target stood when the spot was chosen, or when the wind-up began.
  Vec2 mark;
  /// The side of the target that it keeps to; zero before it has chosen.
  int side = 0;
  bool hasHit = false;
  bool isWaiting = false;
  /// It has broken off an attack since it last made one, and will not again.
  bool hasFlinched = false;
};

class EnemyMachine final : public Enemy {
 public:
  EnemyMachine(EnemySystem& system, Stage& stage) : system_(&system), stage_(&stage) {}

  /// Throws, with nothing changed, if the settings do not suit the agent.
  void start(Actor& agent, const AnyEnemySettings& settings);
  void setId(EnemyId id) { id_ = id; }
  void step();
  void transfer(Archive& archive);

  [[nodiscard]] EnemyId id() const override { return id_; }
  [[nodiscard]] EnemyType type() const override { return static_cast<EnemyType>(tuning_.index()); }
  [[nodiscard]] Actor& agent() const override { return *agent_; }
  [[nodiscard]] AgentId agentId() const override { return agentId_; }
  [[nodiscard]] const AnyEnemySettings& settings() const override { return settings_; }
  void setSettings(const AnyEnemySettings& settings) override;
  [[nodiscard]] TargetId targetId() const override;
  void setTarget(TargetId target) override;
  [[nodiscard]] std::span<const Vec2> patrolPoints() const override { return patrolPoints_; }
  void setPatrolPoints(std::span<const Vec2> points) override;
  [[nodiscard]] std::span<const std::string> sightBlockingAreas() const override { return blockingAreas_; }
  void setSightBlockingAreas(std::vector<std::string> areas) override { blockingAreas_ = std::move(areas); }
  [[nodiscard]] EnemyState state() const override { return state_; }
  [[nodiscard]] double stateTime() const override { return stateSteps_ * timeStep_; }
  [[nodiscard]] int facing() const override { return agent_->facing(); }
  void stun(double seconds) override;
  [[nodiscard]] Telegraph telegraph() const override;
  [[nodiscard]] std::optional<SightLine> sightLine() const override;
  [[nodiscard]] std::optional<Vec2> spot() const override { return memory.spot; }
  [[nodiscard]] bool isWaiting() const override { return memory.isWaiting; }

  [[nodiscard]] const Target& target() const override;
  [[nodiscard]] Vec2 targetFooting() const override { return track().footing; }
  [[nodiscard]] double distanceToTarget() const override { return lengthOf(target().position - agent_->position()); }
  [[nodiscard]] bool isRepathDue() override;
  bool pursue(Vec2 point) override;
  void setTargetReachable(bool isReachable) override { isReachable_ = isReachable; }
  void setState(EnemyState state) override;
  [[nodiscard]] bool hasElapsed(double seconds) const override { return isOver(stateSteps_, seconds); }
  void setSpot(std::optional<Vec2> spot) override;
  void faceTarget() override;
  void hitTarget() override { announceHit(targetId_, targetCentre()); }
  void giveUp() override;

  /// The settings with every Measure in world units.
  template <class Settings>
  [[nodiscard]] const Settings& tuning() const {
    return *std::get_if<Settings>(&tuning_);
  }
  [[nodiscard]] EnemySystem& system() const { return *system_; }
  [[nodiscard]] const Graph& graph() const { return *graph_; }
  [[nodiscard]] const Physics& physics() const;
  [[nodiscard]] const Track& track() const;
  [[nodiscard]] double cellWidth() const { return graph_->frame().scale.x; }
  /// The point that far above another, whichever way y points.
  [[nodiscard]] Vec2 above(Vec2 point, double height) const {
    return {point.x, graph_->frame().scale.y > 0 ? point.y - height : point.y + height};
  }
  [[nodiscard]] Vec2 centre() const { return above(agent_->position(), agent_->size().y / 2); }
  [[nodiscard]] Vec2 targetCentre() const { return above(target().position, target().size.y / 2); }
  /// Whether no solid lies between two points.
  [[nodiscard]] bool isOpen(Vec2 from, Vec2 to) const;
  /// Whether its centre came this near to the target's in the last step, with no solid between.
  [[nodiscard]] bool touchesTarget(double radius) const;
  /// On the ground, on a ladder or in flight: not in a jump or a fall.
  [[nodiscard]] bool isSteady() const;
  /// Enters Windup, at a halt and facing the target.
  void windUp();
  /// Makes the next `isRepathDue` wait only for the budget.
  void repathSoon() { stepsSinceRepath_ = UINT32_MAX; }
  void announceHit(TargetId target, Vec2 point);

  /// Its place in the crowd's queue for replanning.
  enum class Turn : std::uint8_t { None, Queued, Granted };
  Turn turn = Turn::None;
  bool isRemoved = false;
  Memory memory;
  std::shared_ptr<Behaviour> behaviour;

 private:
  [[nodiscard]] const EnemySettings& common() const { return *common_; }
  [[nodiscard]] bool isOver(std::uint32_t steps, double seconds) const { return (steps + 1e-6) * timeStep_ >= seconds; }
  [[nodiscard]] bool isEngaged() const { return state_ >= EnemyState::Chase && state_ <= EnemyState::Recover; }
  [[nodiscard]] bool isInRange() const { return distanceToTarget() <= common().detectionRange.value; }
  void bindGraph();
  void enter(EnemyState state);
  void lookForTarget();
  [[nodiscard]] bool notices();
  [[nodiscard]] bool canSee(Vec2 eye, Vec2 point) const;
  void patrol();
  bool approach(Vec2 point, const DestinationOptions& options);
  void fight();

  EnemySystem* system_;
  Stage* stage_;
  Actor* agent_ = nullptr;
  const Graph* graph_ = nullptr;
  /// Inside `tuning_`.
  const EnemySettings* common_ = nullptr;
  double timeStep_ = 0;
  EnemyId id_;
  AgentId agentId_;
  GraphId graphId_;
  TargetId targetId_;
  EnemyState state_ = EnemyState::Patrol;
  bool isReachable_ = true;
  /// After giving up it engages only a target that it can get at.
  bool hasGivenUp_ = false;
  /// It has been sent to its patrol point; if the agent is no longer moving, it is waiting there.
  bool isSent_ = false;
  std::uint32_t stateSteps_ = 0;
  std::uint32_t stepsSinceRepath_ = UINT32_MAX;
  std::uint32_t stepsSinceLookup_ = UINT32_MAX;
  std::uint32_t stepsSinceGivingUp_ = 0;
  std::uint32_t unreachableSteps_ = 0;
  std::uint32_t outOfRangeSteps_ = 0;
  std::uint32_t waitedSteps_ = 0;
  std::uint32_t patrolIndex_ = 0;
  double stunSeconds_ = 0;
  AnyEnemySettings tuning_;
  AnyEnemySettings settings_;
  Vec2 home_;
  std::vector<Vec2> patrolPoints_;
  std::vector<std::string> blockingAreas_;
};

/// A type's engaged states, and whether it could attack a target that it has given up on.
struct Tactics {
  void (*update)(EnemyMachine& enemy);
  bool (*canEngage)(EnemyMachine& enemy);
  /// What one of its plans takes from the step's budget.
  int replanCost;
};

extern const Tactics kChaserTactics;
extern const Tactics kAmbusherTactics;
extern const Tactics kFlyerTactics;
extern const Tactics kShooterTactics;

[[nodiscard]] const Tactics& tacticsOf(EnemyType type);

}  // namespace ledgenav
