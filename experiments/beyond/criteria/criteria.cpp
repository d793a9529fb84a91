#include "beyond/criteria/criteria.hpp"

#include <algorithm>

namespace fairness {

double Goal::accuracy_of(const Assessment& assessment) const {
  return balanced ? assessment.balanced_accuracy() : assessment.accuracy;
}

double Goal::gap_of(const Assessment& assessment) const {
  if (criterion == Criterion::opportunity) return assessment.true_positive_gap;
  if (criterion == Criterion::odds) return assessment.equalized_odds_gap;
  return assessment.discrimination;
}

Better most_accurate(const Goal& goal) {
  return [goal](const Assessment& a, const Assessment& b) {
    if (a.collapsed != b.collapsed) return b.collapsed;
    return goal.accuracy_of(a) > goal.accuracy_of(b);
  };
}

Better most_accurate_within(double limit, const Goal& goal) {
  return [limit, goal](const Assessment& a, const Assessment& b) {
    if (a.collapsed != b.collapsed) return b.collapsed;
    const bool both_within = std::max(goal.gap_of(a), goal.gap_of(b)) <= limit;
    if (both_within) return goal.accuracy_of(a) > goal.accuracy_of(b);
    return goal.gap_of(a) < goal.gap_of(b);
  };
}

std::size_t group_count(const Examples& rows) {
  return std::max<std::size_t>(std::ranges::max(rows.s.storage()) + 1, 2);
}

Indices rows_in(const Examples& rows, Stratum stratum) {
  Indices kept = autodiff::range(0, rows.size());
  std::erase_if(kept, [&](std::size_t i) {
    return stratum && (rows.weight.flat(i) == 0 || rows.y.flat(i) != *stratum);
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
    for (const std::size_t i : members) rows.weight.flat(i) = rows.size() / (2.0 * members.size());
  }
}
// [/balanced]

}  // namespace fairness
