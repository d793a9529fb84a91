#include "workloads.hpp"

#include "beyond/dpsgd/dpsgd.hpp"
#include "beyond/text_detector/text_detector.hpp"
#include "datasets/generated/digits.hpp"
#include "methods/fairness/alfr.hpp"
#include "methods/images/autoencoders.hpp"
#include "nn/losses.hpp"

namespace {

using autodiff::Tensor;
using nn::Rng;

// One adversary's update and one actor's, on a table the size of Adult. The rates are 0: noise
// would soon silence many units, whose zeros our kernels would then skip.
Step alfr_step_on(Tensor features) {
  struct State {
    Tensor x;
    Rng rng{0};
    fairness::Examples rows{std::move(x), coin(), coin(), autodiff::full({35'000, 1}, 1)};
    fairness::Alfr model{102, {.units = 64, .code = 64}, rng};
    fairness::Alternation game{.theta = model.theta(),
                               .phi = model.phi(),
                               .actor = optim::Adam(0),
                               .adversary = optim::Adam(0)};
    fairness::NextLoss next_loss = [this](fairness::Tape& tape, fairness::Player player) {
      return model.loss(tape, rows.minibatch(128, rng), player);
    };

    Tensor coin() { return xt::round(rng.uniform({35'000, 1}, 0, 1)); }
  };
  return
      [s = std::shared_ptr<State>(new State{std::move(features)})] { s->game.step(s->next_loss); };
}

Step alfr_step() { return alfr_step_on(Rng{1}.normal({35'000, 102})); }

// As in Adult, whose columns are mostly one-hot, about one feature in eight is not zero.
Step one_hot_step() { return alfr_step_on(xt::floor(Rng{1}.uniform({35'000, 102}, 0, 8.0 / 7))); }

Step cnn_step() {
  return [digits = privacy::generated_digits(640, Rng{0}), model = privacy::Cnn(Rng{0}),
          adam = optim::Adam(0.003),
          rng = Rng{0}]() mutable { learn(model, adam, digits.take(rng.sample(32, 640)), rng); };
}

Step cnn_inference() {
  return [pixels = Rng{0}.uniform({9000, 1, 28, 28}, -1, 1), model = privacy::Cnn(Rng{0})] {
    predict(model, pixels);
  };
}

// A 784-128-10 network and a batch of 2,000, as `pate --recipe dpsgd` has on MNIST.
struct DenseBatch {
  Rng rng{0};
  Tensor x = rng.uniform({2000, 784}, 0, 1);
  autodiff::Indices labels = rng.sample(2000, 10);
  nn::Mlp network = nn::mlp({784, 128, 10}, rng);
  optim::Sgd sgd{0};
};

Step plain_dense_step() {
  return [s = DenseBatch{}]() mutable {
    autodiff::Tape tape;
    const autodiff::Var loss = nn::cross_entropy(s.network(tape.constant(s.x)), s.labels);
    s.sgd.descend(s.network.parameters(), gradient(loss, s.network.parameters()));
  };
}

Step private_dense_step() {
  return [s = DenseBatch{}]() mutable {
    const privacy::RowGradients rows = privacy::row_gradients(s.network, s.x, s.labels);
    s.sgd.descend(s.network.parameters(), privacy::noisy_sum(rows, 1, 1, s.rng));
  };
}

// A picture of 2,000 patches, all flagged.
Step autoencoder_step() {
  images::Cells cells;
  for (int i = 0; i < 2000; ++i) cells.push_back({i / 50, i % 50});
  return [cells, x = Rng{0}.uniform({1, 1, 200, 250}, -1, 1),
          model = images::PatchAutoencoder(Rng{0}), adam = optim::Adam()]() mutable {
    autodiff::Tape tape;
    const autodiff::Var loss = nn::squared_error(images::Painter(model)(tape, x, cells), x);
    adam.descend(model.parameters(), gradient(loss, model.parameters()));
  };
}

// The rate is 0, as in alfr_step.
Step detector_step() {
  return [x = Rng{0}.uniform({8, 3, 96, 96}, -1, 1), targets = Rng{1}.uniform({8, 1, 24, 24}, 0, 1),
          model = images::TextDetector(Rng{0}),
          adam = optim::Adam(0)]() mutable { learn(model, adam, x, targets); };
}

}  // namespace

std::map<std::string, Step (*)()> workloads() {
  return {{"alfr_step", alfr_step},
          {"one_hot_step", one_hot_step},
          {"cnn_step", cnn_step},
          {"cnn_inference", cnn_inference},
          {"autoencoder_step", autoencoder_step},
          {"plain_dense_step", plain_dense_step},
          {"private_dense_step", private_dense_step},
          {"detector_step", detector_step}};
}
