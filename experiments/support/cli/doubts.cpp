#include "support/cli/doubts.hpp"

#include "support/cli/terminal.hpp"
#include "support/io/errors.hpp"

namespace cli {

void Doubts::raise(const std::string& cause, const std::string& remedy) {
  if (!force) io::fail("{}; {} (--force carries on regardless)", cause, remedy);
  tell("warning: carrying on because of --force, although " + cause);
  report_.forced.push_back(cause);
  any_forced_ = true;
}

void Doubts::warn(const std::string& warning) {
  tell("warning: " + warning);
  report_.warnings.push_back(warning);
}

}  // namespace cli
