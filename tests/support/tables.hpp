// A table, or its X, from text in a test.
#pragma once

#include "data/encoder.hpp"
#include "data/table_reader.hpp"
#include "support/testing.hpp"

namespace testing {

inline io::Table table_of(const std::string& text, const io::FormHints& hints = {}) {
  return io::TableReader(io::text_in_memory(text), "t.csv", hints).read(1'000'000);
}

inline io::Encoder encoder_for(const io::Table& table, const Indices& train_rows,
                               bool bins = false) {
  std::vector<std::string> warnings;
  return learn_encoder(table, {survey(table, {}, {}, warnings), {}, bins}, train_rows);
}

inline Tensor encoded(const io::Encoder& encoder, const std::string& text) {
  const io::Table table = table_of(text);
  io::Oddities ignored;
  return encoder.encode(table, autodiff::range(0, table.rows()), ignored);
}

}  // namespace testing
