#include "support/encoding/data_report.hpp"

#include "support/io/errors.hpp"

namespace tables {

using std::size_t;

void report_data(report::Report& report, const Dataset& dataset, size_t features) {
  size_t rows = 0, positives = 0;
  for (size_t row = 0; row < dataset.table.rows(); ++row) {
    if (dataset.s.of_row[row] == GroupColumn::missing) continue;
    ++rows;
    positives += !dataset.y.of_row.empty() && dataset.y.of_row[row] == 1;
  }
  report::Json facts = {{"features", features}};
  if (!dataset.y.of_row.empty()) facts["positives"] = positives;
  if (dataset.s.names.size() == 2) facts["in_group"] = dataset.s.count(1);
  report.describe_data(dataset.name, dataset.generated, rows, facts);

  for (const std::string& note : dataset.notes) report.notes.push_back(note);
  if (dataset.generated) {
    report.notes.push_back(fmt::format("For the real tables, run {}.", io::downloader));
  }
}

}  // namespace tables
