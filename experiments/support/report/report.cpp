#include "support/report/report.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <sstream>

#include <fmt/ranges.h>

#include "support/io/text.hpp"

namespace report {

static std::string cell_text(const Json& value, bool scientific) {
  if (value.is_string()) return io::printable(value.get<std::string>());
  if (value.is_boolean()) return value.get<bool>() ? "yes" : "no";
  if (value.is_array() && value.size() == 2) {
    const std::string low = cell_text(value[0], scientific);
    return low == "-" ? low : low + " to " + cell_text(value[1], scientific);
  }
  if (!value.is_number_float()) return value.is_null() ? "-" : value.dump();
  const double x = value;
  if (!std::isfinite(x)) return "-";
  return scientific ? fmt::format("{:.2e}", x) : fmt::format("{:.4f}", x);
}

Grid grid_of(const Report& report, const std::string& name, const Json& section) {
  const Json rows = section.is_array() ? section : Json::array({section});
  std::vector<std::string> keys;
  for (const Json& row : rows) {
    for (const auto& entry : row.items()) {
      if (std::ranges::count(keys, entry.key()) == 0) keys.push_back(entry.key());
    }
  }
  Grid grid{{keys}, std::vector<bool>(keys.size(), true)};
  for (const Json& row : rows) {
    grid.rows.emplace_back();
    for (std::size_t c = 0; c < keys.size(); ++c) {
      const Json value = row.value(keys[c], Json());
      grid.rows.back().push_back(cell_text(value, report.scientific.contains({name, keys[c]})));
      if (value.is_string()) grid.numeric[c] = false;
    }
  }
  return grid;
}

std::string heading(std::string key) {
  std::ranges::replace(key, '_', ' ');
  key[0] = static_cast<char>(std::toupper(key[0]));
  return key;
}

std::string title_line(const Report& report) {
  const std::string program = report.about.value("program", "");
  if (report.generated) return program + " on generated data: a stand-in, not a real data set";
  return report.data_name.empty() ? program : program + " on " + report.data_name;
}

namespace {

constexpr std::size_t line_width = 100;

// In characters, not bytes.
std::size_t width_of(std::string_view text) {
  return std::ranges::count_if(text, [](char byte) { return (byte & 0xC0) != 0x80; });
}

std::string wrapped(const std::vector<std::string>& pieces, const std::string& indent) {
  std::string text;
  std::size_t used = 0;
  for (const std::string& piece : pieces) {
    const bool fits = used > 0 && used + 1 + width_of(piece) <= line_width;
    if (used > 0) text += fits ? ' ' : '\n';
    text.append(fits ? "" : indent).append(piece);
    used = (fits ? used + 1 : indent.size()) + width_of(piece);
  }
  return text + '\n';
}

std::string paragraph(const std::string& text) {
  std::istringstream stream(text);
  std::vector<std::string> words;
  for (std::string word; stream >> word;) words.push_back(word);
  return wrapped(words, "");
}

std::string facts(const Grid& grid) {
  std::vector<std::string> pieces;
  for (std::size_t c = 0; c < grid.numeric.size(); ++c) {
    pieces.push_back(grid.rows[0][c] + " " + grid.rows[1][c] +
                     (c + 1 < grid.numeric.size() ? "," : ""));
  }
  return wrapped(pieces, "  ");
}

std::string aligned(const Grid& grid) {
  std::vector<std::size_t> widths(grid.numeric.size());
  for (const auto& row : grid.rows) {
    for (std::size_t c = 0; c < row.size(); ++c) widths[c] = std::max(widths[c], width_of(row[c]));
  }
  std::string text;
  for (const auto& row : grid.rows) {
    for (std::size_t c = 0; c < row.size(); ++c) {
      const std::string padding(widths[c] - width_of(row[c]), ' ');
      text += "  " + (grid.numeric[c] ? padding + row[c] : row[c] + padding);
    }
    text.erase(text.find_last_not_of(' ') + 1);
    text += '\n';
  }
  return text;
}

}  // namespace

void Report::describe_data(const std::string& name, bool stand_in, std::size_t rows,
                           const Json& more) {
  data_name = name;
  generated = stand_in;
  sections["data"] = {{"name", name}, {"generated", stand_in}, {"rows", rows}};
  sections["data"].update(more);
}

void Report::add_plots(const std::string& file, const std::string& caption,
                       const std::vector<Plot>& panels, std::size_t columns) {
  Figure figure{file, caption, to_svg(panels, columns, stamp())};
  for (const Plot& panel : panels) figure.panels.push_back(to_svg({panel}, 1, stamp()));
  figures.push_back(figure);
}

std::string answer_of(const Headline& headline) {
  if (!headline.answer) return "not measured";
  return *headline.answer ? "yes" : "no";
}

std::string to_text(const Report& report) {
  std::string text = io::printable(title_line(report)) + '\n';
  if (!report.headlines.empty()) text += '\n';
  for (const Headline& line : report.headlines) {
    text += paragraph(line.question + ": " + answer_of(line) + ". " + line.reason);
  }
  if (const std::optional<Summary>& summary = report.summary) {
    text += '\n' + paragraph(summary->what);
    text += '\n' + aligned(grid_of(report, "summary", summary->table));
    return text + '\n' + paragraph(fmt::format("{}", fmt::join(summary->meaning, " ")));
  }
  for (const auto& entry : report.sections.items()) {
    const Json& section = entry.value();
    if (section.empty()) continue;
    const Grid grid = grid_of(report, entry.key(), section);
    text += '\n' + heading(entry.key()) + '\n' + (section.is_array() ? aligned(grid) : facts(grid));
  }
  for (const std::string& note : report.notes) text += '\n' + paragraph(note);
  return text;
}

std::string to_json(const Report& report) {
  Json all = report.about;
  for (const Headline& line : report.headlines) {
    all["headlines"].push_back(
        {{"question", line.question}, {"answer", answer_of(line)}, {"reason", line.reason}});
  }
  all.update(report.sections);
  all.update(report.details);
  all["notes"] = report.notes;
  all["warnings"] = report.warnings;
  all["forced"] = report.forced;
  return all.dump(1, ' ', false, Json::error_handler_t::replace) + '\n';
}

}  // namespace report
