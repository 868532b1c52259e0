// Any struct with a field table becomes an options object, with its TypeScript type generated at build time.
#pragma once

#include "exchange.hpp"
#include "ledgenav/settings.hpp"

namespace ledgenav::js {

void registerSettings(const char* name, FieldTable table, const void* defaults);
void readFields(In& in, FieldTable table, void* settings);
/// Writes what `readSettings` in `settings.ts` reads. Measures go as they are, so convert them to one unit first.
void writeFields(Out& out, FieldTable table, const void* settings);

/// Makes the struct known to `writeSettings` and `describeSettings` in `settings.ts`. For the name "profile", the
/// generated type is `ProfileFields`.
template <class Settings>
void bindSettings(const char* name) {
  static const Settings kDefaults;
  registerSettings(name, Settings::fields(), &kDefaults);
}

/// Reads what `writeSettings` wrote, over the defaults.
template <class Settings>
Settings readSettings(In& in, Settings settings = {}) {
  readFields(in, Settings::fields(), &settings);
  return settings;
}

}  // namespace ledgenav::js
