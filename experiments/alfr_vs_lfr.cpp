// Section 5.1: ALFR against LFR, by random search on paired splits.
#include <fmt/format.h>

#include "cli/jobs.hpp"
#include "commands/contest_report.hpp"
#include "commands/study_report.hpp"
#include "data/named_tables.hpp"
#include "fairness/alfr.hpp"
#include "fairness/lfr.hpp"

namespace {

using namespace fairness;

struct Model {
  std::string name;
  Method train;
  Settings (*draw)(Rng);
};

std::vector<Model> models_for(const std::string& lfr_training) {
  std::vector<Model> models{{"alfr", train_alfr, draw_alfr}};
  if (lfr_training != "defaults") models.push_back({"lfr", train_lfr, draw_lfr});
  if (lfr_training != "well") {
    models.push_back({"lfr_defaults", train_lfr_with_defaults, draw_lfr_with_defaults});
  }
  return models;
}

struct Trial {
  std::size_t model, split, config;
};

void study(cli::Run& run) {
  std::string name, lfr_training = "well";
  std::size_t configs = 100, splits = 5;
  std::optional<std::size_t> steps;
  run.flags.choice("--dataset", name, {"adult", "diabetes", "generated"},
                   "Adult if it is there, else generated");
  run.flags.count("--configs", configs, {1, 10'000}, "Random settings for each model and split");
  run.flags.count("--splits", splits, {1, 100}, "Random splits of the data");
  run.flags.choice("--lfr-training", lfr_training, {"well", "defaults", "both"},
                   "With care, or with Adam's defaults as in the paper");
  run.flags.count("--steps", steps, {1, 10'000'000},
                  "Updates in each run (6000; 3000 for LFR done well)");
  run.start(cli::Writes::files_in_shards);

  const io::Dataset dataset = io::load_named_table(name, run.data_folder);
  const std::vector<Model> models = models_for(lfr_training);
  cli::JobFolder folder(run, "runs",
                        {{"dataset", dataset.name},
                         {"data_checksum", dataset.table.checksum()},
                         {"seed", run.seed},
                         {"configs", configs},
                         {"splits", splits},
                         {"steps", steps ? cli::Json(*steps) : cli::Json("default")}});

  // Every model sees the same splits, which is what pairs their results.
  std::vector<Trial> trials;
  std::vector<std::string> names;
  for (std::size_t split = 0; split < splits; ++split)
    for (std::size_t model = 0; model < models.size(); ++model)
      for (std::size_t config = 0; config < configs; ++config) {
        trials.push_back({model, split, config});
        names.push_back(fmt::format("{}-{}-{}", models[model].name, split + 1, config + 1));
      }
  io::SplitCache cache(dataset, run.rng());

  const auto records = folder.complete(names, [&](std::size_t i) {
    const auto [model, split, config] = trials[i];
    const Rng rng = run.rng().stream("search", split).stream("config", config);
    Settings settings = models[model].draw(rng.stream("prior"));
    settings.steps = steps.value_or(settings.steps);
    return commands::to_record(run_once(models[model].train, settings, *cache.get(split), rng),
                               settings);
  });
  if (!records) return;

  std::vector<commands::NamedSearch> searches;
  searches.reserve(models.size());
  for (const Model& model : models) searches.push_back({model.name, Search(splits)});
  for (std::size_t i = 0; i < trials.size(); ++i) {
    searches[trials[i].model].runs[trials[i].split].push_back(
        commands::from_record((*records)[i], names[i]));
  }
  commands::report_data(run, dataset, plain_width(dataset));
  report_study(run, searches, dataset.name);
  run.finish();
}

}  // namespace

int main(int argc, char** argv) {
  return cli::run_program(
      argc, argv, "alfr_vs_lfr",
      {{"", "Compares ALFR with LFR by the paper's protocol. It resumes where it was stopped.",
        "alfr_vs_lfr --dataset adult --configs 10 --splits 3", study}});
}
