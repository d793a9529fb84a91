// `pate fit --sensitive`: the private student labels the public rows, and the strong recipe learns
// those labels while hiding S. That only reworks the noisy answers, so it costs no more privacy.
#pragma once

#include "support/cli/run.hpp"
#include "support/encoding/dataset.hpp"
#include "tools/tables/model.hpp"

namespace pate {

struct CensoredStudent {
  tables::TableModel model;
  report::Headline fair;
};

// `encoded` is `pub` as tables::prepare gave it. That may stop the run, so it is done before any ε
// is spent, with no labels.
CensoredStudent censor_student(cli::Run& run, const tables::Dataset& pub, tables::Encoded encoded,
                               const std::vector<tables::Role>& sensitive,
                               const tables::TableModel& student);

}  // namespace pate
