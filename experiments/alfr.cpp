// Section 4.5: learn a representation that predicts Y and hides S, then check that it does.
#include "fairness/alfr.hpp"

#include "cli/program.hpp"
#include "commands/contest_report.hpp"
#include "commands/own_table.hpp"
#include "commands/settings_flags.hpp"
#include "commands/table_report.hpp"
#include "commands/transfer.hpp"
#include "data/named_tables.hpp"
#include "data/splits.hpp"
#include "fairness/mmd.hpp"
#include "fairness/strong.hpp"

namespace {

using namespace fairness;

void experiment(cli::Run& run) {
  std::string name;
  double labelled = 1;
  bool with_mmd = false, transfer = false, bins_for_all = false;
  run.flags.choice("--dataset", name, {"adult", "diabetes", "generated"},
                   "Adult if it is there, else generated");
  const commands::SettingsFlags flags(run.flags);
  run.flags.number("--labelled", labelled, {0.001, 1}, "The share of training rows that keep Y");
  run.flags.toggle("--bins", bins_for_all, "Give every model the strong recipe's binned features");
  run.flags.toggle("--mmd", with_mmd, "Add a row with an MMD penalty in place of the adversary");
  run.flags.toggle("--transfer", transfer, "Withhold a column, then predict it from each frozen R");
  run.start();

  // X, Y and S, split into rows that train, validate and test.
  io::Dataset dataset = io::load_named_table(name, run.data_folder);
  const io::Marks second_label = transfer ? withhold_second_label(dataset) : io::Marks{};
  const io::SplitRows rows = random_split(dataset, run.rng().stream("split"));
  Split plain = encode(dataset, rows, /*bins=*/false);
  Split binned = encode(dataset, rows, /*bins=*/true);
  hide_labels(plain.train, labelled, run.rng().stream("labels"));
  hide_labels(binned.train, labelled, run.rng().stream("labels"));
  const Split* features = bins_for_all ? &binned : &plain;

  // Equation 9 with β = 0, then as the paper has it, then with our changes.
  const Settings paper = flags.applied_to({});
  commands::Contest contest{
      features,
      {{"uncensored", train_alfr, uncensored(paper), features},
       {"paper", train_alfr, paper, features},
       {"strong", train_strong, flags.applied_to(strong_settings()), &binned}}};
  if (with_mmd) {
    contest.entries.push_back({"mmd", train_mmd, flags.applied_to(mmd_settings()), &binned});
  }

  // Each is trained, scored by equations 2 and 3, and audited: can S still be read from its R?
  hold(run, contest);

  commands::report_data(run, dataset, plain.train.x.shape(1));
  report_contest(run, contest, dataset.s.names);
  if (transfer) report_transfer(run, contest, role_tensors(second_label, dataset.s, rows));
  run.finish();
}

}  // namespace

int main(int argc, char** argv) {
  return cli::run_program(
      argc, argv, "alfr",
      {{"", "Learns fair representations with an adversary, and audits them.",
        "alfr --dataset adult --seed 1", experiment},
       {"fit", "Learns from your own table, and saves the model.",
        "alfr fit loans.csv --label repaid --positive yes --sensitive age --group '>25'",
        commands::alfr_fit},
       {"predict", "Scores a table with a saved model.",
        "alfr predict results/alfr/model.safetensors new.csv > decisions.csv", commands::predict},
       {"transform", "Gives a table's censored representation.",
        "alfr transform results/alfr/model.safetensors loans.csv > censored.csv",
        commands::transform}});
}
