#include "support/csv/parser.hpp"

#include <fmt/ranges.h>

#include <algorithm>

#include "support/csv/numbers.hpp"
#include "support/io/errors.hpp"
#include "support/io/limits.hpp"

namespace io {

void LineList::add(std::size_t first, std::size_t end) {
  constexpr std::size_t most_listed = 20;
  for (std::size_t line = first; line < end && first_.size() < most_listed; ++line)
    first_.push_back(line);
  count_ += end - first;
}

std::string LineList::text() const {
  return fmt::format(
      "line{} {}{}", count_ > 1 ? "s" : "", fmt::join(first_, ", "),
      count_ > first_.size() ? fmt::format(" and {} more", count_ - first_.size()) : "");
}

CsvParser::CsvParser(TextSource source, char delimiter, std::string name)
    : source_(std::move(source)), delimiter_(delimiter), name_(std::move(name)) {}

int CsvParser::peek() {
  if (next_byte_ == buffer_.size()) {
    buffer_ = source_();
    next_byte_ = 0;
  }
  return buffer_.empty() ? end_of_text : static_cast<unsigned char>(buffer_[next_byte_]);
}

char CsvParser::take() {
  const char c = buffer_[next_byte_++];
  if (c == '\n' || (c == '\r' && peek() != '\n')) ++line_;
  return c;
}

bool CsvParser::ends_cell(int c) const {
  return c == delimiter_ || c == '\n' || c == '\r' || c == end_of_text ||
         (delimiter_ == ' ' && c == '\t');
}

// Up to the end of the cell, or of the text that has been read so far.
std::string_view CsvParser::take_unquoted() {
  const auto start = buffer_.begin() + next_byte_;
  const auto end =
      std::find_if(start, buffer_.end(), [&](unsigned char c) { return ends_cell(c); });
  next_byte_ += end - start;
  return {start, end};
}

void CsvParser::skip_spaces() {
  while (peek() == ' ' || (peek() == '\t' && delimiter_ != '\t')) take();
}

void CsvParser::append(std::string& cell, std::string_view more) {
  if (cell.size() + more.size() > limits::cell_bytes) {
    fail("{} line {}: a cell is longer than the limit of {} bytes; is a quote left open?", name_,
         cell_line_, limits::cell_bytes);
  }
  row_bytes_ += more.size();
  if (row_bytes_ > limits::row_bytes) {
    fail("{} line {}: a row is longer than the limit of {} bytes; leave out its long columns",
         name_, cell_line_, limits::row_bytes);
  }
  cell += more;
}

std::string CsvParser::quoted_part() {
  std::string text;
  for (take(); peek() != end_of_text;) {
    const char c = take();
    if (c == '"' && peek() != '"') {
      skip_spaces();
      // After several lines, more text means that this quote was meant to open another cell.
      if (line_ == cell_line_ || delimiter_ == ' ' || ends_cell(peek())) return text;
      break;
    }
    if (c == '"') take();  // Two stand for one.
    append(text, {&c, 1});
  }
  fail("{} line {}: a quote is opened and never closed; close or remove it", name_, cell_line_);
}

void CsvParser::add_cell(Record& record) {
  cell_line_ = line_;
  const bool quoted = peek() == '"';
  std::string text = quoted ? quoted_part() : "";
  if (!quoted || delimiter_ != ' ') {
    while (!ends_cell(peek())) append(text, take_unquoted());
  }
  if (line_ > cell_line_) record.multiline_cells.emplace_back(record.cells.size(), text);
  record.cells.emplace_back(trimmed(text));
}

bool CsvParser::next(Record& record) {
  const auto at_line_end = [&] {
    return peek() == '\n' || peek() == '\r' || peek() == end_of_text;
  };
  while (peek() != end_of_text) {
    record.cells.clear();
    record.multiline_cells.clear();
    record.line = line_;
    row_bytes_ = 0;
    for (bool more = true; more;) {
      if (record.cells.size() == limits::columns) {
        fail("{} line {}: more than the limit of {} columns", name_, record.line, limits::columns);
      }
      skip_spaces();
      add_cell(record);
      skip_spaces();
      more = !at_line_end();
      if (more && delimiter_ != ' ') take();
    }
    const bool code_fence = record.cells.size() == 1 && record.cells[0].starts_with("```");
    const bool empty = code_fence || std::ranges::all_of(record.cells, &std::string::empty);
    const std::size_t after = line_ + 1;
    while (peek() == '\n' || peek() == '\r') take();
    empty_lines_.add(empty ? record.line : after, peek() == end_of_text ? after : line_);
    if (!empty) return true;
  }
  return false;
}

std::string csv_cell(std::string_view text) {
  const bool formula = text.find_first_of("=+-@\t\r") == 0 && !read_number(text).point;
  std::string cell = formula ? "'" : "";
  for (const char c : text) cell.append(c == '"' ? 2 : 1, c);
  return text.find_first_of(",;\"\t\r\n") == std::string_view::npos ? cell : '"' + cell + '"';
}

}  // namespace io
