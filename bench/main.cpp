// Google Benchmark, or `benchmarks --profile WORKLOAD` to see where a workload's time goes.
#include <benchmark/benchmark.h>

#include "autodiff/kernels.hpp"
#include "profile.hpp"
#include "workloads.hpp"

int main(int argc, char** argv) {
  autodiff::tune_for_training();
  if (argc == 3 && std::string_view(argv[1]) == "--profile") {
    print_samples(workloads().at(argv[2])());
    return 0;
  }
  for (const auto& [name, prepare] : workloads()) {
    benchmark::RegisterBenchmark(("workload/" + name).c_str(),
                                 [make = prepare, step = Step()](benchmark::State& state) mutable {
                                   if (!step) step = make();
                                   for ([[maybe_unused]] auto _ : state) step();
                                 })
        ->Unit(benchmark::kMillisecond);
  }
  benchmark::Initialize(&argc, argv);
  if (benchmark::ReportUnrecognizedArguments(argc, argv)) return 2;
  benchmark::RunSpecifiedBenchmarks();
}
