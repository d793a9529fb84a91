// Not in the paper: other ideas of fairness than parity, and another of accuracy.
#pragma once

#include <optional>

#include "methods/fairness/training.hpp"

namespace fairness {

enum class Criterion { parity, opportunity, odds };

struct Goal {
  // The accuracy and the gap that the goal is about.
  double accuracy_of(const Assessment& assessment) const;
  double gap_of(const Assessment& assessment) const;

  Criterion criterion = Criterion::parity;
  bool balanced = false;  // Whether the two classes count equally, however rare one is.
};

Better most_accurate(const Goal& goal);

// Of two models that are not both within the limit, the one with the smaller gap wins.
Better most_accurate_within(double limit, const Goal& goal = {});

// [strata]
// The rows among which the groups must be treated alike: those with one label, or with none, all.
using Stratum = std::optional<int>;

inline std::vector<Stratum> strata_of(Criterion criterion) {
  if (criterion == Criterion::parity) return {std::nullopt};
  if (criterion == Criterion::opportunity) return {1};
  return {0, 1};
}
// [/strata]

std::size_t group_count(const Examples& rows);
Indices rows_in(const Examples& rows, Stratum stratum);
Indices rows_in(const Examples& rows, Stratum stratum, std::size_t group);

// Sets the weights of the labelled rows, so that the two classes weigh the same in E.
void balance_classes(Examples& rows);

}  // namespace fairness
