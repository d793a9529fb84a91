// The tutorial's network for 28 × 28 images, and the loop that trains it.
#pragma once

#include "nn/layers.hpp"
#include "nn/optim.hpp"

namespace privacy {

using nn::Indices;
using nn::Real;
using nn::Rng;
using nn::Tensor;
using nn::Var;

constexpr std::size_t image_side = 28;
constexpr std::size_t image_classes = 10;

// Pixels are (images, 1, 28, 28), from −1 to 1.
struct LabelledImages {
  LabelledImages take(const Indices& rows) const;
  Tensor pixels;
  Indices labels;
};

struct Cnn {
  explicit Cnn(Rng rng);
  // Log-probabilities. Dropout happens only if it is given a generator.
  Var operator()(Var x, Rng* dropout = nullptr) const;
  nn::Parameters parameters();

  nn::Conv2d conv1, conv2;
  nn::Linear fc1, fc2;
};

// One update; returns the minibatch's loss.
double learn(Cnn& model, optim::Adam& adam, const LabelledImages& batch, Rng& rng);
Tensor log_probabilities(const Cnn& model, const Tensor& pixels);
Indices predict(const Cnn& model, const Tensor& pixels);

struct Grade {
  double loss, accuracy;
};
Grade grade(const Cnn& model, const LabelledImages& images);

struct Schedule {
  std::size_t epochs, batch;
  double rate;
  bool shuffle = false;
  bool cosine_decay = false;
  Tensor (*augment)(const Tensor&, Rng&) = nullptr;
};
using AfterEpoch = std::function<void(const Cnn&, double training_loss)>;
Cnn train_cnn(const LabelledImages& images, const Schedule& schedule, const Rng& parent,
              const AfterEpoch& after_epoch = nullptr);

}  // namespace privacy
