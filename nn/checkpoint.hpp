// Training's state in a NumPy .npz file, which numpy.load opens. The parameters come first, in the
// order of the list, as "0.weight", "1.bias" and so on. An optimizer's arrays begin "optimizer.".
#pragma once

#include <filesystem>

#include "nn/optim.hpp"

namespace nn {

using autodiff::Parameters;

// If any of these throws, the file, the parameters and the optimizer are as they were.
void save_parameters(const Parameters& parameters, const std::filesystem::path& path);
void load_parameters(const Parameters& parameters, const std::filesystem::path& path);

// The same with the settings and the memory of an optim::Adam or optim::Sgd, to resume a run.
template <class Optimizer>
void save_checkpoint(const Parameters& parameters, const Optimizer& optimizer,
                     const std::filesystem::path& path);
template <class Optimizer>
void load_checkpoint(const Parameters& parameters, Optimizer& optimizer,
                     const std::filesystem::path& path);

}  // namespace nn
