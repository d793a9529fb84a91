// Figure 4: test pictures beside what the paper's model makes of them.
#pragma once

#include "support/drawing/font.hpp"
#include "support/report/report.hpp"

namespace anonymize {

void add_figure_4(report::Report& report, const images::Pictures& inputs,
                  const images::Pictures& outputs, const photos::Font& font);

}  // namespace anonymize
