// DP-SGD on your own network and your own tensors.
#include <cstdio>

#include "beyond/dpsgd/dpsgd.hpp"
#include "methods/stats/scores.hpp"
#include "nn/losses.hpp"

using namespace privacy;

// A stand-in for your labels: whether a point's two numbers have the same sign.
static Indices labels_of(const Tensor& x) {
  Indices labels;
  for (std::size_t i = 0; i < x.shape(0); ++i) labels.push_back(x(i, 0) * x(i, 1) > 0 ? 1 : 0);
  return labels;
}

int main() {
  Rng rng{0};
  const Tensor x = rng.normal({5000, 2});
  const Indices labels = labels_of(x);

  // [own-network]
  nn::Mlp network = nn::mlp({2, 16, 2}, rng);
  const std::size_t public_count = 5000;  // Roughly, from what may be known of the table.
  const SampledGaussian sampling = usual_sampling(network, public_count, /*steps=*/200);
  const SampledGaussian noise = with_least_noise(sampling, /*epsilon=*/2, /*delta=*/1e-5).value();
  train_dpsgd(network.parameters(), labelled_rows(network, x, labels),
              usual_dpsgd(noise, public_count), Rng::unpredictable());
  // [/own-network]

  const Tensor test_x = rng.normal({1000, 2});
  const bool learned =
      stats::agreement(nn::argmax(nn::evaluate(network, test_x)), labels_of(test_x)) > 0.8;
  std::printf("%s, for an epsilon of %.3f\n", learned ? "It learned" : "It did not learn",
              noise.epsilon(1e-5));
  return learned ? 0 : 1;
}
