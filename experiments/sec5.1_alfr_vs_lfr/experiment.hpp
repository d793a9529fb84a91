// Section 5.1: ALFR against LFR, by random search on paired splits.
#pragma once

#include <optional>
#include <string>

#include "support/cli/run.hpp"

namespace study {

struct Options {
  std::string dataset;  // Adult, or its stand-in, unless another is named.
  std::size_t configs = 100, splits = 5;
  bool careful_lfr = true, lfr_with_defaults = false;  // Which ways of training LFR take part.
  std::optional<std::size_t> steps{};                  // In place of each method's own.
};

// False if this call was one shard among several, which has no report.
bool experiment(cli::Run& run, const Options& options);

}  // namespace study
