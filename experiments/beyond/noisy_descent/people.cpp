#include "beyond/noisy_descent/people.hpp"

#include <algorithm>
#include <cmath>
#include <unordered_map>
#include <unordered_set>

namespace privacy {

using std::size_t;

People one_row_each(size_t rows) { return {autodiff::range(0, rows), rows}; }

size_t count_people(const Indices& person_of_row) {
  std::unordered_set<size_t> people(person_of_row.begin(), person_of_row.end());
  people.erase(nobody);
  return people.size();
}

// One person moves the count by at most 1.
size_t noisy_count(const Indices& person_of_row, double epsilon, Rng noise) {
  const double noisy = count_people(person_of_row) + noise.laplace(1 / epsilon);
  return std::max(std::round(noisy), 1.0);
}

// [row-weights]
std::vector<double> row_weights(const Indices& person_of_row, const Indices& labels) {
  std::unordered_map<size_t, size_t> labelled_rows;
  for (size_t i = 0; i < labels.size(); ++i) {
    if (labels[i] != no_label) ++labelled_rows[person_of_row[i]];
  }
  std::vector<double> weights(labels.size());
  for (size_t i = 0; i < labels.size(); ++i) {
    if (labels[i] != no_label) weights[i] = 1.0 / labelled_rows[person_of_row[i]];
  }
  return weights;
}
// [/row-weights]

}  // namespace privacy
