#include "tools/tables/columns.hpp"

#include <fmt/ranges.h>

#include <algorithm>
#include <cmath>
#include <numeric>

#include "support/io/errors.hpp"
#include "support/io/limits.hpp"
#include "tools/tables/column_profile.hpp"

namespace tables {
namespace {

using std::size_t;

// A column with this many values or fewer is fine as categories, whatever they look like.
constexpr size_t few = 20;

// A name in capitals may end in ID by accident, as PAID does. That counts only if no value repeats.
bool called_a_code(const std::string& name, bool unique) {
  const std::string lower = "_" + io::lowercase(name);
  for (const std::string ending : {"id", "nbr", "code", "zip", "zipcode", "postcode"}) {
    if (lower.ends_with("_" + ending) || lower.ends_with(" " + ending)) return true;
  }
  const bool capitals = std::ranges::none_of(name, [](char c) { return c >= 'a' && c <= 'z'; });
  return lower.starts_with("_id_") || (name.ends_with("ID") && (unique || !capitals)) ||
         name.ends_with("Id");
}

// Judges one column, and says why if the user should know.
class ColumnJudge {
 public:
  ColumnJudge(const Table& table, size_t column, const ColumnChoices& choices,
              std::vector<std::string>& warnings)
      : table_(table),
        c_(column),
        p_(profile_of(table, column)),
        choices_(choices),
        warnings_(warnings) {}

  std::optional<UsableColumn> judge() const {
    const auto chosen = [&](const Indices& list) { return std::ranges::count(list, c_) > 0; };
    const bool repeats_tell = !choices_.sketch || table_.rows() > io::limits::categories;
    if (p_.present == 0)
      return left_out(table_.columns[c_][0].empty()
                          ? "it is empty"
                          : "every cell is a word for a missing value; see --not-missing");
    if (all_alike(chosen(choices_.categorical)))
      return left_out("it has the same value in every row");
    if (chosen(choices_.categorical)) {
      if (fits_as_categories()) return UsableColumn{c_, false};
      io::fail("column {} has far more than the limit of {} categories; pass {} instead", name(),
               io::limits::categories, flag("--drop"));
    }
    if (!p_.word) return as_numbers(chosen(choices_.numeric), repeats_tell);

    // A few words among numbers are slips to name. More than a fifth make it a column of text.
    const bool mostly_numbers = p_.numbers >= 0.8 * p_.present;
    const bool many_values = p_.counts.size() > few;
    if (chosen(choices_.numeric) || (mostly_numbers && many_values)) {
      io::fail("{}; correct it, or pass {}", first_word(), remedies());
    }
    if (p_.dates == p_.present)
      return left_out("it holds dates; turn them into numbers" + or_categorical());
    // Many different numbers beside a word or two, such as "unknown", are amounts with gaps.
    const bool amounts =
        many_values && p_.numbers > few && (!gap_flags().empty() || 2 * p_.numbers > p_.present);
    if (amounts) choices_.on_doubt({first_word(), "correct it, or pass " + remedies()});
    if (repeats_tell && mostly_unrepeated()) {
      return left_out(
          fmt::format("its values, such as {}, are text that hardly repeats, like identifiers; if "
                      "they are amounts, take the text off them{}",
                      cell(p_.first_present), or_categorical()));
    }
    return UsableColumn{.column = c_, .numeric = false, .remark = remark_on_categories()};
  }

 private:
  std::string remark_on_categories() const {
    if (2 * p_.numbers > p_.present) return "numbers, but for " + cell(p_.word.value_or(0));
    if (p_.punctuated.empty()) return "";
    const auto& [value, bare] = *p_.punctuated.begin();
    return fmt::format("{} and {} are kept apart", io::quoted(value), io::quoted(bare));
  }

  std::optional<UsableColumn> as_numbers(bool insisted, bool repeats_tell) const {
    const bool coded =
        called_a_code(table_.form.names[c_], !p_.counts.empty() && p_.counts[0] == 1) ||
        p_.leading_zero;
    const std::optional<double> range = insisted ? std::nullopt : range_if_whole();
    if (range && p_.counts.size() >= few) {
      // Row numbers fill their range, even with two rows in three taken out.
      const bool row_numbers = repeats_tell && p_.counts[0] == 1 && *range < 3.0 * p_.present;
      if (row_numbers || (coded && (p_.counts[0] == 1 || mostly_unrepeated()))) {
        return left_out("it looks like an identifier; if it is an amount, pass " +
                        flag("--numeric"));
      }
    }
    for (const std::optional<io::Doubt>& doubt :
         {doubt_about_marks(table_, c_, p_), doubt_about_nines(table_, c_, p_),
          doubt_about_units()}) {
      if (doubt) choices_.on_doubt(*doubt);
    }
    UsableColumn numbers{c_, true, p_.unit};
    if (coded && !insisted && p_.counts.size() > 2)
      numbers.remark = "if codes, pass " + flag(fits_as_categories() ? "--categorical" : "--drop");
    return numbers;
  }

