// What the numbers come to, in words, for someone who has not read the paper.
#pragma once

#include "beyond/criteria/disparity.hpp"
#include "support/encoding/roles.hpp"

namespace tables {

// The usual rule of thumb for a sample whose rate is worth quoting.
constexpr std::size_t usual_min_group = 30;

// How often a run may find a gap or a leak where there is none, counting all its tests together.
constexpr double false_alarm_rate = 0.05;

// What a verdict is about.
struct Subject {
  std::string label;      // Such as "'hired' is yes"; empty if there is none.
  std::string sensitive;  // The column, in quotes.
  std::vector<std::string> groups,
      titles;        // As the tables name them, and by their one value if they have one.
  std::size_t rows;  // Of the whole table, though a verdict may rest on fewer.
  std::size_t min_group;
  // What the tests of gaps share, and what the audits share. A fit makes both, so each gets half.
  double error_rate = false_alarm_rate / 2;
};
Subject subject_of(const Table& table, const BinaryColumn& y, const GroupColumn& s,
                   std::size_t min_group = usual_min_group);

// Empty, unless the decisions are all one, or nearly.
std::string one_answer_verdict(const fairness::Assessment& model);
std::string accuracy_verdict(const fairness::Assessment& model, double label_auc,
                             const fairness::Assessment& majority, bool balanced);

// One rate, among the groups that have enough rows for a verdict on it.
fairness::Disparity compared(const fairness::Assessment& model, fairness::Rate rate,
                             const Subject& subject);
// Whether that gap is more than chance explains, given how many rates are tested.
bool finds_gap(const fairness::Assessment& model, fairness::Rate rate, const Subject& subject);
std::string parity_verdict(const fairness::Assessment& model, const Subject& subject);
std::string errors_verdict(const fairness::Assessment& model, const Subject& subject);

// The best auditor's result for one group against the rest.
struct AuditScore {
  double auc;
  std::size_t in_group, others;  // Test rows.
  std::size_t rivals;            // How many AUCs share the error rate, this one included.
};
// How far above 0.5 the AUC must be to count.
double luck_of(const AuditScore& score, const Subject& subject);
bool finds_leak(const AuditScore& score, const Subject& subject);
// Whether it is also large enough to be of use to someone.
bool finds_clear_leak(const AuditScore& score, const Subject& subject);
// Whether such a leak could be missed.
bool too_few_rows(const AuditScore& score, const Subject& subject);

// `audited` is the table or a representation.
std::string audit_verdict(const std::string& audited, const AuditScore& score,
                          const Subject& subject);

}  // namespace tables
