// The ground agent. Its calls are spread over the follower_*.cpp files by topic; its members are in grid space.
#pragma once

#include <string>
#include <vector>

#include "agent/actor.hpp"
#include "agent/course.hpp"
#include "agent/flight_run.hpp"
#include "agent/plan.hpp"
#include "agent/player_drive.hpp"
#include "agent/setbacks.hpp"
#include "ledgenav/ground_agent.hpp"

namespace ledgenav {

class Follower final : public Actor, public GroundAgent {
 public:
  /// For `transfer` to fill.
  explicit Follower(Stage& stage) : Actor(stage, Kind::Ground) {}
  Follower(Stage& stage, ProfileId profile, const AgentSettings& settings);

  // follower.cpp
  [[nodiscard]] Vec2 size() const override;
  [[nodiscard]] ProfileId profile() const override { return profile_; }
  void setProfile(ProfileId profile) override;
  [[nodiscard]] const AgentSettings& settings() const override { return settings_; }
  void setSettings(const AgentSettings& settings) override;
  void place(GraphId graph, Vec2 position) override;
  void setBodyKind(BodyKind kind) override;
  void stop() override;
  void suspend(double seconds) override;
  void applyKnockback(Vec2 velocity, double seconds) override;
  void setInput(const PlayerInput& input) override;
  [[nodiscard]] bool isAirborne() const override { return !body_.isGrounded && !isHanging_; }
  [[nodiscard]] bool isClimbing() const override { return isHanging_; }
  [[nodiscard]] bool isRiding() const override;
  [[nodiscard]] PlatformId standingOn() const override { return carrier_; }
  void transfer(Archive& archive) override;
  void inherit(const Actor& replaced) override;

  // follower_planning.cpp
  using Agent::setDestination;
  bool setDestination(Vec2 destination, const DestinationOptions& options) override;
  [[nodiscard]] bool canReach(Vec2 destination) override;
  /// Asks for a new path, if it is following one.
  void requestPlan() { needsPlan_ = status() == AgentStatus::Moving; }

  // follower_spots.cpp
  bool jumpTo(Vec2 target) override;
  [[nodiscard]] std::optional<Vec2> findJumpSpot(Vec2 target, DistanceBand band) override;
  [[nodiscard]] std::optional<Vec2> findStandingSpot(Vec2 around, DistanceBand band, const SpotFilter& accept) override;

  // follower_state.cpp
  [[nodiscard]] std::optional<Vec2> destination() const override;
  std::optional<std::size_t> path(Path& path) override;
  [[nodiscard]] std::optional<Link> currentLink() override;
  [[nodiscard]] MovementState movementState() override;
  [[nodiscard]] Vec2 drawPosition(double fraction) const override;

  // follower_requests.cpp
  void attachController(MovementController* controller) override;
  [[nodiscard]] MovementRequest movementRequest() const override;
  void setAnimationSupported(std::string_view name, bool isSupported) override;
  void exactGoToEnded() override;
  void animationEnded() override;
  void setLookTarget(std::optional<Vec2> target) override;

  /// What the Crowd needs and gives, for an agent on the ground that keeps its distance.
  [[nodiscard]] bool avoidsOthers() const {
    return settings_.avoidance && body_.isGrounded && phase_ <= Phase::Approach;
  }
  [[nodiscard]] Vec2 feet() const { return body_.position; }
  [[nodiscard]] double personalSpace() const { return mover().halfWidth + (avoidanceGap_ / 2); }
  /// The direction in which it walks, or zero at rest.
  [[nodiscard]] int heading() const { return phase_ == Phase::Rest ? 0 : goal_.x < body_.position.x ? -1 : 1; }
  /// For one step: from -1, pressed fully to the left, to 1.
  void press(double pressure) { pressure_ += pressure; }

 private:
  enum class Phase : std::uint8_t {
    Rest,
    /// Walking, or moving on a ladder, to `goal_`: the start of the next other link, a turn, or the end.
    Approach,
    Climb,
    Flight,
    AwaitRide,
    Board,
    Aboard,
    Disembark,
    Custom,
    /// Moved by a player's input.
    Driven,
  };
  using Mode = MovementRequest::Mode;

  [[nodiscard]] const Mover& mover() const { return course_->mover(); }
  [[nodiscard]] double timeStep() const { return mover().gravity.timeStep; }
  [[nodiscard]] bool isExact() const { return bodyKind() == BodyKind::BuiltIn; }
  [[nodiscard]] bool isControlled() const { return bodyKind() == BodyKind::Controller; }

  [[nodiscard]] bool usesButtons() const { return settings_.usesButtons && bodyKind() == BodyKind::External; }

  // follower.cpp
  void join(Course& course, const AgentSettings& settings);
  void moveBody() override;
  void findCarrier();
  void transferMotion(Archive& archive);

  // follower_planning.cpp
  [[nodiscard]] bool isCommitted() const;
  [[nodiscard]] bool canPlan() const { return isCommitted() || !isAirborne(); }
  [[nodiscard]] bool isSatisfied() const;
  [[nodiscard]] bool isAdrift() const;
  [[nodiscard]] NodeId currentNode() const;
  [[nodiscard]] Restrictions restrictions();
  bool retarget(NodeId goal);
  void replan();
  [[nodiscard]] bool findRoute(NodeId start, NodeId goal, Route& route);
  void adoptRoute(const Route& route, NodeId goal);
  void refuseRoute(PathStatus status);
  void watchLinks();
  /// Forgets the path, but for a link that it is committed to.
  void shortenPlan();
  void dropPlan();
  void interrupt();
  void failLink(FailureReason reason);
  void giveUp(AgentStatus status, FailureReason reason);

