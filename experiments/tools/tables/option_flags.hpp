// The flags that change a fairness method's options. One that is not given changes nothing.
#pragma once

#include <optional>

#include "support/cli/flags.hpp"
#include "tools/tables/methods.hpp"

namespace tables {

class OptionFlags {
 public:
  explicit OptionFlags(cli::Flags& flags);
  OptionFlags(const OptionFlags&) = delete;
  OptionFlags& operator=(const OptionFlags&) = delete;

  fairness::AlfrOptions applied_to(fairness::AlfrOptions options) const;
  fairness::LfrOptions applied_to(fairness::LfrOptions options) const;
  fairness::NoisyCodeOptions applied_to(fairness::NoisyCodeOptions options) const;

 private:
  void apply_to_training(auto& options) const;
  void apply_to_networks(auto& options) const;

  std::optional<double> alpha_, beta_, gamma_;
  std::optional<std::size_t> steps_, batch_, layers_, units_, code_, adversary_layers_;
  bool gated_ = false;
};

}  // namespace tables
