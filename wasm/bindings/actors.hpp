// What the bindings of all that moves share; `actors.ts` and `settings.ts` are the other end.
#pragma once

#include "ledgenav/graph.hpp"
#include "settings.hpp"

namespace ledgenav::js {

template <class Id>
Address listHandles(std::span<const Id> ids) {
  Out out;
  for (const Id id : ids) {
    out << id.bits;
  }
  return out.done();
}

/// As `writeFields`, with every Measure in the world units of a graph.
void writeInWorldUnits(Out& out, FieldTable table, const void* settings, const Graph& graph);

}  // namespace ledgenav::js
