// Our three recipes for private images. `pate --recipe` runs these, and `pate audit` attacks them.
// Each is made first, which settles its noise and may refuse the budget, and is then trained.
#pragma once

#include <string>

#include "beyond/cluster_votes/cluster_votes.hpp"
#include "beyond/label_spreading/few_answers.hpp"
#include "beyond/noisy_descent/noisy_descent.hpp"

namespace pate {

struct RecipeOptions {
  double epsilon = 1, delta = 1e-5;
  privacy::Features features = privacy::Features::gradients;
  std::size_t epochs = 20;
  // For label spreading. They are Papernot et al.'s (2018) for MNIST.
  std::size_t teachers = 250;
  double sigma = 40;
  std::optional<double> noise_multiplier{};  // For DP-SGD, in place of the budget.
};

// Each recipe's budget, unless another is given.
double usual_epsilon(const std::string& recipe);

struct ImageTask {
  const privacy::LabelledImages& private_images;
  const privacy::PublicImages& public_images;
  RecipeOptions options;
  nn::Rng rng;
};

// `strong`: the teachers answer under two hundred questions, and the answers spread.
class LabelSpreading {
 public:
  explicit LabelSpreading(const ImageTask& task);

  // Trains one teacher, and returns its class for each public image.
  autodiff::Indices predictions_of(std::size_t teacher) const;

  struct Trained {
    autodiff::Indices questions;
    privacy::NoisyAnswers answers;
    privacy::Accountant accountant;
    privacy::Graph graph;
    privacy::Cnn student;
  };
  Trained train(const privacy::Votes& votes,
                const privacy::AfterEpoch& after_epoch = nullptr) const;

 private:
  const ImageTask& task_;
  privacy::Accountant unspent_;
};

// `clusters`: one noisy table of counts labels all the public images.
class ClusterVotes {
 public:
  explicit ClusterVotes(const ImageTask& task);

  struct Trained {
    privacy::ClusterVote vote;
    privacy::Cnn student;
  };
  Trained train(const privacy::AfterEpoch& after_epoch = nullptr) const;

  const privacy::GaussianNoise& noise() const { return noise_; }

 private:
  const ImageTask& task_;
  privacy::GaussianNoise noise_;
};

// `gradient`: a linear classifier on public features, trained by noisy gradient descent.
class NoisyDescent {
 public:
  explicit NoisyDescent(const ImageTask& task);

  // Returns W, where the logits are features(pixels) · W.
  nn::Tensor train(const std::function<void(const nn::Tensor& W)>& after_step = nullptr) const;

  nn::Tensor features(const nn::Tensor& pixels) const { return embed_(pixels); }
  const privacy::GaussianNoise& noise() const { return noise_; }

 private:
  const ImageTask& task_;
  privacy::Embedding embed_;
  privacy::GaussianNoise noise_;
};

}  // namespace pate
