// The tables and figures of a run with teachers. Only here are the public images' true labels used.
#pragma once

#include "tutorial_pate/student_report.hpp"

namespace pate {

// What the first few answers alone were worth.
struct LearningCurve {
  struct Point {
    std::size_t answers;
    double accuracy;
  };
  std::string of;
  std::vector<Point> points{};
};

struct TeachersResults {
  const privacy::StudentData& data;
  const std::vector<autodiff::Indices>& predictions;
  const privacy::Votes& votes;
  const privacy::NoisyAnswers& answers;
  const privacy::Accountant& accountant;
  const LearningCurve& curve;
  const History& student;
  const Baseline& baseline;
};

// The summary opens with `what`.
void report_teachers(report::Report& report, const TeachersResults& results,
                     const std::string& what);

}  // namespace pate
