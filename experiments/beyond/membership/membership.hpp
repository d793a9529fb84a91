// A membership attack with canaries, and the ε that its success proves (Steinke, Nasr and
// Jagielski, "Privacy Auditing with One (1) Training Run", 2023).
#pragma once

#include "methods/privacy/cnn.hpp"

namespace privacy {

// Each canary is a training image with a wrong label. A coin decides whether it replaces the
// ordinary row, which is the same image with its right label.
struct Canaries {
  LabelledImages ordinary;
  Indices wrong_labels;
  Indices planted;  // 1 or 0. It is all that the attacker does not know.
  Indices rows{};   // Where in the training images each is.
};
Canaries plant_canaries(LabelledImages& training, std::size_t count, Rng rng);
// For a guarantee about a row added or removed: a canary that is not planted leaves no row at all.
LabelledImages without_unplanted(const LabelledImages& training, const Canaries& canaries);

// How much the model prefers each canary's wrong label to its right one.
std::vector<double> suspicion(const Canaries& canaries, const Tensor& logits);
// Guesses "planted" for the most suspicious and "not" for the least, half and half.
std::size_t right_guesses(const std::vector<double>& suspicions, const Indices& planted,
                          std::size_t guesses);

struct Attack {
  std::size_t canaries, guesses, right;
};
// A bound on the chance of doing so well against a mechanism that is (ε, δ)-private.
double chance_of_success(const Attack& attack, double epsilon, double delta);
// The largest ε that the attack refutes with 95% confidence.
double refuted_epsilon(const Attack& attack, double delta);

// A row for each image. Ink runs from 0 to 1, so that a blank pixel moves no weight.
Var as_ink(Var pixels);

// The network without privacy: an MLP on flattened pixels, with room to learn its images by heart.
nn::Mlp train_unprotected(const LabelledImages& images, std::size_t epochs, Rng rng,
                          const std::function<void()>& after_epoch = nullptr);
Tensor logits_of(const nn::Mlp& network, const Tensor& pixels);

}  // namespace privacy
