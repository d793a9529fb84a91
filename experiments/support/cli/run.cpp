#include "support/cli/run.hpp"

#include <unistd.h>

#include <algorithm>
#include <cmath>
#include <csignal>
#include <span>

#include "autodiff/kernels.hpp"
#include "support/cli/terminal.hpp"
#include "support/cli/threads.hpp"
#include "support/io/errors.hpp"
#include "support/io/limits.hpp"
#include "support/io/sha256.hpp"
#include "support/io/text.hpp"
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

}  // namespace

Run::Run(const std::string& call, const std::string& description, const std::string& example,
         std::vector<std::string> arguments)
    : flags(call, description, "Example:\n  " + example),
      threads(available_cores()),
      data_folder(default_data_folder()),
      arguments_(std::move(arguments)) {
  const std::string program = call.substr(0, call.find(' '));
  out_path = "results/" + program;
  report.about = {{"program", program}, {"version", BLINDFOLD_VERSION}, {"command", call}};
}

void Run::start(Writes writes) {
  parse(writes);
  if (writes != Writes::nothing) claim_output();
}

FileNames Run::files_to_move_aside() const {
  if (leftovers.empty() && !holds_model(out_path)) return {};
  return earlier_files(out_path, leftovers);
}

void Run::claim_output() {
  out_ = std::make_unique<OutputFolder>(out_path, !shard.whole());
  if (!files_to_move_aside().empty()) require_room_beside(out_path);
}

void Run::protect(const io::Path& input) {
  if (out_) out_->protect(input);
}

void Run::parse(Writes writes) {
  std::string shard_text;
  if (writes == Writes::files_in_shards) {
    flags.text("--shard", shard_text, "K/N", "Do one share of the work; Slurm and mpirun set this");
  }
  flags.text("--out", out_path, "DIR", "Where files are written");
  flags.text("--data", data_folder, "DIR", "Where the data sets are; or set BLINDFOLD_DATA");
  std::optional<std::size_t> noise_seed;
  if (secret_noise) {
    flags.count("--seed", noise_seed, {0, SIZE_MAX},
                "For tests: the noise repeats, and so protects nothing");
  } else {
    flags.count("--seed", seed, {0, SIZE_MAX}, "The same seed gives the same results");
  }
  flags.count("--threads", threads, {1, 1024}, "How many models train at once");
  flags.default_from("--threads", "BLINDFOLD_THREADS");
  flags.toggle("--quiet", quiet, "No progress bar");
  flags.parse(arguments_);
  seed = noise_seed.value_or(seed);

  if (writes == Writes::files_in_shards) {
    shard = shard_text.empty() ? shard_from_scheduler() : parse_shard(shard_text);
  }
}

void Run::finish() {
  std::string line = report.about["command"];
  for (std::size_t i = 0; i < arguments_.size(); ++i) {
    const bool names_seed =
        arguments_[i].starts_with("--seed") || (i > 0 && arguments_[i - 1] == "--seed");
    if (!private_run || !names_seed) {
      line.append(" ").append(io::shell_word(arguments_[i]));
    }
  }
  report.about["command"] = line;
  if (!private_run) {
    const std::chrono::duration<double> taken = std::chrono::steady_clock::now() - started_;
    report.about["seed"] = seed;
    report.about["seconds"] = std::round(10 * taken.count()) / 10;
  }

  std::vector<std::pair<std::string, std::string>> files;
  if (!model_.empty()) files.emplace_back(model_name, std::move(model_));
  for (const report::Figure& figure : report.figures) files.emplace_back(figure.file, figure.bytes);
  files.emplace_back("report.html", to_html(report));
  files.emplace_back("report.json", to_json(report));
  out().write_together(files, files_to_move_aside());
  print(to_text(report) + "\nFull report: " + (out().path() / "report.html").string() + '\n');
}

void Run::finish_failed() {
  if (!holds_model(out_path)) return finish();
  print(to_text(report));
  tell(out_path + " keeps the fit from an earlier run, so this report was not saved");
}

void Run::save_model(std::string bytes) {
  report.about["model_sha256"] = io::Sha256().add(bytes).hex();
  report.notes.push_back("The model is " + model_path().string() + ".");
  model_ = std::move(bytes);
}

io::ModelFile Run::read_model(const io::Path& path) {
  const std::string bytes = io::read_file(path, io::limits::model_bytes);
  io::ModelFile model = io::parse_model(bytes, io::name_of(path));
  // A model with no checksum is from a release whose reports named no hash.
  const io::Path beside = path.parent_path() / "report.json";
  if (model.checked && path.filename() == model_name && access(beside.c_str(), R_OK) == 0) {
    constexpr std::size_t opening = 1 << 20;  // The hash comes just after the command.
    if (io::InputFile(beside).read(opening).find(io::Sha256().add(bytes).hex()) ==
        std::string::npos) {
      warn(beside.string() +
           " is not the report of this model, so its figures do not describe these results");
    }
  }
  return model;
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

void Run::offer_force(const std::string& help) { flags.toggle("--force", force, help); }

void Run::doubt(const std::string& cause, const std::string& remedy) {
  if (!force) io::fail("{}; {} (--force carries on regardless)", cause, remedy);
  tell("warning: carrying on because of --force, although " + cause);
  report.forced.push_back(cause);
}

// The first argument names the command. Without one, the main job runs.
static int run_command(const std::string& program, const std::vector<Command>& commands,
                       const std::vector<std::string>& arguments) {
  const auto named = std::span(commands).subspan(1);
  if (named.empty() || arguments.empty() || arguments[0].starts_with('-')) {
    Run run(program, commands[0].description, commands[0].example, arguments);
    for (const Command& command : named) run.flags.subcommand(command.name, command.description);
    commands[0].body(run);
    return run.exit_code;
  }

  const auto command = std::ranges::find(named, arguments[0], &Command::name);
  if (command == named.end()) {
    io::fail<io::UsageError>("there is no command {}; see '{} --help'", io::quoted(arguments[0]),
                             program);
  }
  Run run(program + " " + command->name, command->description, command->example,
          {arguments.begin() + 1, arguments.end()});
  command->body(run);
  return run.exit_code;
}

int run_program(int argc, char** argv, const std::string& program,
                const std::vector<Command>& commands) {
  // A closed pipe or a file-size limit should be an error that we can name, not a silent death.
  for (const int signal : {SIGPIPE, SIGXFSZ}) static_cast<void>(std::signal(signal, SIG_IGN));
  autodiff::tune_for_training();
  try {
    return run_command(program, commands, {argv + 1, argv + argc});
  } catch (const Answered&) {
    return 0;
  } catch (const std::bad_alloc&) {
    tell(program + ": out of memory; use fewer rows, smaller sizes or fewer --threads");
    return 1;
  } catch (const std::exception& error) {
    tell(program + ": " + error.what());
    return dynamic_cast<const io::UsageError*>(&error) ? 2 : 1;
  }
}

}  // namespace cli
