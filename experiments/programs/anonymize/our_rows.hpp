// What `anonymize` adds to section 5.2: other ways of removing the names, and an audit of each.
#pragma once

#include "sec5.2_anonymize/experiment.hpp"

namespace anonymize {

struct OurSteps {
  std::size_t convolutional, filler, audit;
};

void add_our_rows(cli::Run& run, const Outcome& paper, const OurSteps& steps);

}  // namespace anonymize
