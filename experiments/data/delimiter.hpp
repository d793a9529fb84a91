// Finds what separates a table's cells, by trying each candidate on the start of the file.
#pragma once

#include <array>

#include "data/csv.hpp"

namespace io {

struct NamedDelimiter {
  std::string_view name;
  char mark;
};

constexpr std::array<NamedDelimiter, 5> delimiters{
    {{"comma", ','}, {"semicolon", ';'}, {"tab", '\t'}, {"space", ' '}, {"pipe", '|'}}};

struct Sample {
  char delimiter;
  std::vector<Record> records;  // At least one.
  std::size_t width;            // The number of columns.
};

// `whole` says that the text is the entire file, so its last line is not cut short. A `given`
// delimiter of 0 leaves the choice open.
Sample split_sample(const std::string& text, bool whole, char given, const std::string& name);

}  // namespace io
