// `alfr fit --max-discrimination`: the search for the most accurate model within a limit.
#pragma once

#include "tools/tables/comparison.hpp"

namespace tables {

// Trains variations of the entry, reports them all, and leaves the best one in the entry. False if
// even that one is past the limit, or has collapsed.
bool search_within(cli::Run& run, Entry& entry, const fairness::Goal& goal, double limit);

// Says whether the limit held on test rows too.
void report_limit(cli::Run& run, const Entry& entry, const fairness::Goal& goal, double limit);
[[noreturn]] void finish_with_no_model(cli::Run& run, double limit);

}  // namespace tables
