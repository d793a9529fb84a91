#include "tools/measures/weights.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <set>

#include "support/io/errors.hpp"
#include "support/io/text.hpp"
#include "tools/tables/column_profile.hpp"
#include "tools/tables/counts.hpp"

namespace measures {
namespace {

using io::Table;
using std::size_t;
using tables::BinaryColumn;
using tables::GroupColumn;

constexpr double most_people = 1e10;  // Beyond this, the exact test would lose its precision.
constexpr double least_weight = 1e-30, most_weight = 1e30;  // Their squares must not overflow.

bool is_one_of(std::string_view word, std::initializer_list<std::string_view> words) {
  return std::ranges::count(words, word) > 0;
}

bool named_as_counts(const Table& table, size_t column) {
  return is_one_of(
      io::name_key(table.form.names[column]),
      {"n", "count", "counts", "count(*)", "freq", "frequency", "people", "persons", "headcount"});
}

bool named_as_weights(const Table& table, size_t column) {
  const std::string name = io::name_key(table.form.names[column]);
  const auto has = [&](const char* part) { return name.find(part) != std::string::npos; };
  return has("weight") || has("wgt") || has("wt");
}

bool is_weight(double number) {
  return number == 0 || (number >= least_weight && number <= most_weight);
}

bool are_whole(const std::vector<double>& numbers) {
  return std::ranges::all_of(numbers, [](double x) { return x == std::floor(x); });
}

// NaN where a cell is no number, and 0 for the rows that are left out.
std::vector<double> numbers_of(const Table& table, size_t column, const GroupColumn& s) {
  std::vector<double> numbers(table.rows(), 0);
  for (size_t row = 0; row < table.rows(); ++row) {
    if (s.of_row[row] != GroupColumn::missing) numbers[row] = table.number(row, column);
  }
  return numbers;
}

// A column called "weight" may be in kilograms. Such a one seldom moves a rate beyond its noise.
bool would_move_a_rate(const std::vector<double>& weights, const BinaryColumn& decided,
                       const GroupColumn& s) {
  std::vector<stats::WeightedTally> plain(s.names.size()), weighted(s.names.size());
  for (size_t row = 0; row < weights.size(); ++row) {
    if (s.of_row[row] == GroupColumn::missing || !is_weight(weights[row])) continue;
    plain[s.of_row[row]].add(decided.of_row[row] == 1);
    weighted[s.of_row[row]].add(decided.of_row[row] == 1, {.each = weights[row]});
  }
  constexpr double slight = 0.02;
  for (size_t g = 0; g < plain.size(); ++g) {
    const double rate = plain[g].rate();
    const double standard_error = std::sqrt(rate * (1 - rate) / plain[g].rows);
    if (std::abs(weighted[g].rate() - rate) > std::max(slight, standard_error)) return true;
  }
  return false;
}

std::optional<size_t> unused_weights(const Table& table, const BinaryColumn& decided,
                                     const GroupColumn& s, const autodiff::Indices& role_columns) {
  const auto has_role = [&](size_t column) { return std::ranges::count(role_columns, column) > 0; };
  for (size_t column = 0; column < table.columns.size(); ++column) {
    const bool counts = named_as_counts(table, column);
    if (has_role(column) || !(counts || named_as_weights(table, column))) continue;
    const std::vector<double> numbers = numbers_of(table, column, s);
    // Counts change the tests, even where they leave the rates alone.
    if (counts && are_whole(numbers) && std::ranges::max(numbers) > 1) return column;
    if (would_move_a_rate(numbers, decided, s)) return column;
  }
  const std::optional<size_t> by_shape = tables::column_of_counts(table, decided.column);
  if (by_shape && has_role(*by_shape)) return {};
  return by_shape;
}

void require_two_groups(const Table& table, size_t column, const std::vector<double>& numbers,
                        const GroupColumn& s) {
  std::set<int> groups;
  for (size_t row = 0; row < numbers.size(); ++row) {
    if (numbers[row] > 0) groups.insert(s.of_row[row]);
  }
  if (groups.size() < 2) {
    io::fail(
        "column {} gives a weight above 0 to fewer than two groups, so there is nothing to compare",
        io::quoted(table.form.names[column]));
  }
}

// Whole numbers may be of either kind. Survey weights taken for counts would make every gap
// certain.
std::string kind_of(cli::Run& run, const Table& table, size_t column,
                    const std::vector<double>& numbers, size_t decision_column) {
  if (!are_whole(numbers)) return "survey";
  const bool counts =
      named_as_counts(table, column) || tables::column_of_counts(table, decision_column) == column;
  const bool survey = named_as_weights(table, column);
  if (counts != survey) return counts ? "counts" : "survey";
  run.doubts.raise(
      fmt::format("the whole numbers in column {} could be counts or a survey's weights",
                  io::quoted(table.form.names[column])),
      "pass --weight-kind counts if a row is that many people who were each observed, or "
      "--weight-kind survey if it is one person who stands for them");
  return "survey";
}

// A table of counts often has lines of totals, whose people are on other lines too.
void doubt_totals(cli::Run& run, const Table& table, const std::vector<double>& counts) {
  for (size_t row = 0; row < table.rows(); ++row) {
    for (size_t column = 0; counts[row] > 0 && column < table.columns.size(); ++column) {
      const std::string_view cell = table.columns[column][row];
      if (!is_one_of(io::name_key(cell),
                     {"total", "totals", "subtotal", "grandtotal", "sum", "all"}))
        continue;
      run.doubts.raise(
          fmt::format("{}: {} seems to mark a total, whose people would be counted twice",
                      table.where(row, column), io::quoted(cell)),
          "remove the lines of totals");
      return;
    }
  }
}

Weights as_counts(cli::Run& run, const Table& table, size_t column,
                  const std::vector<double>& numbers) {
  Weights weights{.column = table.form.names[column], .kind = "counts"};
  double people = 0;
  for (size_t row = 0; row < numbers.size(); ++row) {
    if (numbers[row] != std::floor(numbers[row])) {
      io::fail("{}: {} is not a whole number of people; correct it, or pass --weight-kind survey",
               table.where(row, column), io::quoted(table.columns[column][row]));
    }
    people += numbers[row];
    if (people > most_people) {
      io::fail(
          "column {} counts more than the limit of {:.0f} people; if they are a survey's weights, "
          "pass --weight-kind survey",
          io::quoted(weights.column), most_people);
    }
    weights.of_row.push_back({.people = static_cast<size_t>(numbers[row])});
  }
  doubt_totals(run, table, numbers);
  return weights;
}

Weights as_survey(const std::string& name, const std::vector<double>& numbers) {
  Weights weights{.column = name, .kind = "survey"};
  for (const double number : numbers) {
    weights.of_row.push_back({.people = number > 0 ? 1U : 0U, .each = number});
  }
  return weights;
}

}  // namespace

WeightFlags::WeightFlags(cli::Run& run) : run_(run) {
  run.flags.text("--weight", column, "COL",
                 "A column of counts of people, or of a survey's weights");
  run.flags.choice("--weight-kind", kind_, {"auto", "counts", "survey"},
                   "Which of the two it holds");
  run.flags.toggle("--unweighted", unweighted_,
                   "Each row is one person, whatever the other columns suggest");
}

Weights WeightFlags::read(const Table& table, const BinaryColumn& decided, const GroupColumn& s,
                          const autodiff::Indices& role_columns) const {
  if (!run_.flags.given("--weight")) {
    run_.flags.refuse({"--weight-kind"}, "without --weight");
    const auto unused =
        unweighted_ ? std::nullopt : unused_weights(table, decided, s, role_columns);
    if (unused) {
      run_.doubts.raise(fmt::format("column {} seems to say how many people each row stands for",
                                    io::quoted(table.form.names[*unused])),
                        fmt::format("pass {}, or --unweighted if each row is one person",
                                    table.flag_for("--weight", *unused)));
    }
    return {.of_row = std::vector<stats::RowWeight>(table.rows())};
  }
  run_.flags.refuse({"--unweighted"}, "with --weight");

  const size_t position = io::find_column(table, column, "--weight");
  if (std::ranges::count(role_columns, position) > 0) {
    io::fail<io::UsageError>("--weight names column {}, which has another role",
                             io::quoted(column));
  }
  if (const auto doubt = doubt_about_marks(table, position, tables::profile_of(table, position))) {
    run_.doubts.raise(doubt->cause, doubt->remedy);
  }
  const std::vector<double> numbers = numbers_of(table, position, s);
  for (size_t row = 0; row < table.rows(); ++row) {
    if (is_weight(numbers[row])) continue;
    io::fail("{}: {} is not a weight; write a number from {} to {}, or 0 to leave the row out",
             table.where(row, position), io::quoted(table.columns[position][row]), least_weight,
             most_weight);
  }
  require_two_groups(table, position, numbers, s);
  const std::string kind =
      kind_ == "auto" ? kind_of(run_, table, position, numbers, decided.column) : kind_;
  if (kind == "counts") return as_counts(run_, table, position, numbers);
  return as_survey(table.form.names[position], numbers);
}

}  // namespace measures
