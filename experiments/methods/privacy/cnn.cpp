#include "methods/privacy/cnn.hpp"

#include <algorithm>
#include <cmath>
#include <numbers>

#include "methods/stats/scores.hpp"
#include "nn/losses.hpp"

namespace privacy {

LabelledImages LabelledImages::take(const Indices& rows) const {
  LabelledImages taken{autodiff::take_rows(pixels, rows), {}};
  for (const std::size_t row : rows) taken.labels.push_back(labels[row]);
  return taken;
}

// [step3]
// The tutorial's sizes. Two rounds of convolving and pooling leave 20 channels of 4 × 4.
Cnn::Cnn(Rng rng)
    : conv1(1, 10, 5, rng), conv2(10, 20, 5, rng), fc1(320, 50, rng), fc2(50, image_classes, rng) {}

Var Cnn::operator()(Var x, Rng* dropout) const {
  x = conv2(relu(max_pool2d(conv1(x), 2)));
  if (dropout) x = nn::channel_dropout(x, 0.5, *dropout);
  x = relu(fc1(nn::flatten(relu(max_pool2d(x, 2)))));
  if (dropout) x = nn::dropout(x, 0.5, *dropout);
  return log_softmax(fc2(x));
}
// [/step3]

nn::Parameters Cnn::parameters() {
  return nn::join({conv1.parameters(), conv2.parameters(), fc1.parameters(), fc2.parameters()});
}

// [learn]
double learn(Cnn& model, optim::Adam& adam, const LabelledImages& batch, Rng& rng) {
  nn::Tape tape;
  const Var loss =
      nn::negative_log_likelihood(model(tape.constant(batch.pixels), &rng), batch.labels);
  adam.descend(model.parameters(), gradient(loss, model.parameters()));
  return loss.item();
}
// [/learn]

// Sixteen images' feature maps fit in the processor's cache.
Tensor log_probabilities(const Cnn& model, const Tensor& pixels) {
  return nn::evaluate([&](Var x) { return model(x); }, pixels, 16);
}

Indices predict(const Cnn& model, const Tensor& pixels) {
  return nn::argmax(log_probabilities(model, pixels));
}

Grade grade(const Cnn& model, const LabelledImages& images) {
  nn::Tape tape;
  const Var scores = tape.constant(log_probabilities(model, images.pixels));
  return {nn::negative_log_likelihood(scores, images.labels).item(),
          stats::agreement(nn::argmax(scores.value()), images.labels)};
}

Cnn train_cnn(const LabelledImages& images, const Schedule& schedule, const Rng& parent,
              const AfterEpoch& after_epoch) {
  const std::size_t count = images.labels.size();
  Cnn model(parent.stream("weights"));
  Rng rng = parent.stream("training");
  optim::Adam adam(schedule.rate);
  for (std::size_t epoch = 0; epoch < schedule.epochs; ++epoch) {
    const Indices order = schedule.shuffle ? rng.permutation(count) : autodiff::range(0, count);
    double total_loss = 0;
    for (std::size_t first = 0; first < count; first += schedule.batch) {
      const std::size_t last = std::min(first + schedule.batch, count);
      LabelledImages batch = images.take({order.begin() + first, order.begin() + last});
      if (schedule.augment) batch.pixels = schedule.augment(batch.pixels, rng);
      const double done = (epoch + static_cast<double>(first) / count) / schedule.epochs;
      if (schedule.cosine_decay) {
        adam.rate = schedule.rate * (1 + std::cos(std::numbers::pi * done)) / 2;
      }
      total_loss += (last - first) * learn(model, adam, batch, rng);
    }
    if (after_epoch) after_epoch(model, total_loss / count);
  }
  return model;
}

}  // namespace privacy
