#include "report/cells.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>

namespace report {

static std::string cell_text(const std::string& key, const Json& value) {
  if (value.is_string()) {
    std::string text = value;
    std::ranges::replace_if(
        text, [](unsigned char c) { return c < ' ' || c == 0x7F; }, ' ');
    return text;
  }
  if (value.is_boolean()) return value.get<bool>() ? "yes" : "no";
  if (value.is_array() && value.size() == 2) {
    return cell_text(key, value[0]) + " to " + cell_text(key, value[1]);
  }
  if (!value.is_number_float()) return value.is_null() ? "-" : value.dump();
  const double x = value;
  if (!std::isfinite(x)) return "-";
  const bool tiny = key.ends_with("mse") || (key == "delta" && x > 0 && x < 1e-3);
  return tiny ? fmt::format("{:.2e}", x) : fmt::format("{:.4f}", x);
}

Grid grid_of(const Json& section) {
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
      grid.rows.back().push_back(cell_text(keys[c], value));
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
  if (report.generated()) return program + " on generated data: a stand-in, not a real data set";
  const std::string data = report.sections.value("data", Json::object()).value("name", "");
  return data.empty() ? program : program + " on " + data;
}

}  // namespace report
