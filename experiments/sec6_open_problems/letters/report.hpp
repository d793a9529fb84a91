// The table and the figure of `letters`.
#pragma once

#include <string>
#include <vector>

#include "support/drawing/font.hpp"
#include "support/report/report.hpp"

namespace letters {

struct Outcome {
  std::string name;
  images::Pictures test{};  // The test pictures, as the method left them.
  double reader_accuracy = 0, mse = 0;
};

// For the untouched pictures, the paper's proposal and ours, in that order.
void report_outcomes(report::Report& report, const std::vector<Outcome>& outcomes,
                     std::size_t names, const photos::Font& font);

}  // namespace letters
