// `pate --recipe gradient`: a linear classifier, trained by noisy gradient descent on public
// features.
#include "autodiff/kernels.hpp"
#include "methods/privacy/noisy_descent.hpp"
#include "nn/losses.hpp"
#include "tutorial_pate/guarantee.hpp"
#include "tutorial_pate/recipes.hpp"

namespace pate {

using namespace privacy;

void gradient_recipe(cli::Run& run, const ImageTask& task) {
  const LabelledImages &train = task.digits.train, &test = task.student_data.test;
  const Embedding embed = embedding_for_classifying(task.student_data.unlabelled, task.features);
  const Tensor test_x = embed(test.pixels);
  const GaussianNoise noise =
      noise_within(noise_on_gradients(test_x.shape(1), image_classes), task.epsilon, task.delta);
  Grading grading(run, task.digits, task.student_data, descent_steps, task.baseline_epochs);

  const auto grade_step = [&](const Tensor& W) {
    nn::Tape tape;
    const Var logits = tape.constant(autodiff::dot(test_x, W));
    grading.add_student_grade({nn::cross_entropy(logits, test.labels).item(),
                               agreement(nn::argmax(logits.value()), test.labels)});
  };
  descend_noisily(embed(train.pixels), train.labels, one_row_each(train.labels.size()),
                  image_classes, noise.sigma, run.rng().stream("noise"), grade_step);

  report_seeded_noise(run, noise, task.delta);
  run.report.sections["mechanism"] = describe_descent(noise, train.labels.size());
  grading.report_to(run.report);
  run.report.notes.emplace_back(
      "The row 'student' is the linear classifier. Each of its steps is an epoch, and a query. Its "
      "features were learned from the public images, which most published figures do without.");
  run.finish();
}

}  // namespace pate
