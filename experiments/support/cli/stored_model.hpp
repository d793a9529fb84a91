// Opening a model that an earlier run saved.
#pragma once

#include "support/cli/doubts.hpp"
#include "support/io/safetensors.hpp"

namespace cli {

// Warns if the report beside it is of another model.
io::ModelFile read_model(const io::Path& path, Doubts& doubts);

}  // namespace cli
