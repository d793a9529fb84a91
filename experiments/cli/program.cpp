#include "cli/program.hpp"

#include <algorithm>
#include <csignal>

#include "autodiff/kernels.hpp"
#include "cli/streams.hpp"
#include "data/errors.hpp"

namespace cli {
namespace {

// Takes the command's name out of the arguments. Shared flags may come before it.
const Command& choose(const std::vector<Command>& commands, std::vector<std::string>& arguments) {
  for (auto word = arguments.begin(); word != arguments.end(); ++word) {
    const bool takes_value =
        *word == "--out" || *word == "--seed" || *word == "--threads" || *word == "--data";
    if (takes_value && word + 1 != arguments.end()) {
      ++word;
    } else if (!word->starts_with("--")) {
      const auto named = std::ranges::find(commands, *word, &Command::name);
      if (named == commands.end()) break;
      arguments.erase(word);
      return *named;
    }
  }
  return commands.front();
}

std::string footer(const std::string& program, const Command& chosen,
                   const std::vector<Command>& commands) {
  std::string text = "Example:\n  " + chosen.example;
  if (!chosen.name.empty() || commands.size() == 1) return text;
  text += "\n\nOther commands, each with its own --help:";
  for (const Command& other : commands) {
    if (other.name.empty()) continue;
    text += fmt::format("\n  {} {:<11}{}", program, other.name, other.description);
  }
  return text;
}

}  // namespace

int run_program(int argc, char** argv, const std::string& program,
                const std::vector<Command>& commands) {
  // A closed pipe or a file-size limit should be an error that we can name, not a silent death.
  for (const int signal : {SIGPIPE, SIGXFSZ}) static_cast<void>(std::signal(signal, SIG_IGN));
  autodiff::tune_for_training();
  try {
    std::vector<std::string> arguments(argv + 1, argv + argc);
    const Command& command = choose(commands, arguments);
    Run run(command.name.empty() ? program : program + " " + command.name, command.description,
            footer(program, command, commands), arguments);
    command.body(run);
    return 0;
  } catch (const Answered&) {
    return 0;
  } catch (const std::bad_alloc&) {
    tell(program + ": out of memory; use fewer rows, smaller sizes or fewer --threads");
    return 1;
  } catch (const std::exception& error) {
    tell(program + ": " + error.what());
    return dynamic_cast<const io::WrongCall*>(&error) ? 2 : 1;
  }
}

}  // namespace cli
