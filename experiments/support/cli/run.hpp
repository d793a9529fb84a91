// One call of a program: the flags that all share, the folder it writes to, and its report.
#pragma once

#include "nn/random.hpp"
#include "support/cli/doubts.hpp"
#include "support/cli/flags.hpp"
#include "support/cli/output.hpp"
#include "support/cli/shard.hpp"
#include "support/cli/terminal.hpp"
#include "support/report/report.hpp"

namespace cli {

using report::Json;
enum class Writes { nothing, files, files_in_shards };

// A command declares its own flags, calls start(), fills in the report, and calls finish().
class Run {
 public:
  // `call` is the program and any command, such as "alfr fit". The next two are for --help.
  Run(const std::string& call, const std::string& description, const std::string& example,
      std::vector<std::string> arguments);

  void start(Writes writes = Writes::files);
  // Its two steps, for a command that must see its flags before it knows where it writes.
  void parse(Writes writes = Writes::files);
  void claim_output();
  // Writes the bytes of any model, the figures and both report files, then prints the report. An
  // earlier fit in
  // --out is moved aside.
  void finish(std::string model = {});
  // For a fit that has a report, but no model to save. An earlier fit stays where it is.
  void finish_failed();

  nn::Rng rng() const { return nn::Rng{seed}; }
  // Declares --force. A command that can have a doubt calls this before start().
  void offer_force(const std::string& help = "Carry on in spite of doubts, and list them");
  Progress progress(const std::string& label, std::size_t total) const {
    return {label, total, quiet};
  }
  OutputFolder& out() { return *out_; }
  // From now on, writing over this file is an error.
  void protect(const io::Path& input);

  Flags flags;
  report::Report report;
  Doubts doubts{report};
  std::size_t seed = 0, threads;
  bool quiet = false;
  int exit_code = 0;  // For a run that ends without an error, but leaves the user something to do.
  std::string data_folder, out_path;
  Shard shard;
  // What other runs may have left in --out that must not stay beside this one's files. If there are
  // any, finish() moves them aside with the earlier report, whether or not that has a model.
  FileNames leftovers;

 private:
  FileNames files_to_move_aside() const;

  std::string call_;
  std::vector<std::string> arguments_;
  std::unique_ptr<OutputFolder> out_;
  std::chrono::steady_clock::time_point started_ = std::chrono::steady_clock::now();
};

struct Command {
  std::string name;  // Such as "fit"; empty for the program's main job, which is listed first.
  std::string description, example;
  void (*body)(Run&);
};

// What every `main` hands over to. It picks the command, turns an error into one line, and returns
// the exit code.
int run_program(int argc, char** argv, const std::string& program,
                const std::vector<Command>& commands);

}  // namespace cli
