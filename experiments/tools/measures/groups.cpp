#include "tools/measures/groups.hpp"

#include "methods/fairness/h_divergence.hpp"
#include "support/cli/run.hpp"
#include "support/cli/threads.hpp"
#include "support/encoding/data_report.hpp"
#include "support/io/errors.hpp"
#include "tools/measures/groups_report.hpp"
#include "tools/tables/counts.hpp"
#include "tools/tables/intersections.hpp"
#include "tools/tables/own_table.hpp"
#include "tools/tables/prepare.hpp"
#include "tools/tables/table_report.hpp"
#include "tools/tables/terms.hpp"

namespace measures {
namespace {

using namespace fairness;

std::size_t members(const Examples& rows, std::size_t group) {
  return std::ranges::count(rows.s.storage(), Real(group));
}

// The groups to tell from the rest. With two, one question answers both.
Indices groups_to_audit(cli::Run& run, const Split& split, const std::vector<std::string>& names) {
  const std::size_t first = names.size() == 2 ? 1 : 0;
  Indices groups;
  for (std::size_t g = first; g < names.size(); ++g) {
    if (members(split.train, g) > 0 && members(split.validation, g) > 0 &&
        members(split.test, g) > 0) {
      groups.push_back(g);
    } else {
      run.doubts.warn("group " + io::quoted(names[g]) +
                      " has too few rows to audit, so nothing is claimed of it");
    }
  }
  if (groups.empty()) {
    io::fail("no group has the 7 rows that an audit needs; join some with --group");
  }
  return groups;
}

}  // namespace

GroupFlags::GroupFlags(cli::Run& run) : table(run) {
  run.flags.text("FILE", path, "",
                 "Your own table, or a representation with a sensitive column added");
  run.flags.make_optional("FILE");
  table.add_sensitive();
  table.add_columns();
  table.add_min_group();
}

void measure_divergence(cli::Run& run, GroupFlags& given) {
  tables::TableFlags& flags = given.table;
  const tables::Dataset dataset = flags.read_dataset(given.path, {.many_groups = true});
  tables::doubt_table_of_counts(run.doubts, dataset.table, parts_of(dataset.s)[0].column);
  const tables::Encoded encoded = prepare(run, dataset, /*bins=*/false);
  const Split& split = encoded.split;
  tables::Subject subject = subject_of(dataset.table, {}, dataset.s, flags.min_group);
  subject.error_rate = tables::false_alarm_rate;  // There are no gaps to share it with.

  // Definition 5 is a supremum over classifiers. Training some is the practical way to look for it.
  const Indices groups = groups_to_audit(run, split, dataset.s.names);
  std::vector<GroupAudit> audits(groups.size());
  cli::Progress progress = run.progress("auditing", groups.size());
  cli::in_parallel(groups.size(), run.threads, [&](std::size_t i) {
    const std::size_t inside = members(split.test, groups[i]);
    const std::size_t in_table = dataset.s.count(static_cast<int>(groups[i]));
    audits[i] = {dataset.s.names[groups[i]], inside, split.test.size() - inside,
                 audit(split, run.rng().stream("audit", i), groups[i]),
                 std::min(in_table, subject.rows - in_table) < subject.min_group};
    progress.advance();
  });

  // Lemma 1, for linear classifiers: in n dimensions, their VC dimension is n + 1.
  const std::size_t n = encoded.encoder.width();
  std::size_t m = split.test.size();
  for (const GroupAudit& group : audits) m = std::min({m, group.inside, group.outside});
  constexpr double delta = 0.05;  // 95%, as in every interval that we report.
  const cli::Json lemma_1 = {{"rows_in_smallest_group", m},
                             {"margin_as_printed", lemma1_margin(n + 1, m, delta, 1)},
                             {"margin_with_factor_4", lemma1_margin(n + 1, m, delta, 4)}};

  report_data(run.report, dataset, n);
  report_audits(run.report, audits, subject);
  run.report.sections["lemma_1"] = lemma_1;
  run.report.sections["columns"] = describe_columns(dataset, encoded.encoder, &encoded.issues);
  tables::explain_terms(run.report);
}

}  // namespace measures
