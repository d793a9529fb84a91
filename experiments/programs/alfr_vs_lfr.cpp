// Section 5.1's experiment.
#include "sec5.1_alfr_vs_lfr/experiment.hpp"

static void experiment(cli::Run& run) {
  study::Options options;
  std::string lfr_training = "well";
  run.flags.choice("--dataset", options.dataset, {"adult", "diabetes", "generated"},
                   "Adult if it is there, else generated");
  run.flags.count("--configs", options.configs, {1, 10'000},
                  "Random settings for each model and split");
  run.flags.count("--splits", options.splits, {1, 100}, "Random splits of the data");
  run.flags.choice("--lfr-training", lfr_training, {"well", "defaults", "both"},
                   "With care, or with Adam's defaults as in the paper");
  run.flags.count("--steps", options.steps, {1, 10'000'000},
                  "Updates in each run (6000; 3000 for LFR done well)");
  run.start(cli::Writes::files_in_shards);
  options.careful_lfr = lfr_training != "defaults";
  options.lfr_with_defaults = lfr_training != "well";

  if (study::experiment(run, options)) run.finish();
}

int main(int argc, char** argv) {
  return cli::run_program(
      argc, argv, "alfr_vs_lfr",
      {{"", "Compares ALFR with LFR by the paper's protocol. It resumes where it was stopped.",
        "alfr_vs_lfr --dataset adult --configs 10 --splits 3", experiment}});
}
