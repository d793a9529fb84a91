#include "tutorial_pate/grading.hpp"

namespace pate {

using namespace privacy;

AfterEpoch recorder(History& history, const LabelledImages& test, cli::Progress& progress) {
  return [&history, &test, &progress](const Cnn& model, double loss) {
    history.training_loss.push_back(loss);
    history.grades.push_back(grade(model, test));
    progress.advance();
  };
}

Baseline train_baseline(const Digits& digits, const StudentData& data, std::size_t epochs,
                        const Rng& rng, cli::Progress& progress) {
  Baseline baseline;
  if (epochs == 0) return baseline;
  const Cnn network = train_non_private(digits.train, epochs, rng.stream("baseline"),
                                        recorder(baseline.history, digits.test, progress));
  baseline.on_student_images = grade(network, data.test).accuracy;
  return baseline;
}

}  // namespace pate
