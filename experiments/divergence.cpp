// Appendix A for any table: how well can fresh classifiers tell its groups apart?
#include "cli/threads.hpp"
#include "commands/preparation.hpp"
#include "commands/table_flags.hpp"
#include "commands/verdicts.hpp"
#include "data/errors.hpp"
#include "fairness/audit.hpp"
#include "fairness/h_divergence.hpp"

namespace {

using namespace fairness;
using cli::Json;

std::size_t members(const Examples& rows, std::size_t group) {
  return std::ranges::count(rows.s.storage(), Real(group));
}

// The groups to tell from the rest. With two, one question answers both.
Indices groups_to_audit(cli::Run& run, const Split& split, const std::vector<std::string>& names) {
  Indices groups;
  for (std::size_t g = names.size() == 2; g < names.size(); ++g) {
    if (members(split.train, g) > 0 && members(split.validation, g) > 0 &&
        members(split.test, g) > 0) {
      groups.push_back(g);
    } else {
      run.warn("group " + io::shown(names[g]) + " has too few rows to audit");
    }
  }
  if (groups.empty())
    io::fail("no group has the 7 rows that an audit needs; join some with --group");
  return groups;
}

Split against_the_rest(const Split& all, std::size_t group) {
  Split split{for_audit(all.train), all.validation, all.test};
  for (Examples* part : {&split.train, &split.validation, &split.test}) {
    for (Real& s : part->s.storage()) s = s == group;
  }
  return split;
}

Json row_for(const Finding& f, const std::string& group) {
  return {{"name", f.auditor},
          {"auc", f.auc},
          {"balanced_accuracy", f.balanced_accuracy},
          {"h_divergence", f.h_divergence},
          {"group", group}};
}

void measure(cli::Run& run) {
  std::string path;
  run.flags.text("FILE", path, "", "A table, or a representation with a sensitive column added");
  commands::TableFlags flags(run);
  flags.add_sensitive();
  flags.add_columns();
  run.flags.require("--sensitive");
  run.start();

  io::Dataset dataset{.name = io::as_utf8(io::Path(path).filename()),
                      .table = flags.read(path, {flags.sensitive.column})};
  const io::Marks& s = dataset.s = group_marks(dataset.table, flags.sensitive);
  require_both(dataset.table, flags.sensitive, s);
  dataset.plan.columns = flags.features(dataset.table, {s.column});
  io::SplitRows rows;
  const io::Encoded encoded = commands::prepare(run, dataset, false, rows);
  const Split& split = encoded.split;

  const Indices groups = groups_to_audit(run, split, s.names);
  std::vector<std::vector<Finding>> findings(groups.size());
  cli::Progress progress = run.progress("auditing", groups.size());
  cli::in_parallel(groups.size(), run.threads, [&](std::size_t i) {
    findings[i] = audit(against_the_rest(split, groups[i]), run.rng().stream("audit", i));
    progress.advance();
  });

  Json& sections = run.report.sections;
  sections["data"] = {{"name", dataset.name},
                      {"generated", false},
                      {"rows", dataset.table.rows() - s.count(io::Marks::missing)},
                      {"features", encoded.encoder.width()}};
  if (s.names.size() == 2) sections["data"]["in_group"] = s.count(1);
  report::Plot plot{"Auditors on test rows", "balanced accuracy", "AUC"};
  for (std::size_t a = 0; a < findings[0].size(); ++a) {
    const std::size_t worst = std::ranges::max(autodiff::range(0, groups.size()), {},
                                               [&](std::size_t i) { return findings[i][a].auc; });
    sections["results"].push_back(row_for(findings[worst][a], s.names[groups[worst]]));
    report::Series& series =
        plot.series.emplace_back(report::Series{findings[0][a].auditor, report::Mark::dots});
    for (const auto& of_group : findings)
      series.add(of_group[a].balanced_accuracy, of_group[a].auc);
  }
  plot.series.push_back({"guessing", report::Mark::dots, 5, {0.5}, {0.5}});
  std::size_t smallest = split.test.size();
  for (std::size_t i = 0; i < groups.size(); ++i) {
    const std::size_t inside = members(split.test, groups[i]), outside = split.test.size() - inside;
    smallest = std::min({smallest, inside, outside});
    run.report.notes.push_back(fmt::format(
        "{} against the rest: {}", io::shown(s.names[groups[i]]),
        commands::audit_verdict("the table", strongest_auc(findings[i]), inside, outside)));
    for (const Finding& f : groups.size() > 1 ? findings[i] : std::vector<Finding>{})
      sections["groups"].push_back(row_for(f, s.names[groups[i]]));
  }
  // Linear classifiers in n dimensions have VC dimension n + 1.
  const auto margin = [&](double factor) {
    return lemma1_margin(encoded.encoder.width() + 1, smallest, 0.05, factor);
  };
  sections["lemma_1"] = {{"rows_in_smallest_group", smallest},
                         {"margin_as_printed", margin(1)},
                         {"margin_with_factor_4", margin(4)}};
  sections["columns"] = commands::describe_columns(dataset, encoded);
  run.report.notes.emplace_back(
      "The H-divergence runs from 0 to 2, and a trained auditor bounds it from below only. "
      "Lemma 1's margin is for linear classifiers at δ = 0.05; one near 2 says nothing.");
  run.report.add_plots("auditors.svg", "One dot for each auditor and group.", {plot});
  run.finish();
}

}  // namespace

int main(int argc, char** argv) {
  return cli::run_program(
      argc, argv, "divergence",
      {{"", "Tests whether a table, or a representation, gives a sensitive column away.",
        "divergence people.csv --sensitive sex --drop income", measure}});
}
