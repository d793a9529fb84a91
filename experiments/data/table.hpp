// The one reader of tables: Adult, Diabetes and users' files all come through here.
#pragma once

#include <limits>

#include "data/table_form.hpp"

namespace io {

// Cells packed end to end; a std::string each would take four times the memory.
class Column {
 public:
  void push_back(std::string_view cell);
  std::string_view operator[](std::size_t row) const;

 private:
  static constexpr std::size_t page_rows = 4096;
  std::vector<std::string> pages_;
  std::vector<std::uint32_t> ends_;
};

struct Table {
  std::size_t rows() const { return lines.size(); }
  void add_row(const Record& record);
  std::uint32_t checksum() const;  // Of the cells.

  // NaN if the cell is not a number, once `unit` is taken off its end. Throws if it is ambiguous.
  double number(std::size_t row, std::size_t column, std::string_view unit = "") const;
  // The same for cells that mean the same, such as "Yes" and "yes" or 1 and 1.0; "" if missing.
  std::string key(std::size_t row, std::size_t column) const;
  // "people.csv line 7, column 'age'"
  std::string where(std::size_t row, std::size_t column) const;

  std::string name;
  Form form;
  std::vector<Column> columns;
  std::vector<std::size_t> lines;
  // Each row's place among the file's records, and their number. Neither depends on what a record
  // holds, even one that was passed over, which is what a private table needs.
  std::vector<std::size_t> positions{};
  std::size_t extent = 0;
};

// The key of a value typed on the command line.
std::string value_key(std::string_view text);

class TableReader {
 public:
  TableReader(const Path& path, const FormHints& hints);
  TableReader(TextSource source, const std::string& name, const FormHints& hints);

  // The next rows, and none at the end. Memory does not grow from call to call.
  Table read(std::size_t most_rows);
  const Form& form() const { return form_; }
  // What has been passed over so far, in words.
  std::vector<std::string> skipped() const;

 private:
  bool next_row(Record& row);

  std::string name_;
  Form form_;
  std::optional<CsvParser> parser_;
  std::optional<Record> ahead_;
  std::size_t repeated_headers_ = 0, totals_line_ = 0;
  bool seen_total_ = false;
};

// All of a table that has at least one row. What was passed over is added to `skipped`.
Table read_table(const Path& path, const FormHints& hints, std::vector<std::string>& skipped);

}  // namespace io
