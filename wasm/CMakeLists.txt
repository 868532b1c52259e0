file(GLOB sources CONFIGURE_DEPENDS bindings/*.cpp)
add_executable(native ${sources})
target_include_directories(native PRIVATE ${PROJECT_SOURCE_DIR}/core/src)
target_link_libraries(native PRIVATE ledgenav::core embind)

# After embind, because it replaces parts of that.
set(unusedTypes ${CMAKE_CURRENT_SOURCE_DIR}/bindings/unused_types.js)
target_link_libraries(native PRIVATE --js-library=${unusedTypes})
set_property(TARGET native PROPERTY LINK_DEPENDS ${unusedTypes})

# Bindings only pass values along, so they are built for size.
target_compile_options(native PRIVATE -Oz)

if(LEDGENAV_QUICK_LINK)
  target_link_options(native PRIVATE -O1)
else()
  # Sorted by name, like functions lie together and pack better. Then the names can go.
  target_link_options(native PRIVATE -Os -sBINARYEN_EXTRA_PASSES=--reorder-functions-by-name)
  add_custom_command(TARGET native POST_BUILD COMMAND ${EMSCRIPTEN_ROOT_PATH}/emstrip native.wasm)
endif()

target_link_options(native PRIVATE
  --no-entry
  --profiling-funcs
  --emit-tsd=native.d.ts
  -sMODULARIZE -sEXPORT_NAME=createNative -sENVIRONMENT=web -sFILESYSTEM=0 -sASSERTIONS=0
  -sINCOMING_MODULE_JS_API=wasmBinary
  -sEXPORTED_RUNTIME_METHODS=HEAPU8,HEAPF64
  # `new World()` starts the module without waiting.
  -sWASM_ASYNC_COMPILATION=0
  # No eval, so a strict Content-Security-Policy needs only 'wasm-unsafe-eval'.
  -sDYNAMIC_EXECUTION=0 -sEMBIND_AOT
  # A failed allocation is std::bad_alloc.
  -sALLOW_MEMORY_GROWTH -sABORTING_MALLOC=0 -sSTACK_SIZE=1MB)

add_subdirectory(packer)
add_custom_command(OUTPUT native.packed
  COMMAND pack $<IF:$<BOOL:${LEDGENAV_QUICK_LINK}>,1,1000> < native.wasm > native.packed
  DEPENDS native pack)
add_custom_target(packed ALL DEPENDS native.packed)
