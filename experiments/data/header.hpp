// Tells a table's header from the titles above it, and from the units and data below.
#pragma once

#include <optional>

#include "data/delimiter.hpp"

namespace io {

enum class Header { detect, present, absent };

// As places among the sample's records.
struct TableStart {
  std::optional<std::size_t> header;
  std::size_t first_row;
};

// A record that has all the `expected_names` is the header.
TableStart find_start(const Sample& sample, Header hint,
                      const std::vector<std::string>& expected_names);

}  // namespace io
