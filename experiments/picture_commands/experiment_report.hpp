// The table and figures of the `anonymize` experiment.
#pragma once

#include "cli/run.hpp"
#include "image_data/font.hpp"
#include "images/censoring.hpp"
#include "images/picture_audit.hpp"

namespace commands {

struct Outcome {
  std::string name;
  images::Errors errors{};
  images::Leaks leaks{};
  images::Album test_pictures{};  // After censoring.
  std::vector<images::Validation> curve{};
};

void report_outcomes(cli::Run& run, const images::Corpus& corpus,
                     const std::vector<Outcome>& outcomes, const io::Font& font);

}  // namespace commands
