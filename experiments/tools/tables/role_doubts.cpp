#include "tools/tables/role_doubts.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <array>

#include "tools/tables/column_profile.hpp"
#include "tools/tables/role_values.hpp"

namespace tables {
namespace {

using std::size_t;
using Values = std::vector<ValueCount>;

bool is_number(const ValueCount& value) { return io::read_number(value.key).any(); }

bool is_one_word(const std::u32string& text) {
  return std::ranges::all_of(text, [](char32_t c) { return c > '9' && io::is_letter_or_digit(c); });
}

// Its letters and digits, and the signs that can tell two values apart, as in A+ and A-, or <5.
std::u32string skeleton(const std::string& key) {
  std::u32string text = io::code_points(key);
  std::erase_if(text, [](char32_t c) {
    return c < 0x80 && std::string_view(" _-.,;:!?*'\"").find(c) != std::string_view::npos;
  });
  if (key.ends_with('-')) text += '-';
  return text;
}

// "f" or "fem" for "female", but not "b" for the rating "bbb", nor "north" for "northeast".
bool abbreviates(const std::u32string& brief, const std::u32string& word) {
  return (brief.size() == 1 || brief.size() == 3) && word.size() >= brief.size() + 2 &&
         word.starts_with(brief) && word[1] != word[0];
}

// A letter dropped or changed, or two swapped. In a short word, that too often makes another word.
bool misspells(const std::u32string& typed, const std::u32string& word) {
  constexpr size_t shortest = 5;
  if (word.size() < shortest || typed.size() + 1 < word.size()) return false;
  const size_t at = std::ranges::mismatch(typed, word).in2 - word.begin();
  if (at == 0 || at == word.size()) return false;
  if (typed == std::u32string(word).erase(at, 1)) return true;
  if (at + 1 == word.size()) return false;  // As in siteA and siteB.
  std::u32string changed = word, swapped = word;
  changed[at] = typed[at];
  std::swap(swapped[at], swapped[at + 1]);
  return typed == changed || typed == swapped;
}

// "côte d’ivoire", "cote d'ivoire" and "cã´te d'ivoire": each run of characters beyond ASCII may
// have become another such run, or up to two plain letters.
bool differ_only_in_accents(std::u32string_view a, std::u32string_view b) {
  const auto is_plain = [](char32_t c) { return c < 0x80; };
  const auto skip_run = [&](std::u32string_view& text) {
    text.remove_prefix(std::ranges::find_if(text, is_plain) - text.begin());
  };
  const size_t least_shared = std::max<size_t>(3, std::min(a.size(), b.size()) / 2);
  size_t shared = 0;
  while (!a.empty() || !b.empty()) {
    if (a.empty() || is_plain(a[0])) std::swap(a, b);
    if (!a.empty() && !is_plain(a[0])) {
      skip_run(a);
      skip_run(b);
      const size_t respelt = a.empty() ? b.size() : b.find(a[0]);
      if (respelt > 2) return false;
      b.remove_prefix(respelt);
    } else if (!a.empty() && b.starts_with(a[0])) {
      a.remove_prefix(1);
      b.remove_prefix(1);
      ++shared;
    } else {
      return false;
    }
  }
  return shared >= least_shared;
}

bool name_one_sex(const std::string& a, const std::string& b) {
  using Words = std::array<std::string_view, 5>;
  constexpr std::array sexes{Words{"f", "w", "female", "woman", "women"},
                             Words{"m", "masc", "male", "man", "men"}};
  return std::ranges::any_of(sexes, [&](const Words& words) {
    return std::ranges::count(words, a) > 0 && std::ranges::count(words, b) > 0;
  });
}

bool look_alike(const ValueCount& one, const ValueCount& other) {
  if (one.key == other.key || (is_number(one) && is_number(other))) return false;
  std::u32string a = skeleton(one.key), b = skeleton(other.key);
  if (a.size() > b.size()) std::swap(a, b);
  if (a.empty()) return false;
  if (a == b || differ_only_in_accents(a, b) || name_one_sex(one.key, other.key)) return true;
  const bool phrases = (one.key + other.key).find_first_of(" _-") != std::string::npos;
  return !phrases && is_one_word(a) && is_one_word(b) && (abbreviates(a, b) || misspells(a, b));
}

class RoleCheck {
 public:
  RoleCheck(const Table& table, const Role& role, const GroupColumn& groups)
      : table_(table),
        role_(role),
        groups_(groups),
        values_(value_counts(table, groups)),
        column_(io::quoted(table.form.names[groups.column])) {}

  // NA is R's word for a gap, but among other codes in capitals it may be North America. A group
  // that holds many of the rows is too much to lose on a guess.
  std::optional<io::Doubt> real_value_taken_for_a_gap() const {
    const auto is_code = [](const ValueCount& v) {
      constexpr size_t longest = 4;
      return v.side != GroupColumn::missing && v.key.size() > 1 && v.key.size() <= longest &&
             io::meaning(v.key) != "yes" && io::meaning(v.key) != "no" &&
             std::ranges::all_of(v.spelling, [](char c) { return c >= 'A' && c <= 'Z'; });
    };
    const auto is_plus = [](const ValueCount& v) { return v.key == "+"; };
    for (const ValueCount& gap : values_) {
      if (gap.side != GroupColumn::missing || settled(gap)) continue;
      const bool large_group = is_sensitive() && 5 * gap.count > table_.rows();
      const bool region = gap.key == "na" && (large_group || std::ranges::any_of(values_, is_code));
      const bool minus = gap.key == "-" && std::ranges::any_of(values_, is_plus);
      if (!region && !minus) continue;
      return io::Doubt{
          fmt::format("{} counts as missing in {} row(s) of column {}", io::quoted(gap.spelling),
                      gap.count, column_),
          fmt::format("pass --not-missing {0} if it is a real value, and --missing {0} if not",
                      io::shell_word(gap.spelling))};
    }
    return std::nullopt;
  }

