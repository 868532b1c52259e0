add_executable(pack pack.cpp)
set_target_properties(pack PROPERTIES SUFFIX .cjs)
# With the module's kind of exceptions it shares the module's system libraries, which take minutes to build.
target_compile_options(pack PRIVATE -fwasm-exceptions)
target_link_options(pack PRIVATE -fwasm-exceptions -O1 -sNODERAWFS -sALLOW_MEMORY_GROWTH -sEXIT_RUNTIME)

add_executable(unpack unpack.cpp)
set_target_properties(unpack PROPERTIES SUFFIX .wasm)
target_compile_options(unpack PRIVATE -Os -fwasm-exceptions)
# Above -O1, wasm-opt would inline the short calls that `unpack` makes on purpose.
target_link_options(unpack PRIVATE -fwasm-exceptions -O1 --no-entry -sSTANDALONE_WASM -sINITIAL_HEAP=0)

target_compile_features(pack PRIVATE cxx_std_23)
target_compile_features(unpack PRIVATE cxx_std_23)
