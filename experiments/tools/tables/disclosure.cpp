#include "tools/tables/disclosure.hpp"

#include <algorithm>

#include "methods/stats/scores.hpp"
#include "tools/tables/intersections.hpp"
#include "tools/tables/splitting.hpp"

namespace tables {
namespace {

using std::size_t;

// The score of a row is how many of the `window` rows before it are in the group. Scores are small
// whole numbers, so counting them gives the AUC without a sort.
std::optional<double> window_auc(const std::vector<int>& groups, int group, size_t window) {
  std::vector<double> members(window + 1), others(window + 1);
  size_t score = std::count(groups.begin(), groups.begin() + window, group);
  for (size_t row = window; row < groups.size(); ++row) {
    const bool member = groups[row] == group;
    members[score] += member;
    others[score] += !member;
    score += member;
    score -= groups[row - window] == group;
  }
  double wins = 0, all_members = 0, all_others = 0;
  for (size_t s = 0; s <= window; ++s) {
    wins += members[s] * (all_others + others[s] / 2);
    all_members += members[s];
    all_others += others[s];
  }
  if (all_members == 0 || all_others == 0) return std::nullopt;

  // Groups that take turns give an AUC below 0.5, which tells as much.
  constexpr double useful = 0.1, chance = 1e-4;
  const double excess = std::abs(wins / all_members / all_others - 0.5);
  if (excess <= std::max(useful, stats::auc_luck(all_members, all_others, chance))) {
    return std::nullopt;
  }
  return 0.5 + excess;
}

}  // namespace

std::optional<double> order_auc(std::vector<int> groups) {
  std::erase(groups, GroupColumn::missing);
  if (groups.empty()) return std::nullopt;
  const int last_group = std::ranges::max(groups);
  constexpr size_t least_windows = 10;
  std::optional<double> best;
  for (const size_t window : {1, 4, 16, 64, 256}) {
    if (least_windows * window > groups.size()) break;
    for (int group = 0; group <= last_group; ++group) {
      best = std::max(best, window_auc(groups, group, window));
    }
  }
  return best;
}

std::optional<double> column_auc(const std::vector<std::string>& cells,
                                 const std::vector<int>& groups) {
  // Numbers go by value. Text goes by its length first, so that P9 stands before P10.
  std::vector<std::tuple<double, size_t, std::string_view>> keys;
  keys.reserve(cells.size());
  for (const std::string& cell : cells) {
    keys.emplace_back(io::read_number(cell).point.value_or(HUGE_VAL), cell.size(), cell);
  }
  Indices order = nn::Rng{0}.permutation(cells.size());
  std::ranges::stable_sort(order, [&](size_t a, size_t b) { return keys[a] < keys[b]; });
  std::vector<int> sorted;
  sorted.reserve(order.size());
  for (const size_t row : order) sorted.push_back(groups[row]);
  return order_auc(std::move(sorted));
}

Disclosure disclosure_of(const Dataset& dataset, const std::vector<Role>& sensitive) {
  const Table& table = dataset.table;
  Disclosure found;
  const std::vector<GroupColumn> parts = parts_of(dataset.s);
  for (size_t i = 0; i < parts.size(); ++i) {
    found.sensitive.push_back(
        {table.form.names[parts[i].column], parts[i].column, sensitive.at(i).values});
  }
  found.judged_columns = table.form.names;
  found.order_tells = order_auc(dataset.s.of_row).has_value();

  constexpr size_t most_cells = 5'000'000;
  const Indices rows =
      at_most(most_cells / table.columns.size(), autodiff::range(0, table.rows()), nn::Rng{0});
  std::vector<int> groups;
  for (const size_t row : rows) groups.push_back(dataset.s.of_row[row]);
  for (size_t c = 0; c < table.columns.size(); ++c) {
    std::vector<std::string> cells;
    for (const size_t row : rows) cells.emplace_back(table.columns[c][row]);
    if (column_auc(cells, groups)) found.telling_columns.push_back(table.form.names[c]);
  }
  return found;
}

}  // namespace tables
