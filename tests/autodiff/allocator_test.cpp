// The memory that tensors live in.
#include <cstdint>
#include <thread>

#include "harness/testing.hpp"

using namespace testing;

TEST_CASE("tensors start on a cache line, and no two that are alive share memory") {
  Rng rng{0};
  std::vector<Tensor> alive(50, autodiff::zeros({1}));
  for (int turn = 0; turn < 2000; ++turn) {
    const std::size_t place = rng.below(alive.size());
    const Tensor& old = alive[place];
    const auto marks = std::ranges::count(old.storage(), static_cast<Real>(place));
    REQUIRE((old.size() == 1 || std::cmp_equal(marks, old.size())));
    alive[place] = autodiff::full({2 + rng.below(turn % 50 == 0 ? 20'000 : 40)}, place);
    REQUIRE(reinterpret_cast<std::uintptr_t>(alive[place].data()) % 64 == 0);
  }
}

TEST_CASE("a tensor outlives the thread that made it, and may die in another", "[threads]") {
  Tensor made;
  std::thread([&] {
    thread_local Tensor freed_as_the_thread_ends = autodiff::zeros({100});
    for (int i = 1; i <= 3; ++i) made = autodiff::full({100}, i);
  }).join();
  CHECK(gap(made, autodiff::full({100}, 3)) == 0);
  std::thread([kept = std::move(made)] {}).join();
}

TEST_CASE("a tensor that no memory could hold is refused") {
  CHECK_THROWS_AS(Tensor::from_shape({SIZE_MAX / 2}), std::bad_alloc);
}

TEST_CASE("a plain xarray converts to a Tensor, and back") {
  const xt::xarray<Real> plain{{1, 2}, {3, 4}};
  Tape tape;
  const xt::xarray<Real> doubled = (2 * tape.constant(plain)).value();
  CHECK(gap(doubled, Tensor{{2, 4}, {6, 8}}) == 0);
}
