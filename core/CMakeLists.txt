include(GNUInstallDirs)
include(CMakePackageConfigHelpers)

file(GLOB_RECURSE sources CONFIGURE_DEPENDS src/*.cpp)
add_library(ledgenav_core STATIC ${sources})
add_library(ledgenav::core ALIAS ledgenav_core)
set_target_properties(ledgenav_core PROPERTIES EXPORT_NAME core)
target_compile_features(ledgenav_core PUBLIC cxx_std_23)
set_source_files_properties(src/world/version.cpp PROPERTIES COMPILE_DEFINITIONS LEDGENAV_VERSION="${PROJECT_VERSION}")
target_include_directories(ledgenav_core
  PUBLIC $<BUILD_INTERFACE:${CMAKE_CURRENT_SOURCE_DIR}/include> $<INSTALL_INTERFACE:${CMAKE_INSTALL_INCLUDEDIR}>
  PRIVATE src)

# A fused multiply-add rounds once where WebAssembly rounds twice. Public, because the headers hold arithmetic too.
target_compile_options(ledgenav_core PUBLIC $<$<CXX_COMPILER_ID:GNU,Clang,AppleClang>:-ffp-contract=off>)

if(EMSCRIPTEN)
  target_compile_options(ledgenav_core PUBLIC -msimd128 -fwasm-exceptions)
  target_link_options(ledgenav_core PUBLIC -msimd128 -fwasm-exceptions)

  include(optimisation.cmake)
endif()

set(configDir ${CMAKE_INSTALL_LIBDIR}/cmake/ledgenav)
write_basic_package_version_file(ledgenavConfigVersion.cmake COMPATIBILITY SameMinorVersion)
install(TARGETS ledgenav_core EXPORT ledgenav)
install(DIRECTORY include/ledgenav TYPE INCLUDE)
install(EXPORT ledgenav NAMESPACE ledgenav:: FILE ledgenavConfig.cmake DESTINATION ${configDir})
install(FILES ${CMAKE_CURRENT_BINARY_DIR}/ledgenavConfigVersion.cmake DESTINATION ${configDir})
