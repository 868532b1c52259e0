
#include "support/stage.hpp"

namespace ledgenav::test {
namespace {

Rows level() { return {"........", "..==..H.", "......H.", "./#\\.^H.", "########"}; }

TEST(BakedData, LoadsInPlaceOfABake) {
  const std::vector<std::uint8_t> bytes = Stage(level()).graph.saveBaked();
  Stage stage(level());
  ASSERT_TRUE(stage.graph.loadBaked(bytes));
  EXPECT_TRUE(stage.graph.hasLinks(stage.profile));
  EXPECT_EQ(stage.path(feet(0, 3), feet(7, 3)).cost(), Stage(level()).path(feet(0, 3), feet(7, 3)).cost());
  EXPECT_TRUE(stage.graph.isUsingBakedData());
  EXPECT_EQ(stage.graph.saveBaked(), bytes);
}

TEST(BakedData, IsDeclinedForAnotherLevelProfileOrPhysics) {
  const std::vector<std::uint8_t> bytes = Stage(level()).graph.saveBaked();
  Rows other = level();
  other[3][5] = '.';
  WorldSettings exact;
  exact.physics.integrator = 0;
  EXPECT_FALSE(Stage(other).graph.loadBaked(bytes));
  EXPECT_FALSE(Stage(level(), {}).graph.loadBaked(bytes));
  Stage stage(level(), shortBody(), exact);
  EXPECT_FALSE(stage.graph.loadBaked(bytes));
  EXPECT_FALSE(stage.graph.hasLinks(stage.profile));
}

TEST(BakedData, ThatIsCutShortOrHasAFlippedBitIsAnError) {
  Stage stage(level());
  const std::vector<std::uint8_t> bytes = stage.graph.saveBaked();
  for (std::size_t at = 0; at < bytes.size(); at += 1 + (at / 32)) {
    std::vector<std::uint8_t> flipped = bytes;
    flipped[at] ^= 1U << (at % 8);
    ASSERT_EQ(errorOf([&] { stage.graph.loadBaked(flipped); }), ErrorCode::DamagedData) << "byte " << at;
    ASSERT_EQ(errorOf([&] { stage.graph.loadBaked(std::span(bytes).first(at)); }), ErrorCode::DamagedData) << at;
  }
  EXPECT_EQ(stage.graph.saveBaked(), bytes);
}

}  // namespace
}  // namespace ledgenav::test
