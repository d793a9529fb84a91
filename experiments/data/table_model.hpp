// Everything needed to go from a table's rows to decisions, and its stored form.
#pragma once

#include "data/encoder.hpp"
#include "data/model_file.hpp"
#include "fairness/censor.hpp"

namespace io {

struct TableModel {
  std::string recipe;    // paper, strong, lfr or logistic
  std::string positive;  // What a decision of 1 stands for, in words.
  Encoder encoder;
  fairness::Censor censor;
};

ModelFile to_file(TableModel model);
TableModel table_model(const ModelFile& file);

}  // namespace io
