// How many cores this process can keep busy. .ci/cores gives the builds the same answer.
#pragma once

#include <cstddef>
#include <filesystem>

namespace cli {

// Those that it may run on, or its container's quota rounded up. `root` stands in for / in tests.
std::size_t available_cores(const std::filesystem::path& root = "/");

}  // namespace cli
