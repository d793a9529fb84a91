#include "methods/fairness/criteria.hpp"

#include <algorithm>

namespace fairness {

Scores judged(const Assessment& a, const Goal& goal) {
  double gap = a.discrimination;
  if (goal.criterion == Criterion::opportunity) gap = a.true_positive_gap;
  if (goal.criterion == Criterion::odds) gap = a.equalized_odds_gap;
  return {goal.balanced ? a.balanced_accuracy() : a.accuracy, gap, a.collapsed};
}

std::size_t group_count(const Examples& rows) {
  return std::max<std::size_t>(std::ranges::max(rows.s.storage()) + 1, 2);
}

Indices rows_in(const Examples& rows, Stratum stratum) {
  Indices kept = autodiff::range(0, rows.size());
  std::erase_if(kept, [&](std::size_t i) {
    return stratum && (rows.labelled.flat(i) == 0 || rows.y.flat(i) != *stratum);
  });
  return kept;
}

Indices rows_in(const Examples& rows, Stratum stratum, std::size_t group) {
  Indices kept = rows_in(rows, stratum);
  std::erase_if(kept, [&](std::size_t i) { return rows.s.flat(i) != group; });
  return kept;
}

// [balanced]
void balance_classes(Examples& rows) {
  for (const int label : {0, 1}) {
    const Indices members = rows_in(rows, label);
    for (const std::size_t i : members)
      rows.labelled.flat(i) = rows.size() / (2.0 * members.size());
  }
}
// [/balanced]

}  // namespace fairness
