// Section 5.1: ALFR against LFR, by random search on paired splits.
#pragma once

#include <optional>
#include <string>

#include "support/cli/run.hpp"

namespace study {

struct Options {
  std::string dataset;  // Adult, or its stand-in, unless another is named.
  std::size_t configs = 100, splits = 5;
  // Ours: a smoothed penalty, a β that comes on slowly and a higher rate make LFR a fair rival.
  bool careful_lfr = true;
  bool lfr_with_defaults = false;      // As section 5 says: Adam's defaults, and nothing else.
  std::optional<std::size_t> steps{};  // In place of each method's own.
};

// False if --shard gave this call only a part of the runs. It then has no report.
bool experiment(cli::Run& run, const Options& options);

}  // namespace study
