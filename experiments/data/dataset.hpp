// A table with its roles settled, and the step from there to the tensors that the methods see.
#pragma once

#include "data/encoder.hpp"
#include "data/roles.hpp"
#include "fairness/examples.hpp"

namespace io {

// Each part is in the table's order, which is faster to read.
using SplitRows = fairness::ThreeWay<Indices>;

struct Dataset {
  std::string name{};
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
Encoder learn_encoder(const Dataset& dataset, const Indices& train_rows, bool bins);
Encoded encode(const Dataset& dataset, const SplitRows& rows, Encoder encoder);

// Both steps, for a caller that will not need the encoder again.
fairness::Split encode(const Dataset& dataset, const SplitRows& rows, bool bins);

}  // namespace io
