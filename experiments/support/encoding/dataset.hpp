// A table with its roles, which of its rows train, validate and test, and the tensors made of them.
#pragma once

#include "methods/fairness/examples.hpp"
#include "support/encoding/encoder.hpp"
#include "support/encoding/roles.hpp"

namespace tables {

// Each part is in the table's order, which is faster to read.
using SplitRows = fairness::ThreeWay<Indices>;

struct Dataset {
  std::string name{};
  bool generated = false;
  Table table{};
  BinaryColumn y{};
  GroupColumn s{};
  EncoderPlan plan{};
  std::vector<std::string> notes{};
  std::optional<std::size_t> person{};  // The column of --person.

  // Only the tables that have a name have these.
  std::size_t train_rows = 0;
  Role second_label{};      // For the transfer experiment.
  BinaryColumn second_y{};  // Its values, once they are withheld from X.
  int paper_figure = 1;     // The one that shows section 5.1's study on this table.
};

// Y and S for these rows, with no X. Where a role was not given, its column is empty.
fairness::Examples role_tensors(const BinaryColumn& y, const GroupColumn& s, const Indices& rows);
fairness::Split role_tensors(const BinaryColumn& y, const GroupColumn& s, const SplitRows& rows);

struct Encoded {
  Encoder encoder;
  fairness::Split split;
  EncodingIssues issues;
  SplitRows rows;
  std::size_t train_people;  // Fewer than the training rows, if some have several.
};
Encoder learn_encoder(const Dataset& dataset, const Indices& train_rows, bool bins);
Encoded encode(const Dataset& dataset, const SplitRows& rows, Encoder encoder);

// Both steps, for a caller that will not need the encoder again.
fairness::Split encode(const Dataset& dataset, const SplitRows& rows, bool bins);

SplitRows in_table_order(SplitRows rows);

// The paper's kind of split: at random, with `dataset.train_rows` to train on.
SplitRows random_split(const Dataset& dataset, const nn::Rng& rng);

}  // namespace tables
