#include "settings.hpp"

namespace ledgenav::js {
namespace {

struct Registered {
  const char* name;
  FieldTable table;
  const void* defaults;
};

std::vector<Registered>& registered() {
  static std::vector<Registered> all;
  return all;
}

/// Read by `settings-table.ts`.
Address describeSettings() {
  Out out;
  for (const auto& [name, table, defaults] : registered()) {
    out << addressOf(name) << table.size();
    for (const Field& field : table) {
      out << addressOf(field.name) << static_cast<int>(field.kind) << field.min << field.max << addressOf(field.doc)
          << addressOf(field.choices != nullptr ? field.choices : "") << readField(field, defaults).value;
    }
  }
  return out.done();
}

}  // namespace

void registerSettings(const char* name, FieldTable table, const void* defaults) {
  registered().push_back({name, table, defaults});
}

void readFields(In& in, FieldTable table, void* settings) {
  const bool inCells = in.flag();
  for (const Field& field : table) {
    if (const std::optional<double> value = in.optional()) {
      writeField(field, settings, inCells ? cells(*value) : Measure(*value));
    }
  }
}

void writeFields(Out& out, FieldTable table, const void* settings) {
  for (const Field& field : table) {
    out << readField(field, settings).value;
  }
}

EMSCRIPTEN_BINDINGS(settings) {
  bind("describeSettings", [] { return describeSettings(); });
}

}  // namespace ledgenav::js