  // An amount of money may go without its sign, but a share without % may be a fraction, and 5k is
  // not 5.
  std::optional<io::Doubt> doubt_about_units() const {
    const bool bare_money = p_.signs.contains("") && !p_.signs.contains("%") && p_.unit.empty();
    if (p_.signs.size() - bare_money <= 1) return std::nullopt;
    return io::Doubt{
        fmt::format("column {} mixes units, as in {} and {}", name(),
                    cell(std::next(p_.signs.rbegin())->second), cell(p_.signs.rbegin()->second)),
        "convert them to one, or pass " + flag("--drop")};
  }

  bool all_alike(bool as_text) const {
    const auto value = [&](size_t row) {
      return io::meaning(as_text ? table_.category(row, c_) : table_.key(row, c_));
    };
    const std::string first = value(0);
    for (size_t row = 1; row < table_.rows(); ++row) {
      if (value(row) != first) return false;
    }
    return true;
  }

  std::optional<double> range_if_whole() const {
    double low = HUGE_VAL, high = -HUGE_VAL;
    for (size_t row = 0; row < table_.rows(); ++row) {
      const double x = table_.number(row, c_, p_.unit);
      if (std::isnan(x)) continue;
      if (x != std::floor(x)) return std::nullopt;
      low = std::min(low, x), high = std::max(high, x);
    }
    return high - low;
  }

  bool mostly_unrepeated() const {
    const size_t kept = std::min(p_.counts.size(), io::limits::categories);
    const size_t counted = std::accumulate(p_.counts.begin(), p_.counts.end(), size_t{0});
    const size_t covered = std::accumulate(p_.counts.begin(), p_.counts.begin() + kept, size_t{0});
    return p_.counts.size() > few && (2 * p_.counts.size() > counted || 2 * covered < counted);
  }
  bool fits_as_categories() const {
    return p_.counts.size() <= io::limits::categories || !mostly_unrepeated();
  }

  // Only the remedies that would work are offered.
  std::string gap_flags() const {
    constexpr size_t most_gap_words = 3;
    std::string flags;
    for (const auto& [key, word] : p_.words) {
      if (p_.words.size() > most_gap_words ||
          std::ranges::count(table_.form.missing.removed, key) > 0 ||
          word.find_first_of("0123456789") != std::string::npos)
        return "";
      flags += (flags.empty() ? "--missing " : " --missing ") + io::shell_word(word);
    }
    return flags;
  }
  std::string remedies() const {
    std::vector<std::string> all{
        gap_flags().empty() ? "" : gap_flags() + " if that marks a gap",
        fits_as_categories() ? flag("--categorical") + " if the column holds codes" : "",
        flag("--drop") + " to do without it"};
    std::erase(all, "");
    return fmt::format("{}", fmt::join(all, ", or "));
  }
  std::string or_categorical() const {
    return fits_as_categories() ? ", or pass " + flag("--categorical") : "";
  }

  std::nullopt_t left_out(const std::string& why) const {
    warnings_.push_back(fmt::format("left out column {}: {}", name(), why));
    return std::nullopt;
  }
  std::string first_word() const {
    const size_t row = p_.word.value_or(0);
    const size_t others = p_.present - p_.numbers - 1;
    return fmt::format("{}: {} is not a number{}", table_.where(row, c_), cell(row),
                       others > 0 ? fmt::format(", nor are {} other cell(s)", others) : "");
  }
  std::string name() const { return io::quoted(table_.form.names[c_]); }
  std::string cell(size_t row) const { return io::quoted(table_.columns[c_][row]); }
  std::string flag(const char* which) const { return table_.flag_for(which, c_); }

  const Table& table_;
  size_t c_;
  Profile p_;
  const ColumnChoices& choices_;
  std::vector<std::string>& warnings_;
};

}  // namespace

std::vector<UsableColumn> usable_columns(const Table& table, const ColumnChoices& choices,
                                         std::vector<std::string>& warnings) {
  std::vector<UsableColumn> usable;
  std::map<std::string, size_t> first_called;
  for (size_t c = 0; c < table.columns.size(); ++c) {
    const size_t first = first_called.emplace(table.form.names[c], c).first->second;
    if (std::ranges::count(choices.ignored, c) > 0) continue;
    std::optional<UsableColumn> column = ColumnJudge(table, c, choices, warnings).judge();
    if (!column) continue;
    if (first != c) column->remark = fmt::format("has the name of column {}", first + 1);
    usable.push_back(*column);
  }
  if (usable.empty()) {
    io::fail(
        "{} has no column left to learn from; {}", table.name,
        warnings.empty() ? "it needs one that has no role and is not dropped" : warnings.back());
  }
  return usable;
}

}  // namespace tables
