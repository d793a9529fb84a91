// The section spells out what `train_against_adversary` does. The two must not drift apart.
#include "sec5.2_anonymize/experiment.hpp"

#include "harness/testing.hpp"

TEST_CASE("section 5.2 trains the very autoencoder that the shared method does", "[.slow]") {
  cli::Run run("test", "", "", {});
  anonymize::Outcome section = anonymize::experiment(
      run, {.dataset = "generated", .folder = "", .font = "", .classifier_steps = 300, .steps = 3});

  const nn::Rng rng = run.rng();
  images::PatchAutoencoder autoencoder(rng.stream("patch weights"));
  const autodiff::Tensor untrained = autoencoder.parameters()[0]->value;
  train_against_adversary(
      autoencoder, autoencoder.parameters(), section.unpaired, 3, [] { return 0; },
      rng.stream("paper"), [] {});
  CHECK(testing::gap(autoencoder.parameters()[0]->value, untrained) > 0);
  CHECK(testing::gap(autoencoder.parameters()[0]->value,
                     section.autoencoder.parameters()[0]->value) == 0);
}
