// Splitting text into records and cells, and writing cells back.
#pragma once

#include <vector>

#include "support/io/charsets.hpp"
#include "support/io/text.hpp"

namespace io {

struct Record {
  std::vector<std::string> cells;  // Trimmed and unquoted.
  std::size_t line = 0;            // Where it starts, from 1.
  // Each cell that spans lines: its column, and its text before trimming.
  std::vector<std::pair<std::size_t, std::string>> multiline_cells{};
};

// Line numbers for a message. Past the first few, they are only counted.
class LineList {
 public:
  void add(std::size_t first, std::size_t end);
  bool empty() const { return count_ == 0; }
  std::string text() const;  // "line 3", or "lines 3, 4, 9"

 private:
  std::vector<std::size_t> first_;
  std::size_t count_ = 0;
};

class CsvParser {
 public:
  // A delimiter of ' ' stands for any run of spaces and tabs. `name` is for messages.
  CsvParser(TextSource source, char delimiter, std::string name);
  // The next record with anything in it. False at the end.
  bool next(Record& record);
  // Those passed over so far, but for blank ones at the very end.
  const LineList& empty_lines() const { return empty_lines_; }

 private:
  static constexpr int end_of_text = -1;
  int peek();
  char take();
  bool ends_cell(int c) const;
  std::string_view take_unquoted();
  void skip_spaces();
  void append(std::string& cell, std::string_view more);
  std::string quoted_part();
  void add_cell(Record& record);

  TextSource source_;
  LineList empty_lines_;
  char delimiter_;
  std::string name_, buffer_;
  std::size_t next_byte_ = 0, line_ = 1, cell_line_ = 1, row_bytes_ = 0;
};

// Quoted if need be, and with a ' before text that a spreadsheet would run as a formula.
std::string csv_cell(std::string_view text);

}  // namespace io
