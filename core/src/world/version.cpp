#include "ledgenav/version.hpp"

namespace ledgenav {

const char* version() { return LEDGENAV_VERSION; }

}  // namespace ledgenav
