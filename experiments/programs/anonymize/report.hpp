// The table and figures of the `anonymize` experiment.
#pragma once

#include "beyond/text_audit/text_audit.hpp"
#include "methods/images/censoring.hpp"
#include "support/drawing/font.hpp"
#include "support/report/report.hpp"

namespace anonymize {

struct Removal {
  std::string name;
  images::Errors errors{};
  images::Leaks leaks{};
  images::Pictures test_pictures{};  // After censoring.
  std::vector<images::Validation> curve{};
};

void report_removals(report::Report& report, const images::Corpus& corpus,
                     const std::vector<Removal>& removals, const photos::Font& font);

}  // namespace anonymize
