// What one pass over a column finds in it.
#pragma once

#include <map>

#include "support/csv/table.hpp"

namespace tables {

struct Profile {
  using Row = std::optional<std::size_t>;  // The first that has such a cell.

  std::size_t present = 0, numbers = 0, dates = 0;
  std::size_t first_present = 0, with_unit = 0;
  Row word, leading_zero, ambiguous, only_point, only_comma;
  // Each value such as 999 or −99, which may be a code for a gap, and its first row.
  std::map<double, std::size_t> nines;
  bool small_whole = false;  // Whether it has a whole number from 1 to 999, written with no mark.
  // The first few that are not numbers: key and spelling.
  std::map<std::string, std::string> words;
  // The first row with each sign or unit, or with none. Zeros aside.
  std::map<std::string, std::size_t> signs;
  std::string unit;
  std::vector<std::size_t> counts;  // Of each distinct value, largest first.
  // Values that the column also has without their closing punctuation, and that bare form.
  std::map<std::string, std::string> punctuated;
};

// The first cell may show a unit, which counts if most of the numbers have it.
Profile profile_of(const io::Table& table, std::size_t column, bool try_unit = true);

// Whether the column's decimal mark was a guess that could change its numbers.
std::optional<io::Doubt> doubt_about_marks(const io::Table& table, std::size_t column,
                                           const Profile& profile);

// Whether a value such as 999 or −99 lies far from all the others, as a code for a gap does.
std::optional<io::Doubt> doubt_about_nines(const io::Table& table, std::size_t column,
                                           const Profile& profile);

}  // namespace tables
