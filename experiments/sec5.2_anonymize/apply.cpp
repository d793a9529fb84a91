#include "sec5.2_anonymize/apply.hpp"

#include <fmt/format.h>

#include "photos/folders.hpp"
#include "sec5.2_anonymize/destinations.hpp"
#include "sec5.2_anonymize/review.hpp"
#include "support/io/text.hpp"

namespace anonymize {
namespace {

using io::Path;
using std::size_t;

Model read_model(cli::Run& run, const Path& path, std::optional<double> threshold) {
  if (is_directory(path)) io::fail("{} is a folder; name a model.safetensors first", path.string());
  Model model = picture_model(run.read_model(path));
  if (auto* eraser = std::get_if<images::Eraser>(&model)) {
    eraser->threshold = threshold.value_or(eraser->threshold);
    return model;
  }
  images::PatchClassifier& classifier = std::get<images::Anonymizer>(model).classifier;
  classifier.threshold = threshold.value_or(classifier.threshold);
  run.warn(
      "this model has no text detector, so it misses much of the text on ordinary "
      "photographs; 'anonymize fit' with no --recipe makes one that has");
  return model;
}

// An existing file is never replaced; finding the very same bytes there is no fault.
void save(const Path& input, const Path& output, const std::string& png) {
  create_directories(output.parent_path());
  if (io::write_new_file(output, png)) return;
  if (file_size(output) == png.size() && io::read_file(output, png.size()) == png) return;
  io::fail("{} was not saved, because {} exists; choose another --out", input.string(),
           output.string());
}

// Hidden files count: a folder is published with them.
void warn_of_strangers(cli::Run& run, const Path& folder, const std::set<Path>& written,
                       const char* advice) {
  std::set<Path> strangers;
  for (const auto& entry : std::filesystem::recursive_directory_iterator(
           folder, std::filesystem::directory_options::skip_permission_denied)) {
    const Path name = entry.path().lexically_relative(folder);
    if (entry.is_directory() || name == cli::OutputFolder::lock_name) continue;
    if (!written.contains(name)) strangers.insert(name);
  }
  if (strangers.empty()) return;
  run.warn(fmt::format("{} also holds {} file(s) that are not from this run, such as {}; {}",
                       folder.string(), strangers.size(), strangers.begin()->string(), advice));
}

void print_check_list(const std::vector<Cleaned>& pictures, const Path& out) {
  const std::string list = check_list(pictures, out);
  cli::print(fmt::format("\nCheck by eye ({} of {}):\n{}", std::ranges::count(list, '\n'),
                         pictures.size(), list));
  const auto nothing_found = [](const Cleaned& picture) { return picture.cleaning.erased.empty(); };
  if (const auto untouched = std::ranges::count_if(pictures, nothing_found); untouched > 0) {
    cli::print(fmt::format("Nothing was erased from {} of the pictures.\n", untouched));
  }
  cli::print("Text can also be missed without a trace, so look at all before you publish any.\n");
}

}  // namespace

void apply(cli::Run& run) {
  std::string model_path, review_path, fill = "learned";
  std::vector<std::string> arguments;
  std::optional<double> threshold;
  run.flags.text("MODEL", model_path, "", "The model.safetensors from 'anonymize fit'");
  run.flags.texts("IMAGE", arguments, "", "Pictures, or folders of them");
  run.flags.text("--review", review_path, "DIR", "Write the masks and contact sheets here");
  run.flags.number("--threshold", threshold, {0.01, 0.99},
                   "In place of the model's own; a lower one erases more");
  run.flags.choice("--fill", fill, {"learned", "solid"},
                   "Guess what was under the text, or paint it gray");
  run.parse();
  const Path out = run.out_path;
  std::vector<Path> ours{out};
  if (!review_path.empty()) {
    if (is_within(review_path, out) || is_within(out, review_path)) {
      io::fail<io::UsageError>("--review and --out overlap; name two separate folders");
    }
    ours.emplace_back(review_path);
  }
  run.claim_output();
  std::optional<cli::OutputFolder> review;
  if (!review_path.empty()) review.emplace(review_path, false);

  const Model model = read_model(run, model_path, threshold);
  const std::vector<Destination> jobs = destinations(arguments, ours);
  std::vector<Path> files;
  std::set<Path> subfolders;
  for (const Destination& job : jobs) {
    files.push_back(job.input);
    if (review) review->protect(job.input);
    if (is_directory(out / job.name.parent_path())) subfolders.insert(job.name.parent_path());
  }
  for (const Path& name : subfolders) run.out().subfolder(name);  // Clears a killed run's drafts.

  std::vector<Cleaning> cleanings(jobs.size());
  const auto faults = photos::for_each_picture(run, files, [&](size_t i, io::Picture& picture) {
    const auto& [input, name, namesake] = jobs[i];
    if (!namesake.empty()) {
      io::fail("{} and {} would both become {}; rename one", input.string(), namesake.string(),
               name.string());
    }
    cleanings[i] = clean(picture, model, fill == "solid" ? Fill::solid : Fill::learned);
    picture.squeeze();
    save(input, out / name, to_png(picture));
  });

  std::vector<Cleaned> cleaned;
  std::set<Path> written;
  std::string not_cleaned;
  for (size_t i = 0; i < jobs.size(); ++i) {
    if (!faults[i].empty()) {
      cli::tell("anonymize: " + faults[i]);
      not_cleaned += io::printable(faults[i]) + '\n';
      continue;
    }
    cli::print(fmt::format("{} -> {}: {:.3g}% of the pixels replaced\n", files[i].string(),
                           (out / jobs[i].name).string(), 100 * cleanings[i].share_replaced));
    if (cleanings[i].erased.empty()) {
      run.warn("no text was found in " + files[i].string() + "; any that it has is still there");
    }
    cleaned.push_back({jobs[i].name, cleanings[i]});
    written.insert(jobs[i].name);
  }
  if (!cleaned.empty()) {
    print_check_list(cleaned, out);
    warn_of_strangers(run, out, written, "to publish a folder whole, choose an empty --out");
  }
  if (review && !cleaned.empty()) {
    warn_of_strangers(run, review->path(), write_review(run, *review, cleaned, not_cleaned),
                      "they may not match these pictures");
  }
  photos::fail_if_any(jobs.size() - cleaned.size());
}

}  // namespace anonymize
