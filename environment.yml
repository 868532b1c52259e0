name: ledgenav
channels:
  - conda-forge
  - nodefaults
dependencies:
  - emscripten=4.0.9
  - nodejs=26
  # The clang tools and the fuzzers' runtime go with the clang that this Emscripten brings.
  - compiler-rt=21
  - clang-tools=21
  - gtest=1.18
  - ninja
  - ccache
