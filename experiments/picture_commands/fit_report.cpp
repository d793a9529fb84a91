#include "picture_commands/fit_report.hpp"

#include <fmt/format.h>

#include "fairness/metrics.hpp"
#include "images/picture_audit.hpp"
#include "picture_commands/contact_sheet.hpp"

namespace commands {

using namespace images;
using std::size_t;

// The share of each held-out picture that would be replaced.
static std::vector<double> replaced_shares(const Anonymizer& model, const Pile& pile) {
  std::vector<double> shares;
  for (const Album& pieces : pile.held_out) {
    fairness::Tally replaced;
    for (const Gray& piece : pieces) {
      const Gray mask = model.plan(as_tensor({piece})).mask;
      for (const std::uint8_t masked : mask.pixels) replaced.add(masked != 0);
    }
    shares.push_back(replaced.rate());
  }
  return shares;
}

void report_separation(cli::Run& run, const Anonymizer& model, const Pile& text,
                       const Pile& clean) {
  const size_t count = text.held_out.size() + clean.held_out.size();
  Tensor scores = autodiff::zeros({count}), s = scores;
  size_t next = 0;
  for (const auto& [name, pile] :
       {std::pair("with_text", &text), std::pair("without_text", &clean)}) {
    const std::vector<double> shares = replaced_shares(model, *pile);
    fairness::Tally found;
    for (const double share : shares) {
      found.add(share > 0);
      scores.flat(next) = share;
      s.flat(next++) = pile == &text;
    }
    run.report.sections["results"].push_back({{"name", name},
                                              {"held_out", shares.size()},
                                              {"text_found_in", found.rate()},
                                              {"pixels_replaced", stats::mean(shares)}});
  }
  const double auc = fairness::auc(scores, s);
  run.report.sections["classifier"] = {{"auc", auc}, {"threshold", model.classifier.threshold}};
  if (auc < std::clamp(0.5 + fairness::auc_luck(text.held_out.size(), clean.held_out.size()), 0.7,
                       0.95)) {
    run.warn(
        fmt::format("the classifier cannot tell the folders apart (AUC {:.2f} on held-out "
                    "pictures), so this model will miss text; check the folders, or add pictures",
                    auc));
  }
}

void report_samples(cli::Run& run, const Anonymizer& model, Album samples) {
  samples.erase(samples.begin() + std::min<size_t>(samples.size(), 6), samples.end());
  run.report.figures.push_back(
      {"samples.png", "Crops of held-out pictures, before (above) and after.",
       contact_sheet({{"", samples}, {"", censored(model, samples)}}, nullptr)});
  run.report.notes.emplace_back(
      "This report shows some of your pictures with their text: keep it as private as they are.");
}

}  // namespace commands
