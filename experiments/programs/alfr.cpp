// Section 4.5's experiment with our rows beside it, and the commands for a user's own table.
#include "programs/alfr/our_rows.hpp"
#include "tools/tables/fit.hpp"
#include "tools/tables/predict.hpp"

static void experiment(cli::Run& run) {
  alfr::Options options;
  bool mmd = false;
  run.flags.choice("--dataset", options.dataset, {"adult", "diabetes", "generated"},
                   "Adult if it is there, else generated");
  const tables::OptionFlags flags(run.flags);
  run.flags.number("--labelled", options.labelled, {0.001, 1},
                   "The share of training rows that keep Y");
  run.flags.toggle("--bins", options.bins, "Give every model the strong recipe's binned features");
  run.flags.toggle("--mmd", mmd, "Add a row with an MMD penalty in place of the adversary");
  run.flags.toggle("--transfer", options.withhold_column,
                   "Withhold a column, then predict it from each frozen R");
  run.start();
  options.model = flags.applied_to(options.model);

  const alfr::Outcome paper = alfr::experiment(run, options);
  add_our_rows(run, options, paper, flags, mmd);
  run.finish();
}

int main(int argc, char** argv) {
  return cli::run_program(
      argc, argv, "alfr",
      {{"", "Learns fair representations with an adversary, and audits them.",
        "alfr --dataset adult --seed 1", experiment},
       {"fit", "Learns from your own table, and saves the model.",
        "alfr fit loans.csv --label repaid --positive yes --sensitive age --group '>25'",
        tables::fit},
       {"predict", "Scores a table with a saved model.",
        "alfr predict results/alfr/model.safetensors new.csv > decisions.csv", tables::predict},
       {"transform", "Gives a table's censored representation.",
        "alfr transform results/alfr/model.safetensors loans.csv > censored.csv",
        tables::transform}});
}
