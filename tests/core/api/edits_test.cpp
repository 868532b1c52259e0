#include <random>

#include "support/stage.hpp"

namespace ledgenav::test {
namespace {

TEST(Edits, ChangeTheTerrainAtOnceAndTheLinksInSteps) {
  Stage stage({"#####", ".....", "#####"});
  ASSERT_TRUE(stage.path(feet(0, 1), feet(4, 1)).found());
  stage.world.clearEvents();
  stage.graph.setCell({2, 1}, {kSolid});
  EXPECT_EQ(stage.graph.terrain().at(2, 1).fill, kSolid);
  EXPECT_TRUE(stage.graph.isBaking());
  stage.world.step();
  EXPECT_FALSE(stage.graph.isBaking());
  EXPECT_EQ(stage.takeEvents(EventType::Baked), 1);
  EXPECT_EQ(stage.path(feet(0, 1), feet(4, 1)).status(), PathStatus::Unreachable);
}

TEST(Edits, ThatAreRefusedChangeNothing) {
  Stage stage({"...", "###"});
  const std::vector<std::uint8_t> before = stage.graph.saveBaked();
  EXPECT_EQ(errorOf([&] { stage.graph.setCell({3, 0}, {kSolid}); }), ErrorCode::InvalidArgument);
  EXPECT_EQ(errorOf([&] { stage.graph.fill({0, 0, 1, 0}, {kFirstShape}); }), ErrorCode::InvalidArgument);
  EXPECT_FALSE(stage.graph.isBaking());
  EXPECT_EQ(stage.graph.saveBaked(), before);
}

TEST(Edits, InAnyOrderGiveTheBytesOfAFreshBake) {
  constexpr std::string_view kBrushes = ".#=H^";
  const Terrain palette = drawTerrain({std::string(kBrushes)});
  Rows rows = ledgeRows(100, 40, 7);
  Stage stage(rows);
  stage.world.startBake();
  std::mt19937 random(7);
  for (int edit = 1; edit <= 120; ++edit) {
    const CellCoord at{static_cast<int>(random() % 100), static_cast<int>(random() % 40)};
    const auto brush = static_cast<int>(random() % kBrushes.size());
    rows[at.row][at.col] = kBrushes[brush];
    stage.graph.setCell(at, palette.at(brush, 0));
    stage.world.advanceBakes(Budget::work(static_cast<double>(random() % 200)));
    if (edit % 30 == 0) {
      stage.graph.catchUp();
      ASSERT_EQ(stage.graph.saveBaked(), Stage(rows).graph.saveBaked()) << "after edit " << edit;
    }
  }
}

}  // namespace
}  // namespace ledgenav::test
