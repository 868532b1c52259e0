name: ledgenav
channels:
  - conda-forge
  - nodefaults
dependencies:
  - emscripten=4.0.9
  - compiler-rt=21
  - clang-tools=21
  - gtest
  - cmake
  - ninja
  - ccache
