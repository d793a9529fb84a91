// Sections 4.1 to 4.5: learn a representation R that predicts Y and hides S.
#pragma once

#include <string>

#include "methods/fairness/alfr.hpp"
#include "support/cli/run.hpp"
#include "support/encoding/dataset.hpp"

namespace alfr {

struct Options {
  std::string dataset;            // Adult, or its stand-in, unless another is named.
  double labelled = 1;            // The share of training rows that keep their Y.
  bool bins = false;              // Ours: a column that is mostly one value also gets bins.
  bool withhold_column = false;   // From X, to be predicted later from R, as in section 2.2.
  fairness::AlfrOptions model{};  // α, β, γ and the sizes.
};

struct Outcome {
  tables::Dataset dataset;
  tables::SplitRows row_numbers;
  fairness::Split rows;
  fairness::Trained trained;
  fairness::Assessment test;  // Equations 2 and 3.
};

Outcome experiment(cli::Run& run, const Options& options);

}  // namespace alfr
