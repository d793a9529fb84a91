// A sampling profiler, so that no timer has to be built into the kernels.
#pragma once

#include <functional>

// Repeats `step` for three CPU seconds, and prints "offset file" for each place it was caught at.
void print_samples(const std::function<void()>& step);
