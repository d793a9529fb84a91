// A table, or its X, from text in a test.
#pragma once

#include "harness/testing.hpp"
#include "support/csv/reader.hpp"
#include "support/encoding/encoder.hpp"
#include "tools/tables/columns.hpp"

namespace testing {

inline io::Table table_of(const std::string& text, const io::FormHints& hints = {}) {
  return io::TableReader(io::text_in_memory(text), "t.csv", hints).read(1'000'000);
}

inline tables::Encoder encoder_for(const io::Table& table, const Indices& train_rows,
                                   bool bins = false) {
  std::vector<std::string> warnings;
  return tables::learn_encoder(table, {tables::usable_columns(table, {}, warnings), {}, bins},
                               train_rows);
}

inline Tensor encoded(const tables::Encoder& encoder, const std::string& text) {
  const io::Table table = table_of(text);
  tables::EncodingIssues ignored;
  return encoder.encode(table, autodiff::range(0, table.rows()), ignored);
}

}  // namespace testing
