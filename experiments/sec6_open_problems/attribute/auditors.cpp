#include "sec6_open_problems/attribute/auditors.hpp"

#include "methods/images/adversary.hpp"
#include "methods/stats/scores.hpp"
#include "support/drawing/gray_pictures.hpp"

namespace attribute {

using namespace fairness;

static images::Gray enlarged(const images::Gray& picture) {
  return photos::resized(picture, images::face_height, images::face_width);
}

std::vector<Finding> audit_pictures(const photos::TwoGroups& outputs, const Components& components,
                                    std::size_t steps, const Rng& rng, const Tick& tick) {
  const auto rows_of = [&](const photos::Grouped& part) {
    return examples(components.of(part.pictures), part.groups);
  };
  const Split rows{rows_of(outputs.train), rows_of(outputs.auditors), rows_of(outputs.test)};
  const Censor as_they_are{.enc = {}, .dec = {}, .pred = {}, .activation = Activation::none};
  std::vector<Finding> findings = audit_release(as_they_are, rows, rng, rng);

  std::array<Pictures, 2> piles;
  for (const photos::Grouped* part : {&outputs.train, &outputs.auditors})
    for (std::size_t i = 0; i < part->groups.size(); ++i)
      piles[part->groups[i]].push_back(enlarged(part->pictures[i]));
  const images::Adversary network =
      images::train_alone(piles[1], piles[0], steps, rng.stream("convolutional"), tick);
  Pictures test;
  for (const images::Gray& picture : outputs.test.pictures) test.push_back(enlarged(picture));
  const Tensor logits = nn::evaluate(network, images::as_tensor(test), 8);
  findings.push_back({"convolutional", stats::auc(logits, rows.test.s), 0, 0});
  return findings;
}

}  // namespace attribute
