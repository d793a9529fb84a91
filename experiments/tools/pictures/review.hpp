// What `anonymize apply` hands to whoever checks its work by eye.
#pragma once

#include "support/cli/run.hpp"
#include "tools/pictures/cleaning.hpp"
#include "tools/pictures/destinations.hpp"

namespace anonymize {

struct Cleaned {
  Destination picture;
  io::Path saved;  // In the output folder, or held back in the review folder.
  Cleaning cleaning;
};

// Which original each output is made from.
void write_names(const cli::OutputFolder& review, const std::vector<Destination>& pictures);

// One line for each picture that needs a look, with the reason.
std::string check_list(const std::vector<Cleaned>& pictures);

// The masks, the list, and contact sheets with the doubtful pictures first.
void write_review(cli::Run& run, const cli::OutputFolder& review, std::vector<Cleaned> pictures,
                  const std::vector<std::string>& faults);

}  // namespace anonymize
