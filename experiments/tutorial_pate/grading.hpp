// Grades a network after each epoch: the student, and beside it one that keeps no secret.
#pragma once

#include "datasets/digits/digits.hpp"
#include "methods/privacy/tutorial.hpp"
#include "support/cli/terminal.hpp"

namespace pate {

struct History {
  std::vector<double> training_loss;
  std::vector<privacy::Grade> grades;
};

// Adds to the history after each epoch. All three must outlive it.
privacy::AfterEpoch recorder(History& history, const privacy::LabelledImages& test,
                             cli::Progress& progress);

struct Baseline {
  History history;  // On all of the test images. With no epochs, it is empty.
  double on_student_images = 0;
};

Baseline train_baseline(const Digits& digits, const privacy::StudentData& data, std::size_t epochs,
                        const nn::Rng& rng, cli::Progress& progress);

}  // namespace pate
