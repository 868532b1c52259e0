cmake_minimum_required(VERSION 4.4)
project(ledgenav VERSION 0.1.0 LANGUAGES CXX)

if(CMAKE_CXX_COMPILER_ID STREQUAL "GNU" AND CMAKE_CXX_COMPILER_VERSION VERSION_LESS 16)
  message(FATAL_ERROR "ledgenav needs GCC 16 or later, and this is GCC ${CMAKE_CXX_COMPILER_VERSION}.")
endif()

option(LEDGENAV_TESTS "Build the GoogleTest suite" OFF)
option(LEDGENAV_FUZZ "Build the libFuzzer programs, with Clang" OFF)
option(LEDGENAV_SANITIZE "Build with AddressSanitizer and UndefinedBehaviorSanitizer" OFF)
option(LEDGENAV_QUICK_LINK "WebAssembly: skip link-time optimisation and wasm-opt" OFF)

if(PROJECT_IS_TOP_LEVEL AND NOT CMAKE_BUILD_TYPE AND NOT CMAKE_CONFIGURATION_TYPES)
  set(CMAKE_BUILD_TYPE Release CACHE STRING "Build type" FORCE)
endif()
set(CMAKE_CXX_SCAN_FOR_MODULES OFF)
set(CMAKE_CXX_EXTENSIONS OFF)

if(NOT MSVC)
  add_compile_options(-Wall -Wextra -Wshadow)
endif()

if(LEDGENAV_SANITIZE)
  add_compile_options(-fsanitize=address,undefined -fno-sanitize-recover=all -fno-omit-frame-pointer)
  add_compile_definitions(_GLIBCXX_ASSERTIONS)
  add_link_options(-fsanitize=address,undefined)
endif()

if(EMSCRIPTEN AND PROJECT_IS_TOP_LEVEL AND NOT LEDGENAV_QUICK_LINK)
  # The module has one thread and never exits, and nothing in it asks an object for its type.
  add_compile_options(-flto -fno-rtti -fno-threadsafe-statics -fno-c++-static-destructors)
  add_compile_definitions(EMSCRIPTEN_HAS_UNBOUND_TYPE_NAMES=0)
  add_link_options(-flto -fno-rtti)
endif()

add_subdirectory(core)

if(EMSCRIPTEN AND PROJECT_IS_TOP_LEVEL)
  add_subdirectory(wasm)
endif()

if(LEDGENAV_TESTS OR LEDGENAV_FUZZ)
  add_subdirectory(tests/fuzz/native)
endif()

if(LEDGENAV_TESTS)
  enable_testing()
  add_subdirectory(tests/core)
endif()
