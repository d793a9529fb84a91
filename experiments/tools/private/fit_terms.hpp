// What each term in the report of a private fit means.
#pragma once

#include "support/report/report.hpp"

namespace pate {

// A `censored` fit's report also has the terms of `alfr fit`.
void explain_private_terms(report::Report& report, bool censored);

}  // namespace pate
