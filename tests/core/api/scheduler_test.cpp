
#include "support/stage.hpp"

namespace ledgenav::test {
namespace {

Rows level() { return ledgeRows(140, 40, 5); }

/// Returns the number of slices.
int finish(World& world, BakeJobId job, double work) {
  int slices = 1;
  for (double progress = 0; !world.advanceBake(job, Budget::work(work)); ++slices) {
    EXPECT_GE(world.bakeProgress(job), progress);
    progress = world.bakeProgress(job);
  }
  EXPECT_EQ(world.bakeProgress(job), 1);
  world.endBake(job);
  return slices;
}

TEST(Scheduler, ASlicedBakeEqualsTheBlockingOne) {
  const std::vector<std::uint8_t> expected = Stage(level()).graph.saveBaked();
  for (const double work : {0.0, 50.0, 1e9}) {
    Stage stage(level());
    finish(stage.world, stage.world.startBake(), work);
    EXPECT_EQ(stage.takeEvents(EventType::Baked), 1);
    EXPECT_EQ(stage.graph.saveBaked(), expected);
  }
}

TEST(Scheduler, AWorkBudgetAlwaysGivesTheSameSlices) {
  const auto slicesWith = [](double work) {
    Stage stage(level());
    const int slices = finish(stage.world, stage.world.startBake(), work);
    EXPECT_EQ(stage.graph.stats().slices, static_cast<std::uint32_t>(slices));
    return slices;
  };
  EXPECT_EQ(slicesWith(20), slicesWith(20));
  EXPECT_GT(slicesWith(20), slicesWith(200));
}

TEST(Scheduler, GraphsAndProfilesShareOneJob) {
  Stage stage(level());
  const Graph& second = stage.world.graph(stage.world.addGraph(drawTerrain(ledgeRows(60, 20, 6))));
  const ProfileId tall = stage.world.addProfile({});
  finish(stage.world, stage.world.startBake(), 100);
  EXPECT_TRUE(stage.graph.hasLinks(stage.profile) && stage.graph.hasLinks(tall));
  EXPECT_TRUE(second.hasLinks(stage.profile) && second.hasLinks(tall));
  EXPECT_EQ(stage.takeEvents(EventType::Baked), 2);
}

TEST(Scheduler, TheOldLinksAnswerUntilTheNewOnesAreSwappedIn) {
  Stage stage(level());
  const auto cost = [&] { return stage.path(feet(0, 38), feet(139, 38)).cost(); };
  const double before = cost();
  MovementProfile slow = shortBody();
  slow.runSpeed = 3;
  stage.world.setProfile(stage.profile, slow);
  const BakeJobId job = stage.world.startBake();
  int slices = 0;
  for (; !stage.world.advanceBake(job, Budget::work(100)); ++slices) {
    ASSERT_TRUE(stage.graph.isBaking());
    ASSERT_NEAR(cost(), before, 1e-3);
  }
  EXPECT_GT(slices, 1);
  EXPECT_NEAR(cost(), before * 2, 0.1);
}

TEST(Scheduler, ACancelledBakeLeavesNothingBehind) {
  Stage stage(level());
  const BakeJobId job = stage.world.startBake();
  ASSERT_FALSE(stage.world.advanceBake(job, Budget::work(50)));
  stage.world.endBake(job);
  EXPECT_FALSE(stage.graph.isBaking());
  EXPECT_FALSE(stage.graph.hasLinks(stage.profile));
  EXPECT_EQ(errorOf([&] { return stage.world.bakeProgress(job); }), ErrorCode::StaleHandle);
  EXPECT_EQ(stage.graph.saveBaked(), Stage(level()).graph.saveBaked());
}

TEST(Scheduler, AJobSurvivesChangesToWhatItBakes) {
  Stage stage(level());
  const GraphId doomedGraph = stage.world.addGraph(drawTerrain(level()));
  const ProfileId doomedProfile = stage.world.addProfile(shortBody());
  const BakeJobId job = stage.world.startBake();
  ASSERT_FALSE(stage.world.advanceBake(job, Budget::work(100)));
  stage.world.removeGraph(doomedGraph);
  stage.world.removeProfile(doomedProfile);
  stage.world.setProfile(stage.profile, {});
  finish(stage.world, job, 100);
  EXPECT_EQ(stage.graph.saveBaked(), Stage(level(), {}).graph.saveBaked());
}

TEST(Scheduler, StepsFinishABake) {
  Stage stage(level());
  const BakeJobId job = stage.world.startBake();
  for (int step = 0; step < 1000 && stage.graph.isBaking(); ++step) {
    stage.world.step();
  }
  EXPECT_TRUE(stage.graph.hasLinks(stage.profile));
  EXPECT_EQ(stage.world.bakeProgress(job), 1);
}

}  // namespace
}  // namespace ledgenav::test
