#include "tables/dataset.hpp"

#include <algorithm>
#include <utility>

#include "tables/intersections.hpp"

namespace tables {

fairness::Examples role_tensors(const BinaryColumn& y, const GroupColumn& s, const Indices& rows) {
  const Tensor blank = autodiff::zeros({rows.size(), 1});
  fairness::Examples examples{autodiff::zeros({rows.size(), 0}), blank, blank, blank};
  for (std::size_t i = 0; i < rows.size(); ++i) {
    const int label = y.of_row.empty() ? GroupColumn::missing : y.of_row[rows[i]];
    examples.y.flat(i) = label == 1;
    examples.labelled.flat(i) = label != GroupColumn::missing;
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

Encoded with_groups(const Dataset& dataset, const std::vector<Role>& sensitive,
                    const Encoded& blind) {
  Encoder encoder = blind.encoder;
  const std::vector<GroupColumn> parts = parts_of(dataset.s);
  for (std::size_t i = 0; i < parts.size(); ++i) {
    Feature feature =
        learn_encoder(dataset.table, {{{parts[i].column, false}}, {}}, blind.rows.train)
            .features.at(0);
    feature.sensitive = true;
    feature.matches = sensitive[i].values;
    if (!feature.matches.empty()) {
      feature.known = std::exchange(feature.categories, {"no", "yes"});
      feature.spellings = feature.categories;
    }
    encoder.features.push_back(feature);
    std::erase(encoder.role_columns, feature.position);
  }
  Encoded seeing = encode(dataset, blind.rows, std::move(encoder));
  seeing.train_people = blind.train_people;
  return seeing;
}

fairness::Split encode(const Dataset& dataset, const SplitRows& rows, bool bins) {
  return encode(dataset, rows, learn_encoder(dataset, rows.train, bins)).split;
}

static SplitRows in_table_order(SplitRows rows) {
  for (Indices* part : rows.parts()) std::ranges::sort(*part);
  return rows;
}

SplitRows random_split(const Dataset& dataset, const nn::Rng& rng) {
  return in_table_order(fairness::split_rows(dataset.table.rows(), dataset.train_rows, rng));
}

SplitRows stratified_split(const BinaryColumn& y, const GroupColumn& s, nn::Rng rng,
                           const Indices& person_of) {
  Indices order = rng.permutation(s.of_row.size());
  std::erase_if(order, [&](std::size_t row) { return s.of_row[row] == GroupColumn::missing; });
  Indices further_rows;  // Those of each person after their first in this random order.
  if (!person_of.empty()) {
    std::vector<bool> seen(person_of.size());
    for (const std::size_t row : std::exchange(order, {})) {
      if (seen[person_of[row]]) {
        further_rows.push_back(row);
      } else {
        order.push_back(row);
      }
      seen[person_of[row]] = true;
    }
  }
  std::ranges::stable_sort(order, {}, [&](std::size_t row) {
    return std::pair(s.of_row[row], y.of_row.empty() ? 0 : y.of_row[row]);
  });

  // Deal down the sorted list, holding out a row whenever the share held out falls behind.
  constexpr double most_held = 40'000;  // Half of these measure a rate to within a point.
  const double share = std::min(0.3, most_held / order.size());
  SplitRows rows;
  for (std::size_t i = 0, held = 0; i < order.size(); ++i) {
    const bool hold_out = held + 1 <= share * (i + 1);
    if (!hold_out) {
      rows.train.push_back(order[i]);
    } else if (held++ % 2 == 0) {
      rows.validation.push_back(order[i]);
    } else {
      rows.test.push_back(order[i]);
    }
  }
  if (further_rows.empty()) return in_table_order(rows);

  std::vector<bool> trains(person_of.size());
  for (const std::size_t row : rows.train) trains[person_of[row]] = true;
  for (const std::size_t row : further_rows) {
    if (trains[person_of[row]]) rows.train.push_back(row);
  }
  return in_table_order(rows);
}

Indices at_most(std::size_t most, const Indices& rows, nn::Rng rng) {
  if (rows.size() <= most) return rows;
  Indices kept = rng.permutation(rows.size());
  kept.resize(most);
  std::ranges::sort(kept);
  for (std::size_t& row : kept) row = rows[row];
  return kept;
}

}  // namespace tables