  // follower_walking.cpp. Those that return bool are true once they have filled the step's command.
  void decide() override;
  void watchFall();
  bool act();
  void coast();
  void finishCommand();
  bool rest();
  void beginLeg();
  void aimAtHop();
  bool approach();
  bool endLeg();
  void arrive();
  void completeHop();
  Progress walkTo(Vec2 goal, bool isPrecise);
  [[nodiscard]] double arrivalTolerance() const;
  Progress watchProgress(double distance, double seconds);
  void resetProgress();

  // follower_moves.cpp
  [[nodiscard]] double measureFootSpeed() const;
  [[nodiscard]] double footGain() const;
  void steer(double vx);
  [[nodiscard]] double tapTolerance(double offset) const;
  void throwFromSpring();
  [[nodiscard]] bool isBouncing() const;
  [[nodiscard]] double brakingReach() const;
  [[nodiscard]] bool isReadyToBeThrown() const;
  void pressButtons();

  // follower_links.cpp
  [[nodiscard]] std::optional<Vec2> entryOf(std::size_t hop, Link& link) const;
  bool beginLink();
  bool endLink(Progress progress);
  bool approachOnLadder();
  bool climb();
  Progress climbTo(Vec2 goal, bool isOnGround);
  void hang(Vec2 velocity);
  Progress fly();
  Progress cross();

  // follower_rides.cpp
  [[nodiscard]] const Platform* vehicle() const;
  [[nodiscard]] const Dock* dockOf(const Hop& ride, const Hop& at, bool isExit) const;
  [[nodiscard]] bool isTimeToBoard(const Platform& platform, const Dock& dock) const;
  bool ride();
  Progress awaitRide(const Platform& platform);
  Progress board(const Platform& platform);
  Progress stayAboard(const Platform& platform);
  Progress disembark();
  Progress watchPlatform(const Platform& platform);
  /// For a body on a platform with no floor under it: the best way off, with the route from there.
  std::optional<Hop> findExit(NodeId goal, Route& route);

  // follower_requests.cpp
  Progress request(Mode mode, Vec2 goal, double seconds = 0);
  void announceRequest();
  void clearRequest();
  void pollController();

  // follower_state.cpp
  void reportLink(bool asPlanned);
  void describeLink(Link& link);
  [[nodiscard]] double measurePart(Vec2& partEnd, std::size_t& endHop) const;
  [[nodiscard]] std::uint8_t reachedFlags(Vec2 partEnd, double remaining, bool isLastPart) const;
  void smooth();

  Course* course_ = nullptr;
  Phase phase_ = Phase::Rest;
  bool isHanging_ = false;
  bool needsPlan_ = false;
  bool hasDestination_ = false;
  /// The links have changed, and the far part of the plan has not been checked since.
  bool isUnverified_ = false;
  /// Hop 1 is not one of the graph's links.
  bool isImprovised_ = false;
  /// The plan ends at the nearest point to an unreachable goal, or, if cut, part of the way to a reachable one.
  bool isPartial_ = false;
  bool isCut_ = false;
  bool isSmoothed_ = false;
  std::int8_t legDirection_ = 1;
  std::uint32_t seenRevision_ = 0;
  std::uint32_t legEnd_ = 0;
  std::uint32_t airborneSteps_ = 0;
  std::uint32_t stalledSteps_ = 0;
  PlatformId carrier_;
  double nearestDistance_ = kInfinity;
  Vec2 goal_;
  /// Derived by `aimAtHop`: the x at which the next walk link is done, and the heights at which the body is on its
  /// path.
  double hopX_ = 0;
  Span heights_;
  double stopDistance_ = 0;
  double pressure_ = 0;
  /// Derived in each step: the sideways speed that the next one starts from, and `isBouncing`.
  double footSpeed_ = 0;
  bool isBouncing_ = false;
  Vec2 lastVelocity_;
  Plan plan_;
  FlightRun flight_;
  AgentSettings settings_;

  ProfileId profile_;
  double avoidanceGap_ = 0;
  Vec2 destination_;
  DestinationOptions options_;
  CellCoord goalCell_;
  /// Where the plan ends, and where the body came to rest.
  Vec2 end_;
  Vec2 restingAt_;
  /// Steps spent on the current link, or waiting for a platform or for links to catch up with edits.
  std::uint32_t waitedSteps_ = 0;
  std::uint32_t unsettledSteps_ = 0;
  Setbacks setbacks_;
  PlayerDrive drive_;

  Mode requestMode_ = Mode::None;
  bool isAnswered_ = false;
  bool hasLookTarget_ = false;
  Vec2 requestStart_;
  Vec2 requestGoal_;
  double requestSeconds_ = 0;
  Vec2 lookTarget_;
  std::vector<std::string> refusedAnimations_;
  MovementController* controller_ = nullptr;

  Vec2 positionOffset_;
  /// The smoothed pressure in x, and the smoothed slope of the ground in y.
  Vec2 tilt_;
};

}  // namespace ledgenav
