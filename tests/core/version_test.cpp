#include "ledgenav/version.hpp"

#include <gtest/gtest.h>

#include <fstream>
#include <string>

TEST(Version, IsThatOfThePackage) {
  std::ifstream file("package.json");
  std::string manifest;
  std::getline(file, manifest, '\0');
  EXPECT_NE(manifest.find(std::string("\"version\": \"") + ledgenav::version() + '"'), std::string::npos);
}
