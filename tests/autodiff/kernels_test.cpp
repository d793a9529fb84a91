// Each tuned kernel against its plain twin, on random shapes. Built in float and in double.
#include "autodiff/plain_kernels.hpp"
#include "autodiff/tuned/each_element.hpp"
#include "autodiff/tuned/product.hpp"
#include "harness/testing.hpp"

using namespace testing;
namespace plain = autodiff::plain;

namespace {

constexpr double twin_tolerance = sizeof(Real) == 4 ? 1e-4 : 1e-12;

std::size_t up_to(std::size_t most, Rng& rng) { return 1 + rng.below(most); }

}  // namespace

TEST_CASE("matrix kernels match their twins") {
  Rng rng{1};
  for (int trial = 0; trial < 120; ++trial) {
    const std::size_t m = up_to(90, rng), k = rng.below(30),
                      n = trial % 10 == 0 ? 1 : up_to(70, rng);
    const bool flip_a = (trial & 1) != 0, flip_b = rng.below(2) == 1;
    const Tensor a = rng.normal(flip_a ? Shape{k, m} : Shape{m, k});
    const Tensor b = rng.normal(flip_b ? Shape{n, k} : Shape{k, n});
    const Tensor row = rng.normal({n});
    CAPTURE(m, k, n, flip_a, flip_b);
    const Tensor z = autodiff::dot({a, flip_a}, {b, flip_b});
    CHECK(gap(z, plain::dot({a, flip_a}, {b, flip_b})) < twin_tolerance);
    CHECK(gap(autodiff::dot_plus({a, flip_a}, {b, flip_b}, row),
              plain::dot_plus({a, flip_a}, {b, flip_b}, row)) < twin_tolerance);
    CHECK(gap(autodiff::transposed_copy(z), plain::transposed_copy(z)) == 0);
    const Tensor values = rng.normal(z.shape());
    CHECK(gap(autodiff::where_positive(z, values), plain::where_positive(z, values)) == 0);
    CHECK(gap(autodiff::relu_dot_plus({a, flip_a}, {b, flip_b}, row),
              plain::relu_dot_plus({a, flip_a}, {b, flip_b}, row)) < twin_tolerance);
    CHECK(gap(autodiff::dot_where_positive(values, {a, flip_a}, {b, flip_b}),
              plain::dot_where_positive(values, {a, flip_a}, {b, flip_b})) < twin_tolerance);
    const Indices rows = rng.sample(rng.below(20), m);
    CHECK(gap(autodiff::take_rows(z, rows), plain::take_rows(z, rows)) == 0);
    Tensor total = z, plain_total = z;
    autodiff::add_to(total, values);
    plain::add_to(plain_total, values);
    CHECK(gap(total, plain_total) == 0);
  }
}

TEST_CASE("tiles of every height and width cover their product") {
  Rng rng{8};
  for (std::size_t m = 8; m < 46; ++m) {
    const std::size_t n = m % 4 == 0 ? 512 + up_to(70, rng) : 64 + up_to(64, rng);
    const Tensor a = rng.normal({m, 2}), b = rng.normal({2, n}), row = rng.normal({n});
    CAPTURE(m, n);
    CHECK(gap(autodiff::relu_dot_plus(a, b, row), plain::relu_dot_plus(a, b, row)) <
          twin_tolerance);
  }
}

TEST_CASE("a product that skips zeros matches its twin") {
  Rng rng{9};
  for (int trial = 0; trial < 12; ++trial) {
    const std::size_t m = 7 + up_to(9, rng), k = 31 + up_to(110, rng), n = 128 + rng.below(20);
    const bool flip = trial % 2 == 1;
    Tensor a = rng.normal(flip ? Shape{k, m} : Shape{m, k});
    for (Real& element : a.storage()) element *= rng.below(30) == 0;
    const Tensor b = rng.normal({k, n}), row = rng.normal({n}), gate = rng.normal({m, n});
    CAPTURE(m, k, n, flip);
    const Indices starts = autodiff::tuned::evenly(k, n);
    REQUIRE(autodiff::tuned::skipping_pays({{a.data(), m, k}, {b.data(), starts}, n, {}, nullptr}));
    CHECK(gap(autodiff::relu_dot_plus({a, flip}, b, row), plain::relu_dot_plus({a, flip}, b, row)) <
          twin_tolerance);
    CHECK(gap(autodiff::dot_where_positive(gate, {a, flip}, b),
              plain::dot_where_positive(gate, {a, flip}, b)) < twin_tolerance);
  }
}

