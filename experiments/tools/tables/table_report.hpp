// The report's account of a table: how the file was understood, and what became of each column.
#pragma once

#include "support/encoding/dataset.hpp"
#include "support/report/report.hpp"

namespace tables {

report::Json describe_file(const Table& table, const fairness::Split& split);
// With `issues`, it also counts the cells that were missing or unseen.
report::Json describe_columns(const Dataset& dataset, const Encoder& encoder,
                              const EncodingIssues* issues = nullptr);

}  // namespace tables
