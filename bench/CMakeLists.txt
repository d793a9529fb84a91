find_package(benchmark REQUIRED)

add_executable(benchmarks main.cpp checkpointing.cpp kernels.cpp profile.cpp tape.cpp workloads.cpp)
set_target_properties(benchmarks PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${CMAKE_CURRENT_BINARY_DIR})
target_link_libraries(benchmarks PRIVATE blindfold::fairness blindfold::images blindfold::privacy
                      blindfold::generated blindfold::io benchmark::benchmark ${CMAKE_DL_LIBS})
blindfold_glue(benchmarks)

# No test times anything: this only shows that every benchmark runs.
add_test(NAME benchmarks_run COMMAND benchmarks --benchmark_min_time=0.001)
