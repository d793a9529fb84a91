// Each kernel beside its plain twin, and beside the rate of one large product in OpenBLAS.
#include <benchmark/benchmark.h>

#include "autodiff/plain_kernels.hpp"
#include "nn/random.hpp"

namespace {

using namespace autodiff;

void add(const std::string& name, double operations, const std::function<Tensor()>& kernel) {
  benchmark::RegisterBenchmark(name.c_str(), [=](benchmark::State& state) {
    for ([[maybe_unused]] auto _ : state) benchmark::DoNotOptimize(kernel());
    state.counters["operations"] = operations;
  })->Unit(benchmark::kMillisecond);
}

template <class Kernel, class... Arguments>
void add_pair(const std::string& name, double operations, Kernel tuned, Kernel twin,
              const Arguments&... arguments) {
  add("tuned/" + name, operations, [=] { return tuned(arguments...); });
  add("plain/" + name, operations, [=] { return twin(arguments...); });
}

// The shapes are those of ALFR's first layer and of the tutorial's second convolution.
bool register_kernels() {
  nn::Rng rng{0};
  const Tensor square = rng.normal({640, 640});
  add("gemm", 2.0 * 640 * 640 * 640, [=] { return dot(square, square); });

  const Tensor rows = rng.normal({128, 102}), weights = rng.normal({102, 64}),
               hidden = rng.normal({128, 64});
  const double product = 2.0 * 128 * 102 * 64;
  add_pair("dot", product, dot, plain::dot, rows, weights);
  add_pair("dot_plus", product, dot_plus, plain::dot_plus, rows, weights, rng.normal({64}));
  add_pair("transposed_copy", weights.size(), transposed_copy, plain::transposed_copy, weights);
  add_pair("take_rows", rows.size(), take_rows, plain::take_rows, rows, rng.permutation(128));
  add_pair("broadcast_to", hidden.size(), broadcast_to, plain::broadcast_to, rng.normal({64}),
           hidden.shape());
  add_pair("sum_to", hidden.size(), sum_to, plain::sum_to, hidden, Shape{64}, 1.0);
  add_pair("where_positive", hidden.size(), where_positive, plain::where_positive, hidden, hidden);

  const Tensor x = rng.normal({32, 10, 12, 12}), filters = rng.normal({20, 10, 5, 5});
  const Convolution c(x.shape(), filters.shape(), 0, 1);
  const Tensor y = rng.normal(c.output_shape()), pooled = window_maxima(y, 2);
  const Tensor g = route_to_maxima(where_positive(rng.normal(pooled.shape()), pooled), y, 2);
  const double products = 2.0 * y.size() * 250;
  add_pair("convolve", products, convolve, plain::convolve, c, x, filters, rng.normal({20}));
  add_pair("convolve_to_input", products, convolve_to_input, plain::convolve_to_input, c, g,
           filters);
  add_pair("convolve_to_weight", products, convolve_to_weight, plain::convolve_to_weight, c, g, x);
  add_pair("window_maxima", y.size(), window_maxima, plain::window_maxima, y, std::size_t{2});
  add_pair("route_to_maxima", y.size(), route_to_maxima, plain::route_to_maxima, pooled, y,
           std::size_t{2});
  return true;
}

[[maybe_unused]] const bool registered = register_kernels();

}  // namespace
