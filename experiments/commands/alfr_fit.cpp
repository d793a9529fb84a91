// From a user's table to a saved and audited model.
#include "commands/constrained_search.hpp"
#include "commands/contest_report.hpp"
#include "commands/own_table.hpp"
#include "commands/preparation.hpp"
#include "commands/settings_flags.hpp"
#include "commands/table_flags.hpp"
#include "commands/table_report.hpp"
#include "data/errors.hpp"
#include "data/table_model.hpp"
#include "fairness/alfr.hpp"
#include "fairness/lfr.hpp"
#include "fairness/strong.hpp"

namespace commands {
namespace {

using namespace fairness;

io::Dataset read_dataset(TableFlags& flags, const std::string& path) {
  io::Dataset d{.table = flags.read(path, {flags.label.column, flags.sensitive.column})};
  d.name = d.table.file_name();
  d.y = binary_marks(d.table, flags.label);
  d.s = binary_marks(d.table, flags.sensitive);
  if (d.y.column == d.s.column) {
    io::fail<io::WrongCall>("--label and --sensitive name the same column");
  }
  require_both(d.table, flags.sensitive, d.s);
  io::Marks usable = d.y;
  for (std::size_t row = 0; row < d.table.rows(); ++row) {
    if (d.s.of_row[row] == io::Marks::missing) usable.of_row[row] = io::Marks::missing;
  }
  require_both(d.table, flags.label, usable);
  d.plan.role_columns = {d.y.column, d.s.column};
  d.plan.columns = flags.features(d.table, d.plan.role_columns);
  return d;
}

void check_labels(cli::Run& run, const io::Dataset& dataset, const Split& split) {
  const std::string column = io::shown(dataset.table.form.names[dataset.y.column]);
  for (const Examples* part : {&split.train, &split.validation, &split.test}) {
    if (std::ranges::count(part->labelled.storage(), Real{1}) > 0) continue;
    io::fail("column {} has too few labels to hold any out; label more rows", column);
  }
  if (const std::size_t unlabelled = dataset.y.count(io::Marks::missing); unlabelled > 0) {
    run.warn(fmt::format("{} row(s) have nothing in column {}; they train the representation only",
                         unlabelled, column));
  }
}

Entry entry_for(const std::string& name, const Split& split, const SettingsFlags& flags) {
  const auto entry = [&](Method method, const Settings& usual) {
    return Entry{name, method, flags.applied_to(sized_for(split.train.size(), usual)), &split};
  };
  if (name == "lfr") return entry(train_lfr, lfr_settings());
  if (name == "paper") return entry(train_alfr, {});
  return entry(train_strong, strong_settings());
}

[[noreturn]] void finish_with_no_model(cli::Run& run, double limit) {
  const std::string cause = fmt::format(
      "no model that makes real decisions is within discrimination {} on the validation rows, so "
      "none was saved; raise --max-discrimination or add rows",
      limit);
  run.report.notes.push_back("The search failed: " + cause + ". The row above is the closest.");
  if (exists(run.out().path() / "model.safetensors")) {
    run.warn("the model.safetensors beside this report is from an earlier run");
  }
  run.finish();
  io::fail("{}", cause);
}

}  // namespace

void alfr_fit(cli::Run& run) {
  std::string path, recipe = "strong", method = "alfr";
  std::optional<double> limit;
  run.flags.text("FILE", path, "", "The table");
  TableFlags table_flags(run);
  table_flags.add_label();
  table_flags.add_sensitive();
  table_flags.add_columns();
  run.flags.require("--label");
  run.flags.require("--sensitive");
  run.flags.choice("--recipe", recipe, {"paper", "strong"}, "Only strong's R survives an audit");
  run.flags.choice("--method", method, {"alfr", "lfr"}, "An adversary, or prototypes");
  run.flags.number("--max-discrimination", limit, {0, 1},
                   "Search for the most accurate model within this");
  const SettingsFlags settings(run.flags);
  run.start();
  const std::string name = method == "lfr" ? "lfr" : recipe;
  if (name == "lfr") {
    run.flags.refuse({"--recipe", "--layers", "--units", "--adversary-layers"}, "for LFR");
  }
  if (name != "paper") run.flags.refuse({"--gate"}, "outside --recipe paper");

  io::Dataset dataset = read_dataset(table_flags, path);
  const io::Encoded encoded = prepare(run, dataset, name == "strong");
  const Split& split = encoded.split;
  check_labels(run, dataset, split);
  warn_of_giveaways(run, encoded);
  report_data(run, dataset, encoded.encoder.width() - encoded.encoder.bin_count());
  run.report.sections["file"] = describe_file(dataset.table, split);
  run.report.sections["columns"] = describe_columns(dataset, encoded);
  const std::string positive =
      dataset.table.form.names[dataset.y.column] + ": " + dataset.y.names[1];
  dataset.table = {};  // A million rows of text are better freed before training.

  Entry baseline = entry_for("paper", split, settings), chosen = entry_for(name, split, settings);
  baseline.name = "uncensored";
  baseline.settings = uncensored(baseline.settings);
  const bool found = !limit || search_within(run, chosen, *limit);
  Contest contest{&split, {baseline, chosen}};
  hold(run, contest);
  report_contest(run, contest, dataset.s.names);
  if (!found) finish_with_no_model(run, *limit);

  const Censor& censor = contest.entries[1].trained.value().censor;
  run.save_model(to_bytes(io::to_file({name, positive, encoded.encoder, censor})));
  run.finish();
}

}  // namespace commands
