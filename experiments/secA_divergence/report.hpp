// The table and the figure of `divergence`.
#pragma once

#include "support/report/report.hpp"

namespace divergence {

// Of equation 11, for one model on the test rows.
struct Sides {
  double accuracy;
  double discrimination, half_divergence;  // The left, and the right.
  double lemma_1_margin;
};

void report_sides(report::Report& report, const Sides& uncensored, const Sides& paper);

}  // namespace divergence
