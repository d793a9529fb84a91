#include "tools/tables/table_report.hpp"

#include <algorithm>

#include "support/io/errors.hpp"
#include "tools/tables/intersections.hpp"

namespace tables {

using std::size_t;

report::Json describe_file(const Table& table, const fairness::Split& split) {
  const auto* named =
      std::ranges::find(io::delimiters, table.form.delimiter, &io::NamedDelimiter::mark);
  return {{"delimiter", named == io::delimiters.end() ? "other" : named->name},
          {"header", table.form.has_header},
          {"rows", table.rows()},
          {"columns", table.columns.size()},
          {"train", split.train.size()},
          {"validation", split.validation.size()},
          {"test", split.test.size()}};
}

static size_t count_for(const std::map<std::string, size_t>& counts, const std::string& name) {
  return counts.contains(name) ? counts.at(name) : 0;
}

static std::string kind_of(const Feature& feature) {
  if (!feature.numeric()) return fmt::format("{} categories", feature.categories.size());
  return feature.bins.empty() ? "number" : fmt::format("number, with {} bins", feature.bins.size());
}

report::Json describe_columns(const Dataset& dataset, const Encoder& encoder,
                              const EncodingIssues* issues) {
  report::Json rows = report::Json::array();
  const std::vector<Feature>& features = encoder.features;
  const std::vector<GroupColumn> sensitive = parts_of(dataset.s);
  for (size_t c = 0; c < dataset.table.columns.size(); ++c) {
    report::Json row = {{"column", dataset.table.form.names[c]}, {"read_as", "left out"}};
    if (const auto f = std::ranges::find(features, c, &Feature::position); f != features.end()) {
      row["read_as"] = kind_of(*f);
      if (issues) {
        row["missing"] = count_for(issues->missing, f->name);
        row["unseen"] = count_for(issues->unseen, f->name);
      }
    }
    const auto describe_role = [&](const char* role, const GroupColumn& groups) {
      if (groups.of_row.empty() || groups.column != c) return;
      row["read_as"] =
          groups.names.size() == 2 ? fmt::format("{}: {}", role, groups.names[1]) : role;
      if (issues) row["missing"] = groups.count(GroupColumn::missing);
    };
    describe_role("label", dataset.y);
    for (const GroupColumn& part : sensitive) describe_role("sensitive", part);
    for (const UsableColumn& usable : dataset.plan.columns) {
      if (usable.column == c && !usable.remark.empty()) row["remark"] = usable.remark;
    }
    if (dataset.person == c) row["read_as"] = "person";
    rows.push_back(row);
  }
  return rows;
}

}  // namespace tables
