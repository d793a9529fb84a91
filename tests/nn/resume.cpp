// `resume FILE STEPS` trains a small network up to that step, carrying on from FILE if it exists.
#include "nn/checkpoint.hpp"
#include "nn/losses.hpp"

int main(int argc, char** argv) {
  if (argc != 3) return 2;
  const std::filesystem::path file = argv[1];
  const std::size_t steps = std::stoul(argv[2]);
  nn::Rng rng{0};
  const nn::Tensor x = rng.normal({64, 3}), y = rng.normal({64, 1});
  nn::Mlp model = nn::mlp({3, 8, 1}, rng);

  // [resume]
  optim::Adam adam(0.01);
  if (exists(file)) nn::load_checkpoint(model.parameters(), adam, file);
  while (adam.steps < steps) {
    const nn::Indices rows = rng.stream("batch", adam.steps).sample(16, x.shape(0));
    nn::Tape tape;
    const nn::Var predicted = model(tape.constant(autodiff::take_rows(x, rows)));
    const nn::Var loss = nn::squared_error(predicted, autodiff::take_rows(y, rows));
    adam.descend(model.parameters(), gradient(loss, model.parameters()));
  }
  nn::save_checkpoint(model.parameters(), adam, file);
  // [/resume]
}
