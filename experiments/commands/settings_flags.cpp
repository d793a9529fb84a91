#include "commands/settings_flags.hpp"

namespace commands {

SettingsFlags::SettingsFlags(cli::Flags& flags) {
  flags.number("--alpha", alpha_, {0, 1e6}, "The weight of reconstruction (0.05)");
  flags.number("--beta", beta_, {0, 1e6}, "The weight of hiding S (paper 25, strong 15)");
  flags.number("--gamma", gamma_, {0, 1e6}, "The weight of predicting Y (5)");
  flags.count("--steps", steps_, {1, 10'000'000},
              "The actor's updates (8000; fewer for small tables)");
  flags.count("--batch", batch_, {2, 8192}, "Rows in a minibatch (128)");
  flags.count("--layers", layers_, {1, 8}, "Layers in the encoder, and in the decoder (2)");
  flags.count("--units", units_, {1, 1024}, "Units in a hidden layer (paper 50, strong 64)");
  flags.count("--code", code_, {1, 1024}, "The width of R (paper 50, strong 8, LFR 25)");
  flags.count("--adversary-layers", adversary_layers_, {0, 8}, "The adversary's hidden layers (2)");
  flags.toggle("--gate", gated_, "Use the 90%/60% gate in the paper's recipe");
}

fairness::Settings SettingsFlags::applied_to(fairness::Settings settings) const {
  settings.alpha = alpha_.value_or(settings.alpha);
  settings.beta = beta_.value_or(settings.beta);
  settings.gamma = gamma_.value_or(settings.gamma);
  settings.steps = steps_.value_or(settings.steps);
  settings.batch = batch_.value_or(settings.batch);
  settings.layers = layers_.value_or(settings.layers);
  settings.units = units_.value_or(settings.units);
  settings.code = code_.value_or(settings.code);
  settings.adversary_layers = adversary_layers_.value_or(settings.adversary_layers);
  settings.gated = gated_;
  return settings;
}

}  // namespace commands
