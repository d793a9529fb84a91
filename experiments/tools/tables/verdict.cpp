#include "tools/tables/verdict.hpp"

#include <fmt/ranges.h>

#include <algorithm>
#include <cmath>

#include "tools/tables/intersections.hpp"

namespace tables {
namespace {

using autodiff::Indices;
using fairness::Assessment;
using fairness::Disparity;
using fairness::GroupTallies;
using fairness::Rate;
using std::size_t;

// Where the verdicts change their words. These are conventions, and the numbers are always given.
constexpr double large_gap = 0.1;     // An interval that reaches this cannot be called fair.
constexpr double clear_leak = 0.1;    // An AUC this far above guessing is of use to someone.
constexpr double blunt_audit = 0.06;  // With more luck than this, a clear leak could be missed.

// An error rate rests on part of a group. With fewer rows than this, it is an anecdote.
constexpr size_t least_rows_for_a_rate = 5;

// Rounded up to two figures.
size_t about(double rows) {
  const double unit = std::pow(10, std::max(0.0, std::floor(std::log10(rows)) - 1));
  return unit * std::ceil(rows / unit);
}

std::string percent(double share) {
  const bool nearly_all = std::min(share, 1 - share) > 0 && std::min(share, 1 - share) < 0.001;
  return fmt::format("{:.{}f}%", 100 * share, nearly_all ? 3 : 1);
}

std::string extremes(const Assessment& a, Rate rate, const Disparity& s, const Subject& subject) {
  return fmt::format("{} for {} against {} for {}", percent((a.groups[s.highest].*rate).rate()),
                     subject.titles[s.highest], percent((a.groups[s.lowest].*rate).rate()),
                     subject.titles[s.lowest]);
}

// An interval narrows as the root of the rows. Half of a large gap is the width to aim for.
std::string rows_for_parity(const Assessment& a, const Disparity& s, const Subject& subject) {
  const stats::Proportion high = a.groups[s.highest].accepted.effective();
  const stats::Proportion low = a.groups[s.lowest].accepted.effective();
  const double p = (high.rate * high.rows + low.rate * low.rows + 1) / (high.rows + low.rows + 2);
  const size_t pairs = s.groups.size() * (s.groups.size() - 1) / 2;
  const double z = stats::normal_quantile_above(0.025 / pairs);
  const double half_width = z * std::sqrt(p * (1 - p) * (1.0 / high.rows + 1.0 / low.rows));
  const double times = std::max(std::pow(half_width / (large_gap / 2), 2), 1.5);
  return fmt::format("a table of about {} rows would measure it to within 5 points",
                     about(times * subject.rows));
}

std::string small_groups(const Assessment& a, const Subject& subject) {
  std::vector<std::string> names;
  for (size_t g = 0; g < a.groups.size(); ++g) {
    const size_t rows = a.groups[g].accepted.rows;
    if (rows > 0 && rows < subject.min_group)
      names.push_back(fmt::format("{} ({})", subject.titles[g], rows));
  }
  return fmt::format("{}", fmt::join(names, ", "));
}

Indices groups_to_compare(const Assessment& a, Rate rate, const Subject& subject) {
  Indices groups = autodiff::range(0, a.groups.size());
  std::erase_if(groups, [&](size_t g) {
    return a.groups[g].accepted.rows < subject.min_group ||
           (a.groups[g].*rate).rows < std::min(least_rows_for_a_rate, subject.min_group);
  });
  return groups;
}

// Bonferroni's rule: each rate that can be tested gets an equal part of the error rate.
double bar_for_p(const Assessment& a, const Subject& subject) {
  size_t tests = 0;
  for (const Rate rate :
       {&GroupTallies::accepted, &GroupTallies::true_positive, &GroupTallies::false_positive}) {
    if (groups_to_compare(a, rate, subject).size() >= 2) ++tests;
  }
  return subject.error_rate / std::max<size_t>(tests, 1);
}

// A p under 0.05 that does not count needs a word of explanation.
std::string p_in_words(double p, double bar) {
  if (p < bar || p >= false_alarm_rate) return fmt::format("p = {:.2g}", p);
  return fmt::format("p = {:.2g}, where a run with this many tests needs under {:.2g}", p, bar);
}

// The groups that are large enough for a verdict, but have too few rows for this one rate.
std::string short_of_rows(const Assessment& a, Rate rate, const Disparity& s,
                          const Subject& subject) {
  std::vector<std::string> names;
  for (const size_t g : groups_to_compare(a, &GroupTallies::accepted, subject)) {
    if (std::ranges::count(s.groups, g) > 0) continue;
    names.push_back(fmt::format("{} ({})", subject.titles[g], (a.groups[g].*rate).rows));
  }
  return fmt::format("{}", fmt::join(names, ", "));
}

}  // namespace

Subject subject_of(const Table& table, const BinaryColumn& y, const GroupColumn& s,
                   size_t min_group) {
  Subject subject{"", "", s.names, {}, s.of_row.size() - s.count(GroupColumn::missing), min_group};
  if (!y.names.empty())
    subject.label = io::quoted(table.form.names[y.column]) + " is " + y.names[1];
  std::vector<std::string> columns;
  for (const GroupColumn& part : parts_of(s))
    columns.push_back(io::quoted(table.form.names[part.column]));
  subject.sensitive = fmt::format("{}", fmt::join(columns, " and "));
  for (const std::string& title : s.parts.empty() ? titles_of(table, s) : s.names)
    subject.titles.push_back(io::quoted(title));
  return subject;
}

std::string one_answer_verdict(const Assessment& model) {
  if (model.collapsed) {
    return "Everyone gets the same decision: it has collapsed, and its discrimination of 0 is no "
           "merit.";
  }
  // Few positive decisions are right where few labels are positive.
  const bool passes = model.accepted.rate() > 0.5;
  const auto rarer = [&](double share) { return passes ? 1 - share : share; };
  const double enough =
      model.positive.rows == 0 ? 0.02 : std::min(0.05, rarer(model.positive.rate()) / 2);
  if (rarer(model.accepted.rate()) >= enough) return "";
  return fmt::format(
      "Nearly everyone gets the same decision, {} for {}: it has all but collapsed, and a small "
      "gap is no merit.",
      passes ? "positive" : "negative", percent(1 - rarer(model.accepted.rate())));
}

std::string accuracy_verdict(const Assessment& model, double label_auc, const Assessment& majority,
                             bool balanced) {
  const char* comparison = model.accuracy <= majority.accuracy ? "no better than"
                           : model.accuracy_interval.low > majority.accuracy
                               ? "better than"
                               : "not clearly better than";
  std::string text =
      fmt::format("It is right on {} of test rows, {} giving everyone the same answer ({}).",
                  percent(model.accuracy), comparison, percent(majority.accuracy));
  if (std::isnan(label_auc)) return text;
  if (balanced) {
    text = fmt::format(
        "With the two classes counted equally, it is right on {} of test rows, where one answer "
        "for everyone gets 50%. Its plain accuracy is {}.",
        percent(model.balanced_accuracy()), percent(model.accuracy));
  }
  return text + fmt::format(
                    " It finds {} of the truly positive rows (its recall), and its scores have an "
                    "AUC of {:.2f} for the label.",
                    percent(model.recall.rate()), label_auc);
}

Disparity compared(const Assessment& model, Rate rate, const Subject& subject) {
  return disparity_among(groups_to_compare(model, rate, subject), model, rate);
}

bool finds_gap(const Assessment& model, Rate rate, const Subject& subject) {
  return compared(model, rate, subject).p_value < bar_for_p(model, subject);
}

std::string parity_verdict(const Assessment& model, const Subject& subject) {
  if (model.collapsed) return "";
  const Disparity s = compared(model, &GroupTallies::accepted, subject);
  const std::string small = small_groups(model, subject);
  if (s.groups.size() < 2) {
    Indices sizes;
    for (const GroupTallies& group : model.groups) sizes.push_back(group.accepted.rows);
    std::ranges::sort(sizes, std::greater());
    return fmt::format(
        "There are too few rows to compare the groups of {}: {} must reach --min-group {}, which "
        "takes a table of about {} rows.",
        subject.sensitive, small.empty() ? "two" : small, subject.min_group,
        about(static_cast<double>(subject.rows) * subject.min_group /
              std::max<size_t>(sizes[1], 1)));
  }
  std::string text = fmt::format("By {}, the rate of positive decisions is {}", subject.sensitive,
                                 extremes(model, &GroupTallies::accepted, s, subject));
  if (s.gap > 0) {
    text += fmt::format(", a ratio of {:.2f}; if that decision is a benefit, these rows favour {}",
                        s.ratio, subject.titles[s.highest]);
  }
  text += fmt::format(". The rates differ by {:.1f} points (between {:.1f} and {:.1f}), ",
                      100 * s.gap, 100 * s.interval.low, 100 * s.interval.high);

  const double bar = bar_for_p(model, subject);
  std::string p = p_in_words(s.p_value, bar);
  if (s.groups.size() > 2) p += fmt::format(", over all {} groups", s.groups.size());
  if (s.p_value < bar) {
    text += fmt::format("which is more than chance explains ({})", p);
  } else if (s.interval.high > large_gap) {
    text += fmt::format("and there are too few rows to tell that from chance ({}); {}", p,
                        rows_for_parity(model, s, subject));
  } else {
    text += fmt::format("which chance could explain ({})", p);
  }
  if (small.empty()) return text + ".";
  return text + fmt::format(
                    ". That leaves out the groups of under {} rows: {}. With them, the gap is "
                    "{:.1f} points, and p = {:.2g}.",
                    subject.min_group, small, 100 * model.discrimination,
                    disparity_of(model, &GroupTallies::accepted).p_value);
}

std::string errors_verdict(const Assessment& model, const Subject& subject) {
  if (model.collapsed || model.positive.rows == 0) return "";
  struct ErrorRate {
    Rate rate;
    const char* rows;
    const char* verb;
  };
  const double bar = bar_for_p(model, subject);
  std::vector<std::string> sentences;
  bool unequal = false;
  for (const ErrorRate& error :
       {ErrorRate{&GroupTallies::true_positive, "truly positive rows", "accepts"},
        ErrorRate{&GroupTallies::false_positive, "truly negative rows", "wrongly accepts"}}) {
    const Disparity s = compared(model, error.rate, subject);
    if (s.groups.size() >= 2) {
      unequal |= s.p_value < bar;
      sentences.push_back(fmt::format(
          "Of the {}, it {} {}, a gap of {:.1f} points ({}).", error.rows, error.verb,
          extremes(model, error.rate, s, subject), 100 * s.gap, p_in_words(s.p_value, bar)));
    }
    const std::string left_out = short_of_rows(model, error.rate, s, subject);
    if (!left_out.empty()) {
      sentences.push_back(fmt::format("There are too few {} to judge {}.", error.rows, left_out));
    }
  }
  if (unequal) sentences.insert(sentences.begin(), "Its errors fall unequally on the groups.");
  return fmt::format("{}", fmt::join(sentences, " "));
}

double luck_of(const AuditScore& score, const Subject& subject) {
  return stats::auc_luck(score.in_group, score.others, subject.error_rate / score.rivals);
}

bool finds_leak(const AuditScore& score, const Subject& subject) {
  return score.auc > 0.5 + luck_of(score, subject);
}

bool finds_clear_leak(const AuditScore& score, const Subject& subject) {
  return finds_leak(score, subject) && score.auc > 0.5 + clear_leak;
}

bool too_few_rows(const AuditScore& score, const Subject& subject) {
  return luck_of(score, subject) > blunt_audit;
}

std::string audit_verdict(const std::string& audited, const AuditScore& score,
                          const Subject& subject) {
  const double luck = luck_of(score, subject);
  std::string finding;
  if (finds_clear_leak(score, subject)) {
    finding = "The group is NOT hidden in " + audited;
  } else if (finds_leak(score, subject)) {
    finding = "A little about the group can be read from " + audited;
  } else if (too_few_rows(score, subject)) {
    finding = fmt::format(
        "There are too few rows to tell whether the group is hidden in {}, which takes a table of "
        "about {}",
        audited, about(subject.rows * std::pow(luck / blunt_audit, 2)));
  } else {
    finding =
        "No auditor could read the group from " + audited + ", which is evidence and not proof";
  }
  return fmt::format(
      "{}: the best auditor's AUC is {:.2f}, where 0.50 is guessing and luck can reach {:.2f}.",
      finding, score.auc, std::min(0.5 + luck, 1.0));
}

}  // namespace tables
