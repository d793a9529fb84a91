// Numbered random splits of one table. Each is encoded when it is asked for, from any thread, and
// only the latest is kept.
#pragma once

#include <memory>
#include <mutex>

#include "support/encoding/dataset.hpp"

namespace study {

class PairedSplits {
 public:
  PairedSplits(const tables::Dataset& dataset, nn::Rng rng) : dataset_(dataset), rng_(rng) {}

  std::shared_ptr<const fairness::Split> get(std::size_t number) {
    const std::lock_guard lock(mutex_);
    if (!latest_ || number != latest_number_) {
      const tables::SplitRows rows = random_split(dataset_, rng_.stream("split", number));
      latest_ = std::make_shared<fairness::Split>(encode(dataset_, rows, /*bins=*/false));
      latest_number_ = number;
    }
    return latest_;
  }

 private:
  const tables::Dataset& dataset_;
  nn::Rng rng_;
  std::mutex mutex_;
  std::size_t latest_number_ = 0;
  std::shared_ptr<const fairness::Split> latest_;
};

}  // namespace study
