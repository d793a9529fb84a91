// A table from text in a test.
#pragma once

#include "data/table.hpp"
#include "support/testing.hpp"

namespace testing {

inline data::Table table_of(const std::string& text, const data::FormHints& hints = {}) {
  return data::TableReader(data::text_in_memory(text), "t.csv", hints).read(1'000'000);
}

}  // namespace testing
