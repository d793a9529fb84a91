#include "commands/verdicts.hpp"

#include <fmt/format.h>

#include <algorithm>

namespace commands {

std::string parity_verdict(const fairness::Assessment& model) {
  if (model.collapsed) {
    return "Everyone gets the same decision: it has collapsed, and its discrimination of 0 is no "
           "merit.";
  }
  const stats::Interval& gap = model.discrimination_interval;
  return fmt::format(
      "The groups' rates of positive decisions differ by {:.1f} points (between {:.1f} and "
      "{:.1f}), {}.",
      100 * model.discrimination, 100 * gap.low, 100 * gap.high,
      gap.low > 0      ? "which is more than chance explains"
      : gap.high > 0.1 ? "and there are too few rows to tell that from chance"
                       : "which chance could explain");
}

std::string decision_verdict(const fairness::Assessment& model,
                             const fairness::Assessment& majority) {
  if (model.collapsed) return parity_verdict(model);
  const char* comparison = model.accuracy <= majority.accuracy ? "no better than"
                           : model.accuracy_interval.low > majority.accuracy
                               ? "better than"
                               : "not clearly better than";
  return fmt::format(
      "It is right on {:.1f}% of test rows, {} giving everyone the same answer ({:.1f}%). {}",
      100 * model.accuracy, comparison, 100 * majority.accuracy, parity_verdict(model));
}

std::string audit_verdict(const std::string& subject, double auc, std::size_t in_group,
                          std::size_t others) {
  const double luck = fairness::auc_luck(in_group, others);
  const std::string finding =
      auc > 0.5 + std::max(luck, 0.1) ? "The group is NOT hidden in " + subject
      : auc > 0.5 + luck              ? "A little about the group can be read from " + subject
      : luck > 0.06
          ? "There are too few rows to tell whether the group is hidden in " + subject
          : "No auditor could read the group from " + subject + ", which is evidence and not proof";
  return fmt::format("{}: the best auditor's AUC is {:.2f}, where 0.50 is guessing.", finding, auc);
}

}  // namespace commands
