#include "ledgenav/baked_data.hpp"

#include "ledgenav/graph.hpp"
#include "settings.hpp"

namespace ledgenav::js {
namespace {

std::span<const std::uint8_t> sentData() {
  const std::span<const std::byte> bytes = sentBytes();
  return {reinterpret_cast<const std::uint8_t*>(bytes.data()), bytes.size()};
}

Address describeSentData() {
  const BakedDataInfo info = describeBaked(sentData());
  Out out;
  out << info.version << info.width << info.height << info.nodeCount << info.linkCount << info.profiles.size();
  for (const MovementProfile& profile : info.profiles) {
    writeFields(out, MovementProfile::fields(), &profile);
    for (const double penalty : profile.linkPenalties) {
      out << penalty;
    }
    out << profile.areaCosts.size();
    for (const AreaCost& cost : profile.areaCosts) {
      out << cost.area << cost.factor;
    }
  }
  return out.done();
}

}  // namespace

EMSCRIPTEN_BINDINGS(bakedData) {
  bind("saveBaked", [](Graph& graph) {
    const std::vector<std::uint8_t> bytes = graph.saveBaked();
    return copyBytes(std::as_bytes(std::span(bytes)));
  });
  bind("loadBaked", [](Graph& graph) { return graph.loadBaked(sentData()); });
  bind("matchesBaked", [](Graph& graph) { return matchesBaked(graph.terrain(), sentData()); });
  bind("isUsingBakedData", [](Graph& graph) { return graph.isUsingBakedData(); });
  bind("describeBaked", [] { return describeSentData(); });
}

}  // namespace ledgenav::js
