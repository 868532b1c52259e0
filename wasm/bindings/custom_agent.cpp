// An Agent whose every call goes to a JavaScript object. `custom-agent.ts` is the other end, and never throws.
#include <emscripten/em_js.h>

#include "exchange.hpp"
#include "ledgenav/enemies.hpp"
#include "ledgenav/world.hpp"

// clang-format off
EM_JS(double, callCustomAgent, (double key, int call, double a, double b, double c, double d, double e), {
  return Module['callCustomAgent'](key, call, a, b, c, d, e);
});
// clang-format on

namespace ledgenav::js {
namespace {

class CustomAgent final : public Agent {
 public:
  explicit CustomAgent(double key) : key_(key) {}
  ~CustomAgent() override { call(Release); }

  [[nodiscard]] Vec2 position() const override { return point(Position).value_or(Vec2{kUnset, kUnset}); }
  [[nodiscard]] Vec2 velocity() const override { return point(Velocity).value_or(Vec2{}); }
  [[nodiscard]] Vec2 size() const override { return point(Size).value_or(Vec2{}); }
  [[nodiscard]] bool isGrounded() const override { return call(IsGrounded) != 0; }
  [[nodiscard]] AgentStatus status() const override { return static_cast<AgentStatus>(call(Status)); }
  bool setDestination(Vec2 to, const DestinationOptions& /*options*/) override { return call(SetDestination, to) != 0; }
  [[nodiscard]] bool canReach(Vec2 to) override { return call(CanReach, to) != 0; }
  void stop() override { call(Stop); }
  void suspend(double seconds) override { call(Suspend, {seconds, 0}); }
  void resume() override { call(Resume); }
  /// The world's stand-in counts the suspension down.
  [[nodiscard]] bool isSuspended() const override { return false; }
  bool jumpTo(Vec2 target) override { return call(JumpTo, target) != 0; }
  [[nodiscard]] std::optional<Vec2> findJumpSpot(Vec2 target, DistanceBand band) override {
    return point(FindJumpSpot, target, {band.min, band.max});
  }
  [[nodiscard]] std::optional<Vec2> findStandingSpot(Vec2 around, DistanceBand band,
                                                     const SpotFilter& accept) override {
    return point(FindStandingSpot, around, {band.min, band.max}, static_cast<double>(addressOf(&accept)));
  }
  [[nodiscard]] bool canFly() const override { return call(CanFly) != 0; }
  bool dash(Vec2 target, double speed) override { return call(Dash, target, {speed, 0}) != 0; }
  [[nodiscard]] bool isDashing() const override { return call(IsDashing) != 0; }
  [[nodiscard]] bool hasClearLine(Vec2 from, Vec2 to) override { return call(HasClearLine, from, to) != 0; }

 private:
  /// The order of `CALLS`.
  enum Call : std::uint8_t {
    Release,
    Position,
    Velocity,
    Size,
    IsGrounded,
    Status,
    SetDestination,
    CanReach,
    Stop,
    Suspend,
    Resume,
    JumpTo,
    FindJumpSpot,
    FindStandingSpot,
    CanFly,
    Dash,
    IsDashing,
    HasClearLine
  };

  double call(Call which, Vec2 first = {}, Vec2 second = {}, double extra = 0) const {
    return callCustomAgent(key_, which, first.x, first.y, second.x, second.y, extra);
  }
  /// A call that gives a point sends it, and returns 1.
  [[nodiscard]] std::optional<Vec2> point(Call which, Vec2 first = {}, Vec2 second = {}, double extra = 0) const {
    return call(which, first, second, extra) != 0 ? std::optional(In().point()) : std::nullopt;
  }

  double key_;
};

}  // namespace

EMSCRIPTEN_BINDINGS(customAgent) {
  bind("adoptAgent", [](World& world, double key, GraphId graph) {
    return world.enemies().adopt(std::make_shared<CustomAgent>(key), graph);
  });
  bind("acceptsSpot", [](SpotFilter& accept, double x, double y) { return !accept || accept({x, y}); });
}

}  // namespace ledgenav::js