TEST_CASE("skipping zeros loses no NaN") {
  Tensor a = autodiff::zeros({8, 40}), b = autodiff::full({40, 128}, 1);
  a(3, 39) = std::numeric_limits<Real>::quiet_NaN();
  CHECK(std::isnan(autodiff::dot(a, b)(3, 0)));
  CHECK(autodiff::dot(a, b)(4, 7) == 0);
  b(20, 7) = std::numeric_limits<Real>::infinity();
  CHECK(std::isnan(autodiff::dot(a, b)(4, 7)));
}

TEST_CASE("the quick square root undoes the square of any float") {
  Rng rng{10};
  std::vector<float> roots{0, std::numeric_limits<float>::min(), std::numeric_limits<float>::max()};
  for (int n = -126; n < 128; ++n) roots.push_back(std::ldexp(1 + 0.99 * rng.uniform(), n));
  for (const double root : roots) {
    CHECK(std::abs(autodiff::square_root(root * root) - root) <= 0x1p-23 * root);
  }
  CHECK(std::isnan(autodiff::square_root(std::numeric_limits<double>::quiet_NaN())));
}

TEST_CASE("very wide and very deep products match their twin") {
  Rng rng{5};
  const Tensor narrow = rng.normal({67, 9}, 0.1), wide = rng.normal({67, 1900}, 0.1),
               down = rng.normal({1900, 9});
  const Tensor row = rng.normal({9});
  using autodiff::transposed;
  CHECK(gap(autodiff::dot_plus(wide, down, row), plain::dot_plus(wide, down, row)) <
        twin_tolerance);
  CHECK(gap(autodiff::dot(transposed(wide), narrow), plain::dot(transposed(wide), narrow)) <
        twin_tolerance);
  CHECK(gap(autodiff::dot(narrow, transposed(down)), plain::dot(narrow, transposed(down))) <
        twin_tolerance);
  const Tensor flat = plain::transposed_copy(down);
  CHECK(gap(autodiff::dot(wide, transposed(flat)), plain::dot(wide, down)) < twin_tolerance);
  const Tensor long_row = rng.normal({1900});
  CHECK(gap(autodiff::relu_dot_plus(narrow, flat, long_row),
            plain::relu_dot_plus(narrow, flat, long_row)) < twin_tolerance);
  CHECK(gap(autodiff::dot_where_positive(wide, narrow, flat),
            plain::dot_where_positive(wide, narrow, flat)) < twin_tolerance);
}

TEST_CASE("sums that are long enough to be added in pieces match their twins") {
  Rng rng{7};
  constexpr std::size_t depth = 4200;
  for (const std::size_t columns : {1, 3}) {
    for (int flips = 0; flips < 4; ++flips) {
      const bool flip_a = flips % 2 == 1, flip_b = flips / 2 == 1;
      const Tensor a = rng.normal(flip_a ? Shape{depth, 2} : Shape{2, depth}, 0.1);
      const Tensor b = rng.normal(flip_b ? Shape{columns, depth} : Shape{depth, columns}, 0.1);
      const Tensor row = rng.normal({columns});
      CHECK(gap(autodiff::dot_plus({a, flip_a}, {b, flip_b}, row),
                plain::dot_plus({a, flip_a}, {b, flip_b}, row)) < twin_tolerance);
    }
  }
  const std::vector<std::pair<Shape, Shape>> images_and_filters{{{1, 1, 70, 70}, {2, 1, 2, 2}},
                                                                {{depth, 1, 2, 3}, {2, 1, 2, 2}},
                                                                {{2, 1100, 2, 3}, {2, 1100, 2, 2}},
                                                                {{2, 1, 2, 3}, {depth, 1, 2, 2}}};
  for (const auto& [x_shape, weight_shape] : images_and_filters) {
    const autodiff::Convolution c(x_shape, weight_shape, 0, 1);
    const Tensor x = rng.normal(x_shape, 0.1), weight = rng.normal(weight_shape, 0.1);
    const Tensor bias = rng.normal({c.filters}), g = rng.normal(c.output_shape(), 0.1);
    CHECK(gap(convolve(c, x, weight, bias), plain::convolve(c, x, weight, bias)) < twin_tolerance);
    CHECK(gap(convolve_to_input(c, g, weight), plain::convolve_to_input(c, g, weight)) <
          twin_tolerance);
    CHECK(gap(convolve_to_weight(c, g, x), plain::convolve_to_weight(c, g, x)) < twin_tolerance);
  }
}

