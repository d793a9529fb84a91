#include "support/guarantee/votes.hpp"

#include <fmt/ranges.h>

#include <cmath>
#include <numeric>

#include "support/io/errors.hpp"

namespace pate {

using autodiff::Indices;

std::string votes_csv(const VoteRows& votes) {
  std::string text = fmt::format("c{}\n", fmt::join(autodiff::range(0, votes.at(0).size()), ",c"));
  for (const Indices& row : votes) text += fmt::format("{}\n", fmt::join(row, ","));
  return text;
}

void save_votes(cli::Run& run, const VoteRows& votes, std::span<const std::size_t> asked) {
  VoteRows rows;
  for (const std::size_t row : asked) rows.push_back(votes[row]);
  run.out().write("votes.private.csv", votes_csv(rows), io::Access::owner_only);
}

static Indices counts_in(const io::Table& table, std::size_t row) {
  Indices counts;
  for (std::size_t c = 0; c < table.columns.size(); ++c) {
    const double count = table.number(row, c);
    if (!(count >= 0 && count <= 1e9 && count == std::floor(count))) {
      io::fail("{}: {} is not a count of votes, which is a whole number and not negative",
               table.where(row, c), io::quoted(table.columns[c][row]));
    }
    counts.push_back(count);
  }
  return counts;
}

static std::size_t total(const Indices& counts) {
  return std::accumulate(counts.begin(), counts.end(), std::size_t{0});
}

VoteRows votes_in(const io::Table& table) {
  if (table.columns.size() < 2) io::fail("{} has one column; give one for each class", table.name);
  // The classes 0, 1, 2, … make a header that looks like a row.
  const bool numbered = !table.form.has_header && table.rows() > 1 &&
                        counts_in(table, 0) == autodiff::range(0, table.columns.size()) &&
                        total(counts_in(table, 0)) != total(counts_in(table, 1));
  VoteRows votes;
  for (std::size_t row = numbered; row < table.rows(); ++row) {
    votes.push_back(counts_in(table, row));
    if (total(votes.back()) == total(votes[0])) continue;
    io::fail(
        "{} line {} totals {} votes, but the first row totals {}; each teacher votes once in every "
        "row",
        table.name, table.lines[row], total(votes.back()), total(votes[0]));
  }
  if (total(votes.at(0)) == 0) io::fail("{} holds no votes: every count is 0", table.name);
  return votes;
}

}  // namespace pate
