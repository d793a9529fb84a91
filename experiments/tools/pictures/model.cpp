#include "tools/pictures/model.hpp"

#include <array>

#include "support/io/errors.hpp"

namespace anonymize {
namespace {

using namespace images;

constexpr std::array detector_names{"detector", "second_detector"};

double stored_threshold(const io::ModelFile& file, const char* name) {
  const double threshold = file.architecture.at(name);
  if (!(threshold > 0 && threshold < 1)) file.damaged("its threshold makes no sense");
  return threshold;
}

Anonymizer stored_anonymizer(const io::ModelFile& file) {
  const Rng overwritten{0};
  Anonymizer model{PatchClassifier(overwritten), Filler(overwritten)};
  const std::string recipe = file.architecture.at("recipe");
  if (recipe != "paper" && recipe != "strong") file.damaged("its recipe makes no sense");
  if (recipe == "paper") model.repairer = PatchAutoencoder(overwritten);
  model.classifier.threshold = stored_threshold(file, "threshold");
  file.get("classifier", model.classifier.network.parameters());
  std::visit([&](auto& network) { file.get("repairer", network.parameters()); }, model.repairer);
  return model;
}

// A file that does not say has a detector that learned on level lines alone, and needs more views.
int stored_directions(const io::ModelFile& file) {
  const double directions = file.architecture.value("directions", 8.0);
  if (directions != 4 && directions != 8) file.damaged("its number of directions makes no sense");
  return directions;
}

TextEraser stored_eraser(const io::ModelFile& file) {
  const Rng overwritten{0};
  const TextSearch search{stored_threshold(file, "threshold"), stored_directions(file)};
  TextEraser model{{}, search, {}, Filler(overwritten)};
  const double detectors = file.architecture.value("detectors", 1.0);
  if (detectors != 1 && detectors != 2) file.damaged("its number of detectors makes no sense");
  for (std::size_t i = 0; i < detectors; ++i) {
    file.get(detector_names.at(i), model.detectors.emplace_back(overwritten).parameters());
  }
  file.get("repairer", model.filler.parameters());
  if (file.architecture.contains("marks_threshold")) {
    PatchClassifier& marks = model.marks.emplace(overwritten);
    marks.threshold = stored_threshold(file, "marks_threshold");
    file.get("classifier", marks.network.parameters());
  }
  return model;
}

io::ModelFile described(const char* recipe, double threshold) {
  return {"picture",
          {{"recipe", recipe}, {"threshold", threshold}},
          {{"patch", patch_side}, {"black", -1}, {"white", 1}}};
}

}  // namespace

io::ModelFile to_file(Anonymizer model) {
  io::ModelFile file = described("paper", model.classifier.threshold);
  file.put("classifier", model.classifier.network.parameters());
  file.put("repairer", std::get<PatchAutoencoder>(model.repairer).parameters());
  return file;
}

io::ModelFile to_file(TextEraser model) {
  io::ModelFile file = described("strong", model.search.threshold);
  file.format_version = 2;
  file.architecture["directions"] = model.search.directions;
  file.architecture["detectors"] = model.detectors.size();
  for (std::size_t i = 0; i < model.detectors.size(); ++i) {
    file.put(detector_names.at(i), model.detectors[i].parameters());
  }
  file.put("repairer", model.filler.parameters());
  if (model.marks) {
    file.architecture["marks_threshold"] = model.marks->threshold;
    file.put("classifier", model.marks->network.parameters());
  }
  return file;
}

PictureModel picture_model(const io::ModelFile& file) {
  if (file.kind != "picture") {
    io::fail("{} is not a model for pictures; try 'alfr predict'", file.source);
  }
  try {
    return file.format_version == 1 ? PictureModel(stored_anonymizer(file)) : stored_eraser(file);
  } catch (const io::Json::exception&) {
    file.damaged("its description is incomplete");
  }
}

}  // namespace anonymize
