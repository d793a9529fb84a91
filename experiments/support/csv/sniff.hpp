// Works out from the start of a file how its table is laid out.
#pragma once

#include <array>

#include "support/csv/doubt.hpp"
#include "support/csv/parser.hpp"
#include "support/csv/words.hpp"

namespace io {

struct NamedDelimiter {
  std::string_view name;
  char mark;
};

constexpr std::array<NamedDelimiter, 5> delimiters{
    {{"comma", ','}, {"semicolon", ';'}, {"tab", '\t'}, {"space", ' '}, {"pipe", '|'}}};

enum class Header { detect, present, absent };

// What the user has said about the form; the rest is detected.
struct FormHints {
  char delimiter = 0;
  Decimal decimal = Decimal::unknown;
  Header header = Header::detect;
  std::vector<std::string> names{};  // Column names to expect; a row that has them is the header.
  MissingWords missing{};
  bool every_row = false;  // Pass over no row that could be a person, and name any other line.
  std::string encoding = utf8;
  OnDoubt on_doubt = stop_at;
};

// How many of the cells are among the names, but for those that are numbers.
std::size_t count_named(const std::vector<std::string>& cells,
                        const std::vector<std::string>& names);

struct Form {
  char delimiter = ',';
  bool has_header = false;
  std::vector<std::string> names;  // "column 3" where there is none.
  std::vector<Decimal> decimals;
  std::size_t first_data_line = 1;
  std::vector<std::size_t> skipped_lines{};  // Titles and units above the data.
  MissingWords missing{};
  bool decimal_given = false;
  bool row_names = false;  // The header had no name for the first column.
};

// `whole` says that the text is the entire file, so its last line is not cut short.
Form detect_form(const std::string& text, bool whole, const FormHints& hints,
                 const std::string& name);

// Its two steps: what separates the cells, and where the rows begin.

struct Sample {
  char delimiter;
  std::vector<Record> records;  // At least one.
  std::size_t width;            // The number of columns.
};

Sample split_sample(const std::string& text, bool whole, const FormHints& hints,
                    const std::string& name);

// As places among the sample's records.
struct TableStart {
  std::optional<std::size_t> header;
  std::size_t first_row;
};

TableStart find_start(const Sample& sample, const FormHints& hints);

}  // namespace io
