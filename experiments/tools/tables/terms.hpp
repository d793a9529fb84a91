// What each term in the reports on tables means.
#pragma once

#include "support/report/report.hpp"

namespace tables {

// Explains the general terms, and each column or row that the report has so far.
void explain_terms(report::Report& report);

}  // namespace tables
