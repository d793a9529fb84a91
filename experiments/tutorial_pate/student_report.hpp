// What the report of any recipe says of its data and its student.
#pragma once

#include <optional>
#include <string>

#include "support/cli/run.hpp"
#include "tutorial_pate/grading.hpp"

namespace pate {

// The "data" section, and a warning if δ is too large for it.
void describe_digits(cli::Run& run, const Digits& digits, double delta,
                     std::optional<std::size_t> teachers = {});

struct StudentResults {
  const privacy::StudentData& data;
  const History& student;
  const Baseline& baseline;
  double epsilon, delta;
};

// Adds the student and the baseline to the `rows` of results so far, with their epochs. The summary
// opens with `what`.
void report_student(report::Report& report, report::Json rows, const StudentResults& results,
                    const std::string& what);

}  // namespace pate
