// What a private fit promises: in figures, in words, and as its line "Safe to publish".
#pragma once

#include "methods/privacy/gaussian.hpp"
#include "support/cli/run.hpp"

namespace pate {

struct Promise {
  double epsilon_after(std::size_t releases) const;
  double epsilon() const { return epsilon_after(noise.releases); }

  privacy::GaussianNoise noise;
  double count_epsilon;  // What the count of people costs; 0 where each line is a person.
  double delta;
  std::string person;  // The column that names people, or empty.
  // What voids the promise, each with its remedy.
  std::vector<std::string> holes;
};

// The notes and the figure.
void report_promise(cli::Run& run, const Promise& promise);
report::Headline safe_to_publish(const Promise& promise);

}  // namespace pate
