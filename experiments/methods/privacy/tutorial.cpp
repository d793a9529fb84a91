#include "methods/privacy/tutorial.hpp"

namespace privacy {

using autodiff::range;

// [step1]
Indices teacher_rows(std::size_t rows, std::size_t teachers, std::size_t teacher) {
  const std::size_t each = rows / teachers;
  return range(teacher * each, (teacher + 1) * each);
}
// [/step1]

// [step2]
// Nine tenths: the tutorial's 9,000 and 1,000.
StudentData split_for_student(const LabelledImages& images) {
  const std::size_t count = images.labels.size();
  LabelledImages first = images.take(range(0, count * 9 / 10));
  return {{std::move(first.pixels)}, first.labels, images.take(range(count * 9 / 10, count))};
}
// [/step2]

// [step4]
// This batch and rate are the tutorial's, as are the student's.
Cnn train_teacher(const LabelledImages& share, std::size_t epochs, const Rng& rng) {
  return train_cnn(share, {.epochs = epochs, .batch = 32, .rate = 0.003}, rng);
}
// [/step4]

// [step8]
Cnn train_student(const PublicImages& images, const NoisyAnswers& answers, std::size_t epochs,
                  const Rng& rng, const AfterEpoch& after_epoch) {
  const LabelledImages lessons{autodiff::take_rows(images.pixels, answers.rows()),
                               answers.labels()};
  return train_cnn(lessons, {.epochs = epochs, .batch = 32, .rate = 0.001}, rng,
                   after_epoch);  // (step9)
}
// [/step8]

Cnn train_non_private(const LabelledImages& images, std::size_t epochs, const Rng& rng,
                      const AfterEpoch& after_epoch) {
  const Schedule schedule{.epochs = epochs, .batch = 64, .rate = 0.003, .shuffle = true};
  return train_cnn(images, schedule, rng, after_epoch);
}

// The tutorial passes the noisy labels where its analysis expects row numbers.
// [mistake]
Votes as_the_tutorial_reads(const Votes& votes, const Indices& labels) {
  Votes read;
  for (const std::size_t label : labels) read.push_back(votes.at(label));  // Only rows 0 to 9!
  return read;
}
// [/mistake]

}  // namespace privacy
