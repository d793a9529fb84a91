#include "commands/preparation.hpp"

#include <algorithm>

#include "autodiff/kernels.hpp"
#include "data/errors.hpp"
#include "data/limits.hpp"
#include "data/splits.hpp"
#include "fairness/metrics.hpp"

namespace commands {
namespace {

using autodiff::Indices;
using autodiff::Real;
using autodiff::Tensor;
using std::size_t;

bool has_two_groups(const io::Marks& s, const Indices& rows) {
  return std::ranges::any_of(rows, [&](size_t row) { return s.of_row[row] != s.of_row[rows[0]]; });
}

}  // namespace

io::Encoded prepare(cli::Run& run, const io::Dataset& dataset, bool bins) {
  const io::Marks& s = dataset.s;
  const std::string column = io::shown(dataset.table.form.names[s.column]);
  if (const size_t unknown = s.count(io::Marks::missing); unknown > 0) {
    run.warn(fmt::format("left out {} row(s) with nothing in column {}", unknown, column));
  }
  io::SplitRows rows = stratified_split(dataset.y, s, run.rng().stream("split"));
  if (!has_two_groups(s, rows.train) || !has_two_groups(s, rows.validation) ||
      !has_two_groups(s, rows.test)) {
    io::fail("column {} has too few rows in a group to hold any out; each needs at least 7",
             column);
  }

  io::Encoder encoder = learn_encoder(dataset, rows.train, bins);
  const size_t width = encoder.width();
  const size_t most_rows = io::limits::encoded_values / width;
  if (rows.train.size() > most_rows) {
    run.warn(
        fmt::format("at {} features a row, only {} of the {} training rows fit in memory; they "
                    "were drawn at random",
                    width, most_rows, rows.train.size()));
    rows.train = io::at_most(most_rows, rows.train, run.rng().stream("sample"));
  }
  return encode(dataset, rows, std::move(encoder));
}

// A category is scored by how often it is positive in training; the check is on validation rows.
void warn_of_giveaways(cli::Run& run, const io::Encoded& encoded) {
  const fairness::Examples& train = encoded.split.train;
  Indices known = autodiff::range(0, encoded.split.validation.size());
  std::erase_if(known,
                [&](size_t row) { return encoded.split.validation.labelled.flat(row) == 0; });
  const fairness::Examples check = encoded.split.validation.take(known);
  const Tensor positives = autodiff::dot(autodiff::transposed(train.x), train.y);
  const Tensor totals = autodiff::dot(autodiff::transposed(train.x), train.labelled);

  size_t offset = 0;
  for (const io::Feature& feature : encoded.encoder.features) {
    Tensor weights = autodiff::zeros(totals.shape());
    weights.flat(offset) = 1;
    for (size_t j = offset; feature.categories.size() > 2 && j < offset + feature.width(); ++j) {
      weights.flat(j) = (positives.flat(j) + Real{0.5}) / (totals.flat(j) + 1);
    }
    offset += feature.width();
    if (std::abs(fairness::auc(autodiff::dot(check.x, weights), check.y) - 0.5) > 0.46) {
      run.warn(fmt::format(
          "column {} nearly equals the label; --drop it unless it is known before the decision",
          io::shown(feature.name)));
    }
  }
}

}  // namespace commands
