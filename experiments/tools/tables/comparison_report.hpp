// The tables, figures and verdicts of `alfr` and `alfr fit`.
#pragma once

#include "tools/tables/comparison.hpp"
#include "tools/tables/verdict.hpp"

namespace tables {

// `saved` says that the last entry is the model that the run saves.
void report_comparison(cli::Run& run, const Comparison& comparison, const Subject& subject,
                       bool saved = false);

}  // namespace tables
