#include <emscripten/bind.h>

#include "ledgenav/version.hpp"

EMSCRIPTEN_BINDINGS(module) {
  emscripten::function("version", +[] { return std::string(ledgenav::version()); });
}
