// Sections 4.6 and 5.2: remove surnames from faces, with no pairs to train on.
#pragma once

#include <string>
#include <vector>

#include "methods/images/censoring.hpp"
#include "methods/images/errors.hpp"
#include "support/cli/run.hpp"
#include "support/drawing/font.hpp"

namespace anonymize {

struct Options {
  std::string dataset, folder;  // Real faces if they are there, unless one of these is named.
  std::string font;
  std::size_t classifier_steps = 5000, steps = 1000;
};

struct Outcome {
  photos::Font font;
  std::size_t bad_files;
  images::Corpus corpus;
  images::PatchClassifier classifier;
  images::Unpaired unpaired;
  images::PatchAutoencoder autoencoder;
  std::vector<images::Validation> curve;
  images::Errors errors;
};

Outcome experiment(cli::Run& run, const Options& options);

}  // namespace anonymize
