#include "tools/tables/people.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <unordered_map>

#include "tools/tables/column_profile.hpp"

namespace tables {
namespace {

using autodiff::Indices;
using std::size_t;

// Such as id, patient_nbr, CustomerID or "Member no". PAID and "valid" only happen to end in id.
bool named_like_an_identifier(const std::string& name) {
  std::string words = "_" + io::lowercase(name) + "_";
  std::ranges::replace_if(
      words, [](char c) { return c == ' ' || c == '.' || c == '-'; }, '_');
  for (const char* last : {"_id_", "_uid_", "_uuid_", "_pid_", "_mrn_", "_ssn_", "_email_"}) {
    if (words.ends_with(last)) return true;
  }
  std::string joined = words;
  std::erase(joined, '_');
  for (const std::string person :
       {"person", "patient", "subject", "customer", "client", "user", "member", "employee",
        "student", "participant", "applicant", "respondent", "account"}) {
    for (const char* ending : {"", "id", "no", "nr", "nbr", "num", "number", "key", "code"}) {
      if (joined == person + ending) return true;
    }
  }
  const bool has_lower_case =
      std::ranges::any_of(name, [](char c) { return c >= 'a' && c <= 'z'; });
  return words.starts_with("_id_") ||
         (has_lower_case && (name.ends_with("ID") || name.ends_with("Id")));
}

// A person's rows agree on such things as sex and year of birth, where strangers' rows often
// differ.
bool rows_share_traits(const io::Table& table, size_t column, const Indices& first) {
  constexpr size_t least_repeats = 10, most_repeats = 1000, least_traits = 2;
  Indices repeats;
  for (size_t row = 0; row < first.size() && repeats.size() < most_repeats; ++row) {
    if (first[row] != row) repeats.push_back(row);
  }
  if (repeats.size() < least_repeats) return false;
  nn::Rng rng{0};
  size_t traits = 0;
  for (size_t c = 0; c < table.columns.size(); ++c) {
    const io::Column& cells = table.columns[c];
    double own = 0, strangers = 0;
    for (const size_t row : repeats) {
      own += cells[row] == cells[first[row]];
      strangers += cells[row] == cells[rng.below(table.rows())];
    }
    traits += c != column && own >= 0.95 * repeats.size() && strangers <= 0.6 * repeats.size();
  }
  return traits >= least_traits;
}

}  // namespace

Indices first_rows(const io::Table& table, size_t column) {
  std::unordered_map<std::string, size_t> first_with;
  Indices first = autodiff::range(0, table.rows());
  for (size_t& row : first) {
    if (table.missing(row, column)) continue;
    row = first_with.try_emplace(table.category(row, column), row).first->second;
  }
  return first;
}

std::optional<RepeatingIdentifier> repeating_identifier(const io::Table& table,
                                                        const Indices& settled) {
  for (size_t column = 0; column < table.columns.size(); ++column) {
    if (std::ranges::count(settled, column) > 0) continue;
    const bool named = named_like_an_identifier(table.form.names[column]);
    const Profile profile = profile_of(table, column);
    const bool text = profile.numbers == 0 && profile.dates < profile.present;
    if (!named && !text) continue;

    // A code such as admission_type_id has a few values, and one of them fills many rows.
    constexpr size_t least_people = 20;
    const size_t commonest = profile.counts.empty() ? 0 : profile.counts[0];
    if (commonest >= profile.counts.size() && least_people * commonest > profile.present) continue;

    const Indices first = first_rows(table, column);
    size_t repeats = 0;
    for (size_t row = 0; row < first.size(); ++row) repeats += first[row] != row;
    if (repeats > 0 && (named || rows_share_traits(table, column, first))) {
      return RepeatingIdentifier{column, profile.present - repeats, profile.present};
    }
  }
  return std::nullopt;
}

void doubt_repeating_identifier(cli::Doubts& doubts, const io::Table& table,
                                const Indices& settled) {
  const std::optional<RepeatingIdentifier> found = repeating_identifier(table, settled);
  if (!found) return;
  doubts.raise(
      fmt::format("column {} of {} looks like an identifier of {} people on {} rows, and a "
                  "fit takes each row to be a different person",
                  io::quoted(table.form.names[found->column]), table.name, found->people,
                  found->rows),
      fmt::format("pass {} if it names people, or {} if it does not",
                  table.flag_for("--person", found->column),
                  table.flag_for("--categorical", found->column)));
}

}  // namespace tables