  // A spreadsheet saves merged cells as one value, with empty cells below it.
  std::optional<io::Doubt> mostly_empty_groups() const {
    const auto empty = std::ranges::find(values_, "", &ValueCount::key);
    if (!is_sensitive() || empty == values_.end() || 2 * empty->count <= table_.rows())
      return std::nullopt;
    return io::Doubt{fmt::format("column {} is empty in {} of the {} rows, which would be left out",
                                 column_, empty->count, table_.rows()),
                     "fill in the cells that mean 'as above', and delete the other such rows"};
  }

  std::optional<io::Doubt> one_value_on_two_sides() const {
    for (const ValueCount& a : values_) {
      for (const ValueCount& b : values_) {
        if (b.side == GroupColumn::missing || a.side <= b.side) continue;
        if (settled(a) || settled(b) || !look_alike(a, b)) continue;
        return io::Doubt{
            fmt::format("{} ({} rows) and {} ({} rows) of column {} are counted apart",
                        io::quoted(a.spelling), a.count, io::quoted(b.spelling), b.count, column_),
            fmt::format("if they are one value, spell them alike or pass {0} {1} {0} {2}, and if "
                        "not, pass --not-missing {2}",
                        role_.value_flag, io::shell_word(a.spelling), io::shell_word(b.spelling))};
      }
    }
    return std::nullopt;
  }

  // A value falls on the negative side only because nothing named it.
  std::optional<io::Doubt> value_of_another_kind() const {
    if (role_.values.empty()) return std::nullopt;
    Values outliers = values_;
    std::erase_if(outliers, [&](const ValueCount& v) {
      return v.side != 0 || v.key == "(others)" || settled(v) || !out_of_place(v);
    });
    if (outliers.empty()) return std::nullopt;
    return io::Doubt{
        fmt::format("in column {}, these count as {}: {}", column_, io::quoted(groups_.names[0]),
                    listed(outliers)),
        fmt::format(
            "pass {0} {1} if it belongs on the other side, --missing {1} if it marks a gap, "
            "or --not-missing {1} if it is where it belongs",
            role_.value_flag, io::shell_word(outliers[0].spelling))};
  }

 private:
  bool is_sensitive() const { return role_.column_flag == "--sensitive"; }

  bool out_of_place(const ValueCount& value) const {
    if (std::ranges::any_of(role_.values, is_comparison))
      return !is_number(value) && std::ranges::any_of(values_, is_number);
    // A value with a remark after it, as in "hired - starts in May".
    const auto begins_it = [&](const ValueCount& v) {
      return v.side == 1 && !is_number(v) && value.key.starts_with(v.key + ' ');
    };
    if (std::ranges::any_of(values_, begins_it)) return true;
    const std::string meaning = io::meaning(value.key);
    if (meaning == "no") return false;
    // With a 2, the 0 and the 1 are codes among others.
    const bool yes_or_no = has(0, "no") && !has(0, "2") && !has(1, "2");
    if (yes_or_no && (has(1, "yes") || (meaning == "yes" && !is_number(value)))) return true;
    // Codes among words, as when one export has f and m, and another has 1 and 2.
    const auto word_on = [&](int side) {
      return std::ranges::any_of(values_, [&](const ValueCount& v) {
        return v.side == side && is_one_word(io::code_points(v.key));
      });
    };
    return is_number(value) && word_on(0) && word_on(1);
  }

  bool has(int side, std::string_view meaning) const {
    return std::ranges::any_of(values_, [&](const ValueCount& v) {
      return v.side == side && io::meaning(v.key) == meaning;
    });
  }

  // The user has said what it is.
  bool settled(const ValueCount& value) const {
    const io::MissingWords& words = table_.form.missing;
    return std::ranges::count(words.added, value.key) > 0 ||
           std::ranges::count(words.removed, value.key) > 0;
  }

  const Table& table_;
  const Role& role_;
  const GroupColumn& groups_;
  Values values_;
  std::string column_;
};

}  // namespace

std::vector<io::Doubt> doubts_about(const Table& table, const Role& role,
                                    const GroupColumn& groups) {
  const RoleCheck check(table, role, groups);
  std::vector<std::optional<io::Doubt>> found{
      check.real_value_taken_for_a_gap(), check.mostly_empty_groups(),
      check.one_value_on_two_sides(), check.value_of_another_kind()};
  if (std::ranges::any_of(role.values, is_comparison)) {
    const Profile profile = profile_of(table, groups.column);
    found.push_back(doubt_about_marks(table, groups.column, profile));
    found.push_back(doubt_about_nines(table, groups.column, profile));
  }
  std::vector<io::Doubt> doubts;
  for (const std::optional<io::Doubt>& doubt : found) {
    if (doubt) doubts.push_back(*doubt);
  }
  return doubts;
}

}  // namespace tables
