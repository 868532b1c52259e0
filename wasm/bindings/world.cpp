#include "ledgenav/world.hpp"

#include "settings.hpp"

namespace ledgenav::js {
namespace {

/// Zero when there are none, which is the usual answer.
Address takeEvents(World& world) {
  if (world.events().empty()) {
    return 0;
  }
  Out out;
  for (const Event& event : world.events()) {
    out << static_cast<int>(event.type) << event.subject << event.details[0] << event.details[1] << event.point;
  }
  world.clearEvents();
  return out.done();
}

MovementProfile sentProfile() {
  In in;
  auto profile = readSettings<MovementProfile>(in);
  for (double& penalty : profile.linkPenalties) {
    penalty = in.number();
  }
  profile.areaCosts.resize(in.integer());
  for (AreaCost& cost : profile.areaCosts) {
    cost = {in.text(), in.number()};
  }
  profile.animations.resize(in.integer());
  for (std::string& animation : profile.animations) {
    animation = in.text();
  }
  return profile;
}

}  // namespace

EMSCRIPTEN_BINDINGS(world) {
  bindSettings<WorldSettings>("world");
  bind("createWorld", []() -> World& {
    In in;
    return *new World(readSettings<WorldSettings>(in));
  });
  bind("destroyWorld", [](World& world) { delete &world; });
  bind("takeEvents", [](World& world) { return takeEvents(world); });
  bind("step", [](World& world) { world.step(); });
  bind("takeDueSteps", [](World& world, double seconds) { return world.takeDueSteps(seconds); });
  bind("stepFraction", [](World& world) { return world.stepFraction(); });
  bind("stepCount", [](World& world) { return static_cast<double>(world.stepCount()); });

  bindSettings<MovementProfile>("profile");
  bind("addProfile", [](World& world) { return world.addProfile(sentProfile()); });
  bind("setProfile", [](World& world, ProfileId id) { world.setProfile(id, sentProfile()); });
  bind("removeProfile", [](World& world, ProfileId id) { world.removeProfile(id); });
}

}  // namespace ledgenav::js
