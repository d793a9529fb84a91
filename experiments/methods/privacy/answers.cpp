#include "methods/privacy/answers.hpp"

#include <algorithm>
#include <stdexcept>

namespace privacy {

static void check_predictions(const std::vector<Indices>& predictions, std::size_t classes) {
  if (predictions.empty()) throw std::invalid_argument("count_votes: there are no teachers");
  for (const Indices& teacher : predictions) {
    if (teacher.size() != predictions[0].size()) {
      throw std::invalid_argument("count_votes: each teacher must predict the same rows");
    }
    if (!teacher.empty() && std::ranges::max(teacher) >= classes) {
      throw std::invalid_argument("count_votes: classes are numbered from 0 to their count less 1");
    }
  }
}

// [count-votes]
Votes count_votes(const std::vector<Indices>& predictions, std::size_t classes) {
  check_predictions(predictions, classes);
  Votes votes(predictions[0].size(), Histogram(classes));
  for (const Indices& teacher : predictions) {
    for (std::size_t row = 0; row < votes.size(); ++row) ++votes[row][teacher[row]];
  }
  return votes;
}
// [/count-votes]

NoisyAnswers NoisyAnswers::first(std::size_t count) const {
  NoisyAnswers fewer = *this;
  fewer.rows_.resize(std::min(count, rows_.size()));
  fewer.labels_.resize(fewer.rows_.size());
  return fewer;
}

// [ask]
NoisyAnswers ask(const Votes& votes, const Indices& rows, double budget, Accountant& accountant,
                 Rng& noise) {
  NoisyAnswers answers;
  for (const std::size_t row : rows) {
    if (!(accountant.spent_after(accountant.queries() + 1) <= budget)) break;
    accountant.charge(votes.at(row));
    if (const auto label = answer(accountant.mechanism(), votes[row], noise)) {
      answers.rows_.push_back(row);
      answers.labels_.push_back(*label);
    }
  }
  return answers;
}
// [/ask]

}  // namespace privacy
