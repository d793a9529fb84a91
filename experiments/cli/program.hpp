// What every `main` hands over to: it picks the command, and turns an error into one line.
#pragma once

#include "cli/run.hpp"

namespace cli {

struct Command {
  std::string name;  // Such as "fit"; empty for the program's main job.
  std::string description, example;
  void (*body)(Run&);
};

// Returns the exit code.
int run_program(int argc, char** argv, const std::string& program,
                const std::vector<Command>& commands);

}  // namespace cli
