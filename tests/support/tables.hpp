// A table from text in a test.
#pragma once

#include "data/table.hpp"
#include "support/testing.hpp"

namespace testing {

inline io::Table table_of(const std::string& text, const io::FormHints& hints = {}) {
  return io::TableReader(io::text_in_memory(text), "t.csv", hints).read(1'000'000);
}

}  // namespace testing
