#include "cli/run.hpp"

#include <cmath>

#include "cli/streams.hpp"
#include "cli/threads.hpp"
#include "data/charsets.hpp"
#include "version.hpp"

namespace cli {
namespace {

std::string environment(const char* name) {
  const char* value = std::getenv(name);
  return value ? value : "";
}

std::string default_data_folder() {
  if (std::string named = environment("BLINDFOLD_DATA"); !named.empty()) return named;
  const std::string cache = environment("XDG_CACHE_HOME");
  return (cache.empty() ? environment("HOME") + "/.cache" : cache) + "/blindfold";
}

std::string shell_word(const std::string& word) {
  if (word.find_first_of(" <>|&;'\"$*?()\\`#") == std::string::npos) return word;
  std::string quoted = "'";
  for (const char c : word) quoted += c == '\'' ? "'\\''" : std::string(1, c);
  return quoted + "'";
}

}  // namespace

Run::Run(const std::string& call, const std::string& description, const std::string& footer,
         std::vector<std::string> arguments)
    : flags(call, description, footer),
      threads(available_cores()),
      data_folder(default_data_folder()),
      arguments_(std::move(arguments)) {
  const std::string program = call.substr(0, call.find(' '));
  out_path_ = "results/" + program;
  report.about = {{"program", program}, {"version", BLINDFOLD_VERSION}, {"command", call}};
}

void Run::start(Writes writes) {
  std::string shard_text;
  if (writes == Writes::files_in_shards) {
    flags.text("--shard", shard_text, "K/N", "Do one share of the work; Slurm and mpirun set this");
  }
  flags.text("--out", out_path_, "DIR", "Where files are written");
  flags.text("--data", data_folder, "DIR", "Where the data sets are; or set BLINDFOLD_DATA");
  flags.count("--seed", seed, {0, SIZE_MAX}, "The same seed gives the same results");
  flags.count("--threads", threads, {1, 1024}, "How many models train at once");
  flags.toggle("--quiet", quiet, "No progress bar");
  flags.parse(arguments_);

  if (writes == Writes::files_in_shards) {
    shard = shard_text.empty() ? shard_from_scheduler() : parse_shard(shard_text);
  }
  if (writes != Writes::nothing) out_ = std::make_unique<OutputFolder>(out_path_, !shard.whole());
}

void Run::finish() {
  std::string line = report.about["command"];
  for (std::size_t i = 0; i < arguments_.size(); ++i) {
    const bool names_seed =
        arguments_[i].starts_with("--seed") || (i > 0 && arguments_[i - 1] == "--seed");
    if (!private_run || !names_seed) {
      line.append(" ").append(shell_word(io::as_utf8(arguments_[i])));
    }
  }
  report.about["command"] = line;
  if (!private_run) {
    const std::chrono::duration<double> taken = std::chrono::steady_clock::now() - started_;
    report.about["seed"] = seed;
    report.about["seconds"] = std::round(10 * taken.count()) / 10;
  }
  // Any of these may quote a path, and a path need not be UTF-8.
  for (auto* lines : {&report.notes, &report.warnings}) {
    for (std::string& text : *lines) text = io::as_utf8(text);
  }
  if (const auto data = report.sections.find("data"); data != report.sections.end()) {
    data->at("name") = io::as_utf8(data->at("name"));
  }

  for (const report::Figure& figure : report.figures) out().write(figure.file, figure.bytes);
  out().write("report.html", to_html(report));
  out().write("report.json", to_json(report));
  print(to_text(report) + "\nFull report: " + (out().path() / "report.html").string() + '\n');
}

void Run::save_model(std::string_view bytes) {
  out().write("model.safetensors", bytes);
  report.notes.push_back("The model is " + (out().path() / "model.safetensors").string() + ".");
}

nn::Rng Run::protective_rng() {
  if (!flags.given("--seed")) return nn::Rng::unpredictable();
  tell("warning: whoever knows this --seed can undo the noise; leave it out for real data");
  return rng().stream("protection");
}

void Run::warn(const std::string& warning) {
  tell("warning: " + warning);
  report.warnings.push_back(warning);
}

}  // namespace cli
