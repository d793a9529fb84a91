// The jobs that are compared with PyTorch and JAX, through the code that the programs call.
#pragma once

#include <functional>
#include <map>
#include <string>

using Step = std::function<void()>;

// Each entry sets a job up, and returns one step of it.
std::map<std::string, Step (*)()> workloads();
