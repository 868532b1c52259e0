find_package(GTest REQUIRED)

file(GLOB_RECURSE sources CONFIGURE_DEPENDS *.cpp)
add_executable(ledgenav_tests ${sources})
target_include_directories(ledgenav_tests PRIVATE . ${PROJECT_SOURCE_DIR}/core/src)
target_link_libraries(ledgenav_tests PRIVATE ledgenav::core ledgenav_fuzz_targets GTest::gtest_main)

# Tests run in the checkout's root, so no absolute path is compiled in and the compiler cache serves every checkout.
add_test(NAME core COMMAND ledgenav_tests WORKING_DIRECTORY ${PROJECT_SOURCE_DIR})
