#include "data/splits.hpp"

#include <algorithm>

namespace io {

static SplitRows in_table_order(SplitRows rows) {
  for (Indices* part : rows.parts()) std::ranges::sort(*part);
  return rows;
}

SplitRows random_split(const Dataset& dataset, const nn::Rng& rng) {
  return in_table_order(fairness::split_rows(dataset.table.rows(), dataset.train_rows, rng));
}

std::shared_ptr<const fairness::Split> SplitCache::get(std::size_t number) {
  const std::lock_guard lock(mutex_);
  if (!latest_ || number != number_) {
    const SplitRows rows = random_split(dataset_, rng_.stream("split", number));
    latest_ = std::make_shared<fairness::Split>(encode(dataset_, rows, false));
    number_ = number;
  }
  return latest_;
}

SplitRows stratified_split(const Marks& y, const Marks& s, nn::Rng rng) {
  Indices order = rng.permutation(s.of_row.size());
  std::erase_if(order, [&](std::size_t row) { return s.of_row[row] == Marks::missing; });
  std::ranges::stable_sort(order, {}, [&](std::size_t row) {
    return std::pair(s.of_row[row], y.of_row.empty() ? 0 : y.of_row[row]);
  });

  // Deal down the sorted list, holding out a row whenever the share held out falls behind.
  const double share = std::min(0.3, 40'000.0 / order.size());
  SplitRows rows;
  for (std::size_t i = 0, held = 0; i < order.size(); ++i) {
    const bool hold_out = held + 1 <= share * (i + 1);
    (!hold_out ? rows.train : held++ % 2 == 0 ? rows.validation : rows.test).push_back(order[i]);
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

}  // namespace io
