#include "support/csv/quotes.hpp"

#include <algorithm>

#include "support/csv/words.hpp"

namespace io {
namespace {

using std::size_t;
using Cells = std::vector<std::string_view>;

// At every delimiter, with no regard for quotes.
Cells split(std::string_view line, char delimiter) {
  const std::string marks = delimiter == ' ' ? " \t" : std::string{delimiter};
  Cells cells;
  for (size_t start = 0; start <= line.size();) {
    const size_t end = std::min(line.find_first_of(marks, start), line.size());
    const bool within_a_run = delimiter == ' ' && end == start && start > 0 && end < line.size();
    if (!within_a_run) cells.push_back(trimmed(line.substr(start, end - start)));
    start = end + 1;
  }
  return cells;
}

// If the quotes are stray, the cell's first line is the end of one row, and its last line is the
// start of another. Put together, they look like a row. Prose has no numbers where a row has them.
bool holds_rows(const Record& row, size_t column, std::string_view text, char delimiter) {
  const Cells row_end = split(text.substr(0, text.find_first_of("\r\n")), delimiter);
  Cells joined = split(text.substr(text.find_last_of("\r\n") + 1), delimiter);
  if (joined.size() != column + 1) return false;
  joined.insert(joined.end(), row_end.begin() + 1, row_end.end());
  if (joined.size() != row.cells.size() || joined.size() == 1) return false;

  size_t numbers = 0, words_for_numbers = 0;
  for (size_t c = 0; c < joined.size(); ++c) {
    if (c == column || !read_number(row.cells[c]).any()) continue;
    ++numbers;
    words_for_numbers += !read_number(joined[c]).any() && !MissingWords{}.has(joined[c]);
  }
  return numbers == 0 || words_for_numbers < numbers;
}

}  // namespace

bool swallows_rows(const Record& row, char delimiter) {
  return std::ranges::any_of(row.multiline_cells, [&](const auto& cell) {
    return holds_rows(row, cell.first, cell.second, delimiter);
  });
}

bool uses_single_quotes(const Record& row) {
  bool open = false;
  for (const std::string_view cell : row.cells) {
    const bool opens = cell.starts_with('\'');
    const bool closes = cell.size() > 1 && cell.ends_with('\'');
    if (opens && closes && read_number(cell.substr(1, cell.size() - 2)).any()) return true;
    if (open && closes && !opens) return true;
    if (opens) open = !closes;
  }
  return false;
}

}  // namespace io
