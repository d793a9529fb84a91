#include "beyond/audit/transfer.hpp"

#include "beyond/audit/probe.hpp"

namespace fairness {

Transfer transfer_accuracy(const Split& all, const Rng& rng) {
  const Split rows = whitened(thinned(all));
  const auto decide = [](const Tensor& logits) -> Tensor {
    return xt::cast<Real>(logits > Real{0});
  };
  const auto validation_score = [&](const Tensor& logits) {
    return assess(decide(logits), rows.validation).accuracy;
  };
  const Tensor logits = probe(rows, rows.train.y, rows.train.weight, 2, validation_score, rng);
  return {assess(decide(logits), rows.test), auc(logits, rows.test.y)};
}

}  // namespace fairness
