#include "tools/tables/copies.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <boost/container_hash/hash.hpp>
#include <cmath>
#include <map>
#include <unordered_map>

namespace tables {
namespace {

using autodiff::Indices;
using std::size_t;

Indices first_equal_rows(const io::Table& table, const Indices& columns) {
  std::unordered_map<size_t, size_t> first_with;
  Indices first = autodiff::range(0, table.rows());
  for (size_t& row : first) {
    size_t hash = 0;
    for (const size_t c : columns) boost::hash_combine(hash, table.columns[c][row]);
    row = first_with.try_emplace(hash, row).first->second;
  }
  return first;
}

// For each k, how many different rows occur exactly k times.
using Multiplicities = std::map<size_t, double>;

Multiplicities multiplicities(const Indices& first) {
  Indices times(first.size());
  for (const size_t row : first) ++times[row];
  Multiplicities n;
  for (const size_t k : times) {
    if (k > 0) ++n[k];
  }
  return n;
}

double equal_pairs(const io::Table& table, const Indices& columns) {
  double pairs = 0;
  for (const auto& [k, rows] : multiplicities(first_equal_rows(table, columns))) {
    pairs += rows * k * (k - 1) / 2;
  }
  return pairs;
}

// Rows of a few plain columns repeat innocently. But if rows are drawn independently, and n(k) of
// them occur k times, then n(k)² is at most about 1.5 n(k − 1) n(k + 1). Copies make a spike.
std::optional<size_t> spike_in(const Multiplicities& n) {
  const auto or_one = [&](size_t k) { return n.contains(k) ? n.at(k) : 1; };
  for (const auto& [k, rows] : n) {
    if (k > 1 && rows > 20 + 3 * std::sqrt(or_one(k - 1) * or_one(k + 1))) return k;
  }
  return std::nullopt;
}

// A column that says which export each row came from changes only a few times down the table.
bool marks_the_parts(const io::Table& table, size_t column) {
  constexpr size_t most_parts = 20;
  size_t parts = 1;
  for (size_t row = 1; row < table.rows() && parts <= most_parts; ++row) {
    parts += table.columns[column][row] != table.columns[column][row - 1];
  }
  return parts <= most_parts;
}

Indices originals_by(const io::Table& table, const Indices& columns) {
  constexpr double noticeable = 0.02;  // Fewer copies cannot move a figure by a point.
  Indices first = first_equal_rows(table, columns);
  const double rows = first.size();
  size_t copies = 0;
  for (size_t row = 0; row < first.size(); ++row) copies += first[row] != row;
  if (copies < noticeable * rows) return {};

  // People who are alike in every other column mostly still differ in the most varied one.
  std::vector<double> pairs_in;
  for (const size_t c : columns) pairs_in.push_back(equal_pairs(table, {c}));
  const auto most_varied = std::ranges::min_element(pairs_in);
  Indices others = columns;
  others.erase(others.begin() + (most_varied - pairs_in.begin()));
  if (equal_pairs(table, columns) < equal_pairs(table, others) / 2) return {};

  // That column may only restate another. It is evidence if strangers seldom share its value.
  constexpr double seldom = 0.01;
  const bool specific = *most_varied < seldom * rows * rows / 2;
  if (!specific && !spike_in(multiplicities(first))) return {};
  return first;
}

}  // namespace

Indices originals(const io::Table& table, const Indices& columns) {
  Indices unmarked = columns;
  std::erase_if(unmarked, [&](size_t column) { return marks_the_parts(table, column); });
  if (unmarked.size() > 1 && unmarked != columns) {
    if (Indices first = originals_by(table, unmarked); !first.empty()) return first;
  }
  return originals_by(table, columns);
}

void doubt_copies(cli::Doubts& doubts, const io::Table& table) {
  const Multiplicities n =
      multiplicities(first_equal_rows(table, autodiff::range(0, table.columns.size())));
  const std::optional<size_t> times = spike_in(n);
  if (!times) return;
  doubts.raise(fmt::format("{} different rows each occur exactly {} times, and copies make the "
                           "figures look better and surer than they are",
                           n.at(*times), *times),
               "remove the copies");
}

}  // namespace tables