TEST_CASE("a fused ReLU lets NaN through, so that a diverged run is noticed") {
  Tensor a = autodiff::full({9, 3}, 1);
  a(4, 1) = std::numeric_limits<Real>::quiet_NaN();
  const Tensor z = autodiff::relu_dot_plus(a, autodiff::full({3, 20}, -1), autodiff::zeros({20}));
  CHECK(std::isnan(z(4, 19)));
  CHECK(z(5, 19) == 0);
}

TEST_CASE("broadcasting and summing match their twins") {
  Rng rng{2};
  for (int trial = 0; trial < 200; ++trial) {
    Shape large, small;
    const std::size_t axes = rng.below(5), left_off = rng.below(3);
    for (std::size_t axis = 0; axis < axes; ++axis) {
      large.push_back(up_to(4, rng));
      if (axis >= left_off) small.push_back(rng.below(2) == 0 ? 1 : large.back());
    }
    INFO(autodiff::describe(small) << " to " << autodiff::describe(large));
    const Tensor x = rng.normal(small), g = rng.normal(large);
    CHECK(gap(autodiff::broadcast_to(x, large), plain::broadcast_to(x, large)) == 0);
    CHECK(gap(autodiff::sum_to(g, small), plain::sum_to(g, small)) < twin_tolerance);
    CHECK(gap(autodiff::sum_to(g, small, 0.3), plain::sum_to(g, small, 0.3)) < twin_tolerance);
    const Tensor h = rng.normal(large);
    CHECK(gap(autodiff::sum_of_products(g, h), plain::sum_of_products(g, h)) < twin_tolerance);
  }
}

TEST_CASE("convolution kernels match their twins, with dense and sparse gradients") {
  Rng rng{3};
  for (int trial = 0; trial < 60; ++trial) {
    const Shape weight_shape{up_to(10, rng), up_to(9, rng), up_to(3, rng), up_to(4, rng)};
    const Shape x_shape{up_to(2, rng), weight_shape[1], 4 + up_to(5, rng), 6 + up_to(14, rng)};
    const autodiff::Convolution c(x_shape, weight_shape, rng.below(3), up_to(2, rng));
    const Tensor x = rng.normal(x_shape), weight = rng.normal(weight_shape),
                 bias = rng.normal({c.filters});
    Tensor g = rng.normal(c.output_shape());
    for (Real& element : g.storage()) element *= trial % 2 == 0 || rng.below(8) == 0;
    CAPTURE(trial);
    CHECK(gap(convolve(c, x, weight, bias), plain::convolve(c, x, weight, bias)) < twin_tolerance);
    CHECK(gap(convolve_to_input(c, g, weight), plain::convolve_to_input(c, g, weight)) <
          twin_tolerance);
    CHECK(gap(convolve_to_weight(c, g, x), plain::convolve_to_weight(c, g, x)) < twin_tolerance);
  }
}

TEST_CASE("a convolution that keeps the image's size has the gradient of its twin") {
  Rng rng{6};
  for (int trial = 0; trial < 30; ++trial) {
    const std::size_t side = 1 + 2 * rng.below(3), dilation = up_to(3, rng);
    const Tensor weight = rng.normal({up_to(7, rng), up_to(5, rng), side, side});
    const Shape x_shape{up_to(2, rng), weight.shape(1), up_to(6, rng), up_to(40, rng)};
    const autodiff::Convolution c(x_shape, weight.shape(), side / 2 * dilation, dilation);
    const Tensor g = rng.normal(c.output_shape());
    CAPTURE(trial);
    CHECK(gap(convolve_to_input(c, g, weight), plain::convolve_to_input(c, g, weight)) <
          twin_tolerance);
  }
}

TEST_CASE("pooling kernels match their twins, ties included") {
  Rng rng{4};
  for (int trial = 0; trial < 60; ++trial) {
    const std::size_t size = up_to(5, rng);
    Tensor x =
        rng.normal({up_to(2, rng), up_to(3, rng), size + rng.below(9), size + rng.below(40)});
    for (Real& element : x.storage()) element = std::round(2 * element);
    const Tensor y = autodiff::window_maxima(x, size);
    const Tensor g = rng.normal(y.shape());
    CHECK(gap(y, plain::window_maxima(x, size)) == 0);
    CHECK(gap(autodiff::route_to_maxima(g, x, size), plain::route_to_maxima(g, x, size)) == 0);
  }
}
