#include "support/encoding/dataset.hpp"

#include <algorithm>
#include <utility>

namespace tables {

fairness::Examples role_tensors(const BinaryColumn& y, const GroupColumn& s, const Indices& rows) {
  const Tensor blank = autodiff::zeros({rows.size(), 1});
  fairness::Examples examples{autodiff::zeros({rows.size(), 0}), blank, blank, blank};
  for (std::size_t i = 0; i < rows.size(); ++i) {
    const int label = y.of_row.empty() ? GroupColumn::missing : y.of_row[rows[i]];
    examples.y.flat(i) = label == 1;
    examples.weight.flat(i) = label != GroupColumn::missing;
    if (!s.of_row.empty()) examples.s.flat(i) = s.of_row[rows[i]];
  }
  return examples;
}

fairness::Split role_tensors(const BinaryColumn& y, const GroupColumn& s, const SplitRows& rows) {
  return {role_tensors(y, s, rows.train), role_tensors(y, s, rows.validation),
          role_tensors(y, s, rows.test)};
}

Encoder learn_encoder(const Dataset& dataset, const Indices& train_rows, bool bins) {
  EncoderPlan plan = dataset.plan;
  plan.bins = bins;
  return learn_encoder(dataset.table, plan, train_rows);
}

Encoded encode(const Dataset& dataset, const SplitRows& rows, Encoder encoder) {
  Encoded e{
      std::move(encoder), role_tensors(dataset.y, dataset.s, rows), {}, rows, rows.train.size()};
  e.split.train.x = e.encoder.encode(dataset.table, rows.train, e.issues);
  e.split.validation.x = e.encoder.encode(dataset.table, rows.validation, e.issues);
  e.split.test.x = e.encoder.encode(dataset.table, rows.test, e.issues);
  return e;
}

fairness::Split encode(const Dataset& dataset, const SplitRows& rows, bool bins) {
  return encode(dataset, rows, learn_encoder(dataset, rows.train, bins)).split;
}

SplitRows in_table_order(SplitRows rows) {
  for (Indices* part : rows.parts()) std::ranges::sort(*part);
  return rows;
}

SplitRows random_split(const Dataset& dataset, const nn::Rng& rng) {
  return in_table_order(fairness::split_rows(dataset.table.rows(), dataset.train_rows, rng));
}

}  // namespace tables
