// A table's cells as text, and what each means as a number or a category.
#pragma once

#include <limits>

#include "support/csv/sniff.hpp"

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

  bool missing(std::size_t row, std::size_t column) const {
    return form.missing.has(columns[column][row]);
  }
  // NaN if the cell is missing or not a number, once `unit` is taken off its end. Throws if it is
  // ambiguous.
  double number(std::size_t row, std::size_t column, std::string_view unit = "") const;
  // Its value_key, or "" if it is missing.
  std::string key(std::size_t row, std::size_t column) const;
  // The same, but as text, so that the codes 007 and 7 stay apart.
  std::string category(std::size_t row, std::size_t column) const;
  // "--drop 'net pay'", or with the column's number if its name would not find it.
  std::string flag_for(const std::string& flag, std::size_t column) const;
  std::string file_name() const { return Path(name).filename(); }
  // "people.csv line 7, column 'age'"
  std::string where(std::size_t row, std::size_t column) const;

  std::string name;
  Form form;
  std::vector<Column> columns;
  std::vector<std::size_t> lines;
  std::string sha256{};  // Of the file, once unpacked.
};

// `wanted` is a name, or a number from 1. `flag` is for messages.
std::size_t find_column(const Table& table, const std::string& wanted, const std::string& flag);

}  // namespace io
