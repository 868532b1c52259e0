add_library(ledgenav_fuzz_targets STATIC calls.cpp scene.cpp stored.cpp ../../core/support/drawn_terrain.cpp)
target_include_directories(ledgenav_fuzz_targets PUBLIC . PRIVATE ../../core ${PROJECT_SOURCE_DIR}/core/src)
target_link_libraries(ledgenav_fuzz_targets PUBLIC ledgenav::core)

if(LEDGENAV_FUZZ)
  # Only the core's branches guide the search.
  target_compile_options(ledgenav_core PRIVATE -fsanitize-coverage=inline-8bit-counters,pc-table)
  foreach(target fuzzBakedData fuzzSavedState fuzzCalls)
    add_executable(${target} main.cpp)
    target_compile_definitions(${target} PRIVATE LEDGENAV_FUZZ_TARGET=${target})
    target_link_libraries(${target} PRIVATE ledgenav_fuzz_targets -fsanitize=fuzzer)
  endforeach()
endif()
