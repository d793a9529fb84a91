// What all programs share: the common flags, the report, and how a run starts, ends and fails.
#pragma once

#include "cli/flags.hpp"
#include "cli/output.hpp"
#include "cli/progress.hpp"
#include "cli/shard.hpp"
#include "nn/random.hpp"
#include "report/report.hpp"

namespace cli {

using report::Json;
class Run;

struct Command {
  std::string name;  // Such as "fit"; empty for the program's main job.
  std::string description, example;
  void (*body)(Run&);
};

// Runs the command that the arguments name, and returns the exit code.
int run_program(int argc, char** argv, const std::string& program,
                const std::vector<Command>& commands);

enum class Writes { nothing, files, files_in_shards };

// A command declares its own flags, calls start(), fills in the report, and calls finish().
class Run {
 public:
  Run(const std::string& program, const Command& command, const std::string& footer,
      std::vector<std::string> arguments);

  void start(Writes writes = Writes::files);
  // Writes the figures and both report files, then prints the report.
  void finish();

  nn::Rng rng() const { return nn::Rng{seed}; }
  // For noise that protects the user's data: from the system, unless --seed was given.
  nn::Rng protective_rng();
  void warn(const std::string& warning);
  Progress progress(const std::string& label, std::size_t total) const {
    return {label, total, quiet};
  }
  OutputFolder& out() { return *out_; }

  Flags flags;
  report::Report report;
  std::size_t seed = 0, threads;
  bool quiet = false;
  std::string data_folder;
  Shard shard;
  // The time taken and the seed depend on private data, so the report leaves them out.
  bool private_run = false;

 private:
  std::vector<std::string> arguments_;
  std::string out_path_;
  std::unique_ptr<OutputFolder> out_;
  std::chrono::steady_clock::time_point started_ = std::chrono::steady_clock::now();
};

}  // namespace cli
