#pragma once

namespace ledgenav {

/// The version of the library that was linked, as "major.minor.patch".
const char* version();

}  // namespace ledgenav
