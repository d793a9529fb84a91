// The --seed of a command whose noise protects the user's data. It seeds nothing else, and no
// report shows it.
#pragma once

#include <optional>

#include "nn/random.hpp"
#include "support/cli/flags.hpp"
#include "support/cli/terminal.hpp"

namespace cli {

class SecretSeed {
 public:
  explicit SecretSeed(Flags& flags) {
    flags.count("--seed", seed_, {0, SIZE_MAX},
                "For tests: the noise repeats, and so protects nothing");
    flags.keep_secret("--seed");
  }
  SecretSeed(const SecretSeed&) = delete;
  SecretSeed& operator=(const SecretSeed&) = delete;

  // From the system, unless the flag was given.
  nn::Rng noise() const {
    if (!seed_) return nn::Rng::unpredictable();
    tell("warning: whoever knows this --seed can undo the noise; leave it out for real data");
    return nn::Rng{*seed_}.stream("protection");
  }

 private:
  std::optional<std::size_t> seed_;
};

}  // namespace cli
