#include "tools/tables/headlines.hpp"

#include <fmt/format.h>

namespace tables {
namespace {

using fairness::Assessment;
using fairness::Criterion;
using fairness::GroupTallies;

struct JudgedRate {
  fairness::Rate rate;
  const char* name;
};

std::vector<JudgedRate> rates_of(Criterion criterion) {
  const JudgedRate true_positive{&GroupTallies::true_positive, "true-positive rates"};
  if (criterion == Criterion::opportunity) return {true_positive};
  if (criterion == Criterion::odds) {
    return {true_positive, {&GroupTallies::false_positive, "false-positive rates"}};
  }
  return {{&GroupTallies::accepted, "rates of positive decisions"}};
}

report::Headline fair_by(const Assessment& model, const JudgedRate& judged, const Subject& subject,
                         std::optional<double> limit) {
  // Conventions. Where positive decisions are rare, a small gap can still be a low ratio, which
  // the four-fifths rule of US employment guidelines catches.
  constexpr double small_gap = 0.05, large_gap = 0.1, four_fifths = 0.8;
  const fairness::Disparity enough = compared(model, judged.rate, subject);
  const bool measured = enough.groups.size() >= 2;
  const fairness::Disparity spread = measured ? enough : disparity_of(model, judged.rate);
  if (spread.groups.size() < 2) {
    return {"Fair", {}, "Too few groups have test rows to be compared. Fit on more rows."};
  }
  std::string gap = fmt::format("By {}, its {} differ by {:.1f} points", subject.sensitive,
                                judged.name, 100 * spread.gap);
  if (spread.gap > 0) gap += ", with " + subject.titles[spread.highest] + " highest";
  const std::string past_limit = gap + ", which is past your limit. Fit again with a lower one.";

  if (measured && finds_gap(model, judged.rate, subject)) {
    const std::string next =
        " Do not decide about people with it; try more rows, or other columns.";
    const bool low_ratio =
        spread.ratio < four_fifths && judged.rate != &GroupTallies::false_positive;
    if (limit && spread.gap > *limit) return {"Fair", false, past_limit};
    if (!limit && spread.gap > small_gap) return {"Fair", false, gap + "." + next};
    if (!limit && low_ratio) {
      return {"Fair", false, gap + ", and the lowest is under four fifths of that." + next};
    }
  }
  if (!measured || spread.interval.high > limit.value_or(0) + large_gap) {
    return {"Fair",
            {},
            gap + ", but the test rows are too few to rule out a large gap. Fit on more rows."};
  }
  if (limit && spread.gap > *limit) return {"Fair", false, past_limit};
  return {"Fair", true,
          gap +
              ". Read below how its errors fall, and check its decisions on new rows with "
              "'discrimination'."};
}

}  // namespace

report::Headline usable_headline(const Assessment& model, const Assessment& majority,
                                 bool balanced) {
  const double accuracy = balanced ? model.balanced_accuracy() : model.accuracy;
  const double baseline = balanced ? 0.5 : majority.accuracy;
  const std::string right = fmt::format(
      "It is right on {:.1f}% of test rows{}, where one answer for everyone gets {:.1f}%",
      100 * accuracy, balanced ? " with the two classes counted equally" : "", 100 * baseline);
  if (model.collapsed || accuracy <= baseline) {
    return {"Usable", false, right + ". Fit on more rows, or on columns that say more."};
  }
  // Balanced accuracy is above 0.5 when positive rows are accepted more often than negative ones.
  const std::vector<stats::Proportion> accepted{
      {model.recall.rate(), static_cast<double>(model.recall.rows)},
      {1 - model.rejection.rate(), static_cast<double>(model.rejection.rows)}};
  const bool clear =
      balanced ? stats::gap_interval(accepted).low > 0 : model.accuracy_interval.low > baseline;
  if (!clear) return {"Usable", {}, right + ", and chance could explain that. Fit on more rows."};
  return {"Usable", true, right + ". Score new rows with 'predict'."};
}

// The worst of the criterion's rates decides: a no, and then one that was not measured.
report::Headline fair_headline(const Assessment& model, const Subject& subject, Criterion criterion,
                               std::optional<double> limit) {
  if (model.collapsed) {
    return {"Fair",
            {},
            "Everyone gets the same decision, so its gap of 0 is no merit. Make it usable first."};
  }
  std::vector<report::Headline> lines;
  for (const JudgedRate& rate : rates_of(criterion)) {
    lines.push_back(fair_by(model, rate, subject, limit));
  }
  return std::ranges::min(lines, {}, [](const report::Headline& line) {
    return std::pair(line.answer.value_or(true), line.answer.has_value());
  });
}

report::Headline not_private_headline(const Disclosure& disclosure, bool noisy) {
  const AuditResult& audit = disclosure.audit;
  const std::string auc = fmt::format("an auditor's AUC is {:.2f}", audit.auc);
  const std::string command = disclosure.order_tells ? "'transform --shuffle'" : "'transform'";
  std::string release;
  if (audit.leaks) {
    release = "Its representation gives the group away (" + auc + "), so 'transform' will stop.";
  } else if (!noisy) {
    release = "Its representation has no noise (" + auc + "), so 'transform' will stop.";
  } else if (!audit.enough_rows) {
    release = fmt::format("There are too few rows to tell whether {} hides the group ({}).",
                          command, auc);
  } else {
    release = fmt::format("To release rows with the group hidden, use {} ({}).", command, auc);
  }
  return {"Safe to publish", false,
          "The model is not private: it can reveal the rows that it was fitted on. For one that "
          "may be published, use 'pate fit'. " +
              release};
}

}  // namespace tables
