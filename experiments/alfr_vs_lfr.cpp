// Section 5.1: ALFR against LFR, by random search on paired splits.
#include "cli/program.hpp"
#include "commands/study_report.hpp"
#include "commands/table_report.hpp"
#include "data/named_tables.hpp"
#include "data/splits.hpp"
#include "fairness/alfr.hpp"
#include "fairness/lfr.hpp"

namespace {

using namespace fairness;
using commands::Model;
using std::size_t;

void study(cli::Run& run) {
  std::string name, lfr_training = "well";
  size_t configs = 100, splits = 5;
  std::optional<size_t> steps;
  run.flags.choice("--dataset", name, {"adult", "diabetes", "generated"},
                   "Adult if it is there, else generated");
  run.flags.count("--configs", configs, {1, 10'000}, "Random settings for each model and split");
  run.flags.count("--splits", splits, {1, 100}, "Random splits of the data");
  run.flags.choice("--lfr-training", lfr_training, {"well", "defaults", "both"},
                   "With care, or with Adam's defaults as in the paper");
  run.flags.count("--steps", steps, {1, 10'000'000},
                  "Updates in each run (6000; 3000 for LFR done well)");
  run.start(cli::Writes::files_in_shards);

  // Section 5.1.1. Every model sees the same splits, which is what pairs their results.
  const io::Dataset dataset = io::load_named_table(name, run.data_folder);
  io::SplitCache paired_splits(dataset, run.rng());

  std::vector<Model> models{{"alfr", train_alfr, draw_alfr}};
  if (lfr_training != "defaults") models.push_back({"lfr", train_lfr, draw_lfr});
  if (lfr_training != "well") {
    models.push_back({"lfr_defaults", train_lfr_with_defaults, draw_lfr_with_defaults});
  }

  // Section 5.1.2. For each model and split, draw settings from its prior and train with them.
  const auto trial = [&](const Model& model, size_t split, size_t config) -> commands::Trial {
    const Rng rng = run.rng().stream("search", split).stream("config", config);
    Settings settings = model.prior(rng.stream("prior"));
    settings.steps = steps.value_or(settings.steps);
    return {settings, run_once(model.train, settings, *paired_splits.get(split), rng)};
  };
  const cli::Json conditions = {{"dataset", dataset.name},
                                {"data_checksum", dataset.table.checksum()},
                                {"steps", steps ? cli::Json(*steps) : cli::Json("default")}};
  const auto searches =
      commands::StoredSearch{models, splits, configs, conditions}.complete(run, trial);
  if (!searches) return;  // This call was one shard.

  // Figures 1 to 3. For each t, the run with the best validation delta is scored on the test rows.
  commands::report_data(run, dataset, plain_width(dataset));
  report_study(run, *searches, dataset.name);
  run.finish();
}

}  // namespace

int main(int argc, char** argv) {
  return cli::run_program(
      argc, argv, "alfr_vs_lfr",
      {{"", "Compares ALFR with LFR by the paper's protocol. It resumes where it was stopped.",
        "alfr_vs_lfr --dataset adult --configs 10 --splits 3", study}});
}
