#include "tutorial_pate/experiment.hpp"

#include "support/cli/threads.hpp"
#include "support/guarantee/budget.hpp"
#include "support/guarantee/privacy_report.hpp"
#include "support/guarantee/votes.hpp"
#include "tutorial_pate/report.hpp"
#include "tutorial_pate/stored_teachers.hpp"

namespace pate {

using namespace privacy;
using std::size_t;

// Not in the tutorial: what fewer answers would be worth. To reuse some costs no more privacy.
static LearningCurve with_fewer_answers(const StudentData& data, const NoisyAnswers& answers,
                                        size_t epochs, const Rng& rng) {
  LearningCurve curve{"student"};
  const size_t all = answers.rows().size();
  for (const size_t count : {all / 90, all / 30, all / 9, all / 3}) {  // 100 to 3,000 of 9,000.
    if (count == 0) continue;
    const Cnn student = train_student(data.unlabelled, answers.first(count), epochs, rng);
    curve.points.push_back({count, grade(student, data.test).accuracy});
  }
  return curve;
}

// The tutorial's sizes and rates for steps 1, 2, 4, 8 and 9 are in methods/privacy/tutorial.cpp.
bool experiment(cli::Run& run, const Options& options) {
  const Rng rng = run.rng();

  // Step 1: the training images are private, and each teacher will get an equal share of them.
  // Pixels run from −1 to 1, as after the tutorial's Normalize.
  const Digits digits = load_digits(options.dataset, run.data_folder);
  const LabelledImages& private_images = digits.train;

  // Step 2: nine tenths of the test images become public, without their labels. The rest will test
  // the student.
  const StudentData data = split_for_student(digits.test);
  const PublicImages& public_images = data.unlabelled;

  describe_digits(run, digits, options.delta, options.teachers);

  // For step 7, an accountant of the Laplace noisy maximum, with the tutorial's 8 moments. The
  // tutorial has no budget. If the user sets one that is too small, we say so before any training.
  Accountant accountant(LnMax{options.gamma}, moment_orders(8), options.delta);
  check_budget(accountant, options.budget, public_images.pixels.shape(0));

  // Step 3 is the network, with its loss and Adam (methods/privacy/cnn.cpp). `stored` spreads the
  // teachers over the threads, and skips those that are already on disk.
  StoredTeachers stored(run, digits, public_images, options.teachers, options.epochs);
  for (size_t t = 0; t < options.teachers; ++t) {
    stored.add([&, t] {
      // Step 4: a teacher learns from its own share, and from nothing else.
      const Indices share = teacher_rows(private_images.labels.size(), options.teachers, t);
      const Cnn teacher =
          train_teacher(private_images.take(share), options.epochs, rng.stream("teacher", t));
      // Step 5: it predicts a class for each public image.
      return predict(teacher, public_images.pixels);  // (step5)
    });
  }
  const std::optional<std::vector<Indices>> predictions = stored.complete();
  if (!predictions) return false;

  // Step 6: count the votes for each image, add Laplace noise to each count, and take the largest
  // (methods/privacy/answers.cpp and mechanisms.cpp). The accountant is charged for every answer.
  const Votes votes = count_votes(*predictions, image_classes);
  const Indices questions = autodiff::range(0, votes.size());
  Rng noise = rng.stream("noise");
  const NoisyAnswers answers = ask(votes, questions, options.budget, accountant, noise);  // (step6)

  // Step 7: the PATE analysis. The accountant gives two values of ε: one for any votes at all, and
  // a smaller one for these votes (methods/privacy/costs.cpp). The first is the tutorial's 1451.5.
  // Its second, 1.475, is a mistake: it passes labels for row numbers, so it counts only the votes
  // on images 0 to 9. We count them all.
  report_privacy(run.report, accountant);  // (step7)
  save_votes(run, votes, std::span(questions).first(accountant.queries()));

  // For comparison, a network with no privacy learns all the private images, on a second thread.
  const size_t baseline_epochs = options.baseline ? options.epochs : 0;
  cli::Progress progress = run.progress("student", options.epochs + baseline_epochs);
  Baseline baseline;
  std::future<void> baseline_trained = cli::in_background(run.threads, [&] {
    baseline = train_baseline(digits, data, baseline_epochs, rng, progress);
  });

  // Steps 8 and 9: the public images take the noisy labels, and the student learns from those.
  History student;
  train_student(public_images, answers, options.epochs, rng.stream("student"),
                recorder(student, data.test, progress));

  const size_t all = answers.rows().size();
  LearningCurve curve = with_fewer_answers(data, answers, options.epochs, rng.stream("student"));
  curve.points.push_back({all, student.grades.back().accuracy});
  baseline_trained.get();

  report_teachers(run.report,
                  {data, *predictions, votes, answers, accountant, curve, student, baseline},
                  fmt::format("The tutorial's PATE: {} teachers learn apart, their noisy vote "
                              "labels {} public images, and a student learns from those labels.",
                              options.teachers, all));
  return true;
}

}  // namespace pate
