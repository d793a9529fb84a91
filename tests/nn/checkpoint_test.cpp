#include "nn/checkpoint.hpp"

#include "harness/scratch.hpp"
#include "harness/testing.hpp"

using namespace testing;

TEST_CASE("parameters of every rank survive their file") {
  const Scratch scratch;
  Rng rng{0};
  for (const Shape& shape : {Shape{}, Shape{1}, Shape{3, 2}, Shape{0, 2}, Shape{2, 1, 3, 2}}) {
    Parameter a{rng.normal(shape)}, b{rng.normal({4})}, c{zeros(shape)}, d{zeros({4})};
    nn::save_parameters({&a, &b}, scratch.folder / "p.npz");
    nn::load_parameters({&c, &d}, scratch.folder / "p.npz");
    CHECK(gap(c.value, a.value) == 0);
    CHECK(gap(d.value, b.value) == 0);
  }
}

TEST_CASE("an array that NumPy saved by columns is read in its true order") {
  const Scratch scratch;
  std::string header = "{'descr': '<f4', 'fortran_order': True, 'shape': (2, 3), }";
  header.resize(117, ' ');
  const std::array<float, 6> by_columns{1, 4, 2, 5, 3, 6};
  const std::string bytes =
      std::string("\x93NUMPY\1\0\x76\0", 10) + header + '\n' +
      std::string(reinterpret_cast<const char*>(by_columns.data()), sizeof by_columns);
  Parameter p{zeros({2, 3})};
  nn::load_parameters({&p}, scratch.file("p.npy", bytes));
  CHECK(gap(p.value, tensor({2, 3}, {1, 2, 3, 4, 5, 6})) == 0);
}

TEST_CASE("a file that does not fit changes no parameter") {
  const Scratch scratch;
  Rng rng{0};
  nn::Mlp saved = nn::mlp({2, 3, 1}, rng), model = nn::mlp({2, 3, 1}, rng),
          wider = nn::mlp({2, 3, 2}, rng);
  const Tensor before = model.layers[0].weight.value;
  const std::filesystem::path path = scratch.folder / "p.npz";
  nn::save_parameters(saved.parameters(), path);
  CHECK(refuses([&] { nn::load_parameters(wider.parameters(), path); },
                {"layer 2", "(3,1) and (3,2)"}));
  CHECK(refuses([&] { nn::load_parameters(model.layers[0].parameters(), path); }, {"larger"}));
  CHECK(refuses([&] { nn::load_parameters(model.parameters(), scratch.folder / "none"); },
                {"cannot open"}));
  CHECK(refuses([&] { nn::save_parameters(model.parameters(), scratch.folder / "no" / "p"); },
                {"cannot write"}));
  std::ifstream file(path, std::ios::binary);
  const std::string bytes(std::istreambuf_iterator<char>(file), {});
  for (std::size_t length = 0; length < bytes.size(); length += 7) {
    const std::filesystem::path cut = scratch.file("cut.npz", bytes.substr(0, length));
    CHECK(
        refuses([&] { nn::load_parameters(model.parameters(), cut); }, {"cannot load", "cut.npz"}));
  }
  std::string damaged = bytes;
  damaged[bytes.find("PK", 2) - 1] ^= 1;  // The last byte of the first array.
  CHECK(refuses([&] { nn::load_parameters(model.parameters(), scratch.file("bit.npz", damaged)); },
                {"damaged"}));
  optim::Adam adam;
  CHECK(refuses([&] { nn::load_checkpoint(model.parameters(), adam, path); }, {"no optimizer"}));
  nn::save_checkpoint(saved.parameters(), optim::Sgd(7), path);
  CHECK(refuses([&] { nn::load_checkpoint(model.parameters(), adam, path); }, {"of this kind"}));
  CHECK(adam.rate == optim::Adam().rate);
  CHECK(gap(model.layers[0].weight.value, before) == 0);
}

static void check_resumes_exactly(auto optimizer, auto fresh) {
  const Scratch scratch;
  Rng rng{0};
  Parameter p{rng.normal({3, 2})}, resumed{zeros({3, 2})};
  for (int step = 0; step < 5; ++step) optimizer.descend({&p}, {rng.normal({3, 2})});
  nn::save_checkpoint({&p}, optimizer, scratch.folder / "run.npz");
  nn::load_checkpoint({&resumed}, fresh, scratch.folder / "run.npz");
  for (int step = 0; step < 5; ++step) {
    const Tensor g = rng.normal({3, 2});
    optimizer.descend({&p}, {g});
    fresh.descend({&resumed}, {g});
  }
  CHECK(gap(resumed.value, p.value) == 0);
  CHECK(fresh.steps == 10);
}

TEST_CASE("an optimizer resumes with its settings and its memory, bit for bit") {
  optim::Sgd sgd(0.3);
  sgd.momentum = 0.8;
  check_resumes_exactly(sgd, optim::Sgd(1));
  optim::Adam adam(0.3);
  adam.beta1 = 0.7;
  adam.beta2 = 0.9;
  adam.epsilon = 0.01;
  adam.weight_decay = 0.1;
  check_resumes_exactly(adam, optim::Adam());
}

TEST_CASE("the checkpoints of every release open") {
  const std::filesystem::path folder = BLINDFOLD_TESTS "/fixtures/checkpoints";
  for (const char* file : {"0.1.npy", "0.2.npz"}) {
    nn::Linear layer(zeros({2, 3}), zeros({3}));
    nn::load_parameters(layer.parameters(), folder / file);
    CHECK(gap(layer.weight.value, tensor({2, 3}, {1, 2, 3, 4, 5, 6})) == 0);
    CHECK(gap(layer.bias.value, tensor({3}, {-1, 0.5, 7})) == 0);
  }
  nn::Linear layer(zeros({2, 3}), zeros({3}));
  optim::Adam adam;
  nn::load_checkpoint(layer.parameters(), adam, folder / "0.2.npz");
  CHECK(adam.steps == 1);
  CHECK(gap(adam.mean[1], full({3}, 0.2)) < 1e-6);
  CHECK(gap(adam.mean_square[0](1, 2), 0.004) < 1e-12);
}
