// What a report says of the table that it is about.
#pragma once

#include "support/encoding/dataset.hpp"
#include "support/report/report.hpp"

namespace tables {

// The "data" section, and the data set's notes.
void report_data(report::Report& report, const Dataset& dataset, std::size_t features);

}  // namespace tables
