#pragma once

#include <cstddef>

namespace ledgenav::test {

/// How often `operator new` has been called in this program.
std::size_t allocationCount();

}  // namespace ledgenav::test
