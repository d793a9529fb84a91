#include "support/csv/words.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <array>

#include "support/io/text.hpp"

namespace io {

std::string value_key(std::string_view cell, Decimal mark) {
  const Readings r = read_number(cell);
  // Past 15 digits, different codes would round to the same number.
  if (!r.any() || cell.size() > 15) return lowercase(cell);
  const bool comma = !r.point || (r.comma && mark == Decimal::comma);
  return fmt::format("{}", (comma ? r.comma : r.point).value_or(0));
}

std::string meaning(std::string key) {
  if (key == "1" || key == "true" || key == "y") return "yes";
  if (key == "0" || key == "false" || key == "n") return "no";
  return key;
}

bool MissingWords::has(std::string_view cell) const {
  constexpr std::array<std::string_view, 19> usual{
      "?",   "-",    "--",   "–",       "—",       ".",     "na",     "n/a",   "nan",   "null",
      "\\n", "<na>", "#n/a", "#div/0!", "#value!", "#ref!", "#name?", "#num!", "#null!"};
  if (cell.empty()) return true;
  if (!added.empty() || !removed.empty()) {
    const std::string key = value_key(cell);
    // A stored key may still have capitals, such as the TM of ™.
    if (std::ranges::count(removed, key, lowercase) > 0) return false;
    if (std::ranges::count(added, key, lowercase) > 0) return true;
  }
  const bool could_be =
      cell.size() <= 7 && std::string_view("?-–.nN<#\\").find(cell[0]) != std::string_view::npos;
  return could_be && std::ranges::count(usual, lowercase(cell)) > 0;
}

}  // namespace io
