// The tables of `alfr_vs_lfr`, and Figures 1 to 3.
#pragma once

#include "sec5.1_alfr_vs_lfr/stored_search.hpp"

namespace study {

// How one method's winners do on the test rows, as the trade-off t rises.
struct Curve {
  struct Point {
    double t;
    fairness::Scores mean;                 // Over the splits.
    fairness::PairedDifference from_alfr;  // ALFR's delta minus this method's.
  };
  std::string method;
  std::vector<Point> points{};
};

// ALFR comes first in both lists.
void report_study(report::Report& report, const std::vector<NamedSearch>& searches,
                  const std::vector<Curve>& curves, int figure);

}  // namespace study
