#include "support/csv/sniff.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <set>
#include <span>

namespace io {

using std::size_t;

size_t count_named(const std::vector<std::string>& cells, const std::vector<std::string>& names) {
  std::set<std::string> keys;
  for (const std::string& name : names) {
    if (!read_number(name).any()) keys.insert(name_key(name));
  }
  return std::ranges::count_if(cells,
                               [&](const auto& cell) { return keys.contains(name_key(cell)); });
}

// A column's own clear cases, such as 12,5, settle its doubtful ones; failing that, the file's.
static std::vector<Decimal> decimal_marks(std::span<const Record> rows, size_t width,
                                          char delimiter) {
  std::vector<int> leaning(width);
  bool points = false, commas = false;
  for (const Record& row : rows) {
    for (size_t c = 0; c < std::min(width, row.cells.size()); ++c) {
      const Readings r = read_number(row.cells[c]);
      leaning[c] += r.point.has_value() - r.comma.has_value();
    }
  }
  for (const int lean : leaning) points |= lean > 0, commas |= lean < 0;
  const Decimal usual = points == commas ? Decimal::unknown
                        : points         ? Decimal::point
                                         : Decimal::comma;
  std::vector<Decimal> marks;
  for (size_t c = 0; c < width; ++c) {
    // 1.234 is a fraction, except where semicolons hint at a country that writes thousands so.
    const bool comma_free = std::ranges::none_of(rows, [&](const Record& row) {
      return c < row.cells.size() && row.cells[c].find(',') != std::string::npos;
    });
    const bool assume_point = usual == Decimal::unknown && delimiter != ';' && comma_free;
    marks.push_back(leaning[c] < 0   ? Decimal::comma
                    : leaning[c] > 0 ? Decimal::point
                    : assume_point   ? Decimal::assumed_point
                                     : usual);
  }
  return marks;
}

// R's write.table starts each row with its name, and leaves that column out of the header.
static bool lacks_first_name(const Sample& sample) {
  const std::vector<std::string>& first = sample.records[0].cells;
  return sample.width > 2 && first.size() + 1 == sample.width &&
         std::ranges::none_of(first, [](const std::string& cell) {
           return cell.empty() || read_number(cell).any();
         });
}

Form detect_form(const std::string& text, bool whole, const FormHints& hints,
                 const std::string& name) {
  Sample sample = split_sample(text, whole, hints, name);
  const bool row_names =
      hints.header != Header::absent && lacks_first_name(sample) &&
      !find_start(sample, {.names = hints.names, .missing = hints.missing}).header;
  if (row_names) sample.records[0].cells.insert(sample.records[0].cells.begin(), "row name");
  const auto& [delimiter, records, width] = sample;
  const auto [header, first_row] = find_start(sample, hints);
  const std::span rows = std::span(records).subspan(first_row);

  Form form{delimiter, header.has_value(), {}, {}};
  if (header) form.names = records[*header].cells;
  form.names.resize(width);
  for (size_t c = 0; c < width; ++c) {
    if (form.names[c].empty()) form.names[c] = fmt::format("column {}", c + 1);
  }
  form.decimals = hints.decimal == Decimal::unknown ? decimal_marks(rows, width, delimiter)
                                                    : std::vector(width, hints.decimal);
  form.first_data_line = rows.empty() ? records.back().line + 1 : rows[0].line;
  for (size_t i = 0; i < first_row; ++i) {
    if (i != header) form.skipped_lines.push_back(records[i].line);
  }
  form.missing = hints.missing;
  form.decimal_given = hints.decimal != Decimal::unknown;
  form.row_names = row_names && header == 0;
  return form;
}

}  // namespace io
