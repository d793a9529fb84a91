// PATE's vote and its ε, on the predictions of teachers of your own. Link blindfold::privacy.
#include <cstdio>

#include "methods/privacy/answers.hpp"

using namespace privacy;

// Stands in for your teachers: each is right four times in five, about a row whose class is its
// number modulo 3.
static std::vector<Indices> teachers_predictions(std::size_t teachers, std::size_t rows) {
  Rng rng{0};
  std::vector<Indices> predictions(teachers);
  for (Indices& teacher : predictions) {
    for (std::size_t row = 0; row < rows; ++row) {
      teacher.push_back(rng.uniform() < 0.7 ? row % 3 : rng.below(3));
    }
  }
  return predictions;
}

int main() {
  // [own-teachers]
  // For each teacher, its class for each public row.
  const std::vector<Indices> predictions = teachers_predictions(250, 1000);
  const Votes votes = count_votes(predictions, /*classes=*/3);

  Accountant accountant(GnMax{.sigma = 40}, gaussian_orders(), /*delta=*/1e-5);
  Rng noise = Rng::unpredictable();  // Whoever knows a seed can undo the noise.
  const Indices questions = autodiff::range(0, votes.size());
  const NoisyAnswers answers = ask(votes, questions, /*budget=*/2, accountant, noise);

  std::printf("%zu answers, for an epsilon of %.3f\n", answers.labels().size(), accountant.spent());
  // [/own-teachers]

  std::size_t right = 0;
  for (std::size_t i = 0; i < answers.rows().size(); ++i) {
    if (answers.labels()[i] == answers.rows()[i] % 3) ++right;
  }
  return right > 0.9 * answers.rows().size() ? 0 : 1;
}
