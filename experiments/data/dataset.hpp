// A table with its roles settled, and the step from there to the tensors that the methods see.
#pragma once

#include <mutex>

#include "data/encoder.hpp"
#include "data/roles.hpp"
#include "fairness/examples.hpp"

namespace io {

using SplitRows =
    fairness::ThreeWay<Indices>;  // Each in the table's order, which is faster to read.

struct Dataset {
  std::string name;
  bool generated = false;
  Table table{};
  Marks y{}, s{};
  EncoderPlan plan{};
  std::size_t train_rows = 0;
  std::vector<std::string> notes{};
};

// Y and S for these rows, with no X. Where a role was not given, its marks are empty.
fairness::Examples role_tensors(const Marks& y, const Marks& s, const Indices& rows);
fairness::Split role_tensors(const Marks& y, const Marks& s, const SplitRows& rows);

struct Encoded {
  Encoder encoder;
  fairness::Split split;
  Oddities oddities;
};
Encoded encode(const Dataset& dataset, const SplitRows& rows, bool bins);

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
