#include "nn/checkpoint.hpp"

#include "harness/scratch.hpp"
#include "harness/testing.hpp"

using namespace testing;

TEST_CASE("parameters of every rank survive their file") {
  const Scratch scratch;
  Rng rng{0};
  for (const Shape& shape : {Shape{}, Shape{1}, Shape{3, 2}, Shape{0, 2}, Shape{2, 1, 3, 2}}) {
    Parameter a{rng.normal(shape)}, b{rng.normal({4})}, c{zeros(shape)}, d{zeros({4})};
    nn::save_parameters({&a, &b}, scratch.folder / "p.npy");
    nn::load_parameters({&c, &d}, scratch.folder / "p.npy");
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
  const std::filesystem::path path = scratch.folder / "p.npy";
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
  for (std::size_t length = 0; length < bytes.size(); length += 3) {
    const std::filesystem::path cut = scratch.file("cut.npy", bytes.substr(0, length));
    CHECK(
        refuses([&] { nn::load_parameters(model.parameters(), cut); }, {"cannot load", "cut.npy"}));
  }
  CHECK(gap(model.layers[0].weight.value, before) == 0);
}
