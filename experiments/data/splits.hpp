// Which rows train, which validate and which test.
#pragma once

#include <mutex>

#include "data/dataset.hpp"

namespace io {

// The paper's kind of split: at random, with `dataset.train_rows` to train on.
SplitRows random_split(const Dataset& dataset, const nn::Rng& rng);

// Encodes numbered random splits as they are asked for, from any thread, and keeps only the latest.
class SplitCache {
 public:
  SplitCache(const Dataset& dataset, const nn::Rng& rng) : dataset_(dataset), rng_(rng) {}
  std::shared_ptr<const fairness::Split> get(std::size_t number);

 private:
  const Dataset& dataset_;
  nn::Rng rng_;
  std::mutex mutex_;
  std::size_t number_ = 0;
  std::shared_ptr<const fairness::Split> latest_;
};

// For tables of any size: the rows that have an S, with each mix of Y and S spread evenly over the
// parts. Validation and test rows are 15% each, and at most 20,000.
SplitRows stratified_split(const Marks& y, const Marks& s, nn::Rng rng);

// A random `most` of the rows, if there are more than that.
Indices at_most(std::size_t most, const Indices& rows, nn::Rng rng);

}  // namespace io
