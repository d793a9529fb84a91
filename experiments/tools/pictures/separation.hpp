// Whether a measure of each picture tells two folders apart.
#pragma once

#include "support/cli/run.hpp"
#include "support/picture/picture.hpp"

namespace anonymize {

// The AUC of one share for each picture, and whether it beats luck.
struct Separation {
  Separation(const std::vector<double>& with_text, const std::vector<double>& clean);
  double auc;
  bool clear;
};

// Calls measure(picture) on up to 100 files, spread over the list.
std::vector<double> measure_each(cli::Run& run, const std::vector<io::Path>& files,
                                 const std::function<double(const io::Picture&)>& measure);

}  // namespace anonymize
