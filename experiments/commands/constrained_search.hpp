// `alfr fit --max-discrimination`: the most accurate model within a limit, on validation rows.
#pragma once

#include "commands/contest.hpp"

namespace commands {

// Trains variations of the entry, reports them all, and leaves the best one in the entry. False if
// even that one is past the limit, or has collapsed.
bool search_within(cli::Run& run, Entry& entry, double limit);

}  // namespace commands
