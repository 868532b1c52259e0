# How each source is optimised for WebAssembly, where code is a download. A source that is not listed is built for size
# alone, at -Oz, which runs inner loops about a third slower than -O3 does.

# The inner loops: -O3.
set(hot
  agent/crowd
  bake/adjacency bake/arc bake/clearance_map bake/covered_jumps bake/flight_linker bake/joined_nodes bake/landings
  bake/prospects bake/standing bake/steering bake/sweep bake/walking
  motion/mover motion/sweep
  search/bucket_list search/fly_search search/fly_strip search/landmarks search/search search/snap
  terrain/archive terrain/bit_grid terrain/geometry terrain/terrain
  world/path)

# What runs for each node, query or step, outside those loops: -Os.
set(warm
  agent/actor agent/flight_run agent/fly_agent agent/fly_steering agent/follower agent/follower_links
  agent/follower_planning agent/follower_walking agent/plan agent/tile_body
  bake/baked_links bake/baker bake/baker_repair bake/fine_steering bake/flight bake/link_set bake/manoeuvre
  bake/momentum bake/node_map
  enemy/chaser enemy/enemy_system enemy/machine enemy/senses enemy/states enemy/track
  motion/motion
  search/fly_space search/navigator search/reachability
  world/graph_queries world/world)

function(optimise level)
  list(TRANSFORM ARGN REPLACE ".+" "${CMAKE_CURRENT_SOURCE_DIR}/src/\\0.cpp" OUTPUT_VARIABLE files)
  # A name that has gone stale then fails the build.
  target_sources(ledgenav_core PRIVATE ${files})
  set_source_files_properties(${files} PROPERTIES COMPILE_OPTIONS $<$<CONFIG:Release>:${level}>)
endfunction()

set_source_files_properties(${sources} PROPERTIES COMPILE_OPTIONS $<$<CONFIG:Release>:-Oz>)
optimise(-Os ${warm})
optimise(-O3 ${hot})
