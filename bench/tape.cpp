// What the tape itself costs: a chain of scalar ops, forwards and backwards.
#include <benchmark/benchmark.h>

#include "autodiff/ops.hpp"

static void tape_nodes(benchmark::State& state) {
  autodiff::Parameter x{autodiff::full({}, 1)};
  for ([[maybe_unused]] auto _ : state) {
    autodiff::Tape tape;
    const autodiff::Var first = tape.read(x);
    autodiff::Var y = first;
    for (int i = 0; i < state.range(0); ++i) y = y + first;
    benchmark::DoNotOptimize(gradient(y, {&x}));
  }
  state.counters["nodes"] = state.range(0);
}
BENCHMARK(tape_nodes)->Arg(1000)->Arg(10'000)->Arg(100'000)->Unit(benchmark::kMillisecond);
