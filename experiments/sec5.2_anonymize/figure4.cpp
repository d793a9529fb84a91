#include "sec5.2_anonymize/figure4.hpp"

#include "support/drawing/contact_sheet.hpp"

namespace anonymize {

// [figure4]
void add_figure_4(report::Report& report, const images::Pictures& inputs,
                  const images::Pictures& outputs, const photos::Font& font) {
  std::vector<photos::SheetRow> rows;
  for (std::size_t i = 0; i < std::min<std::size_t>(inputs.size(), 9); ++i) {
    if (i % 3 == 0) rows.emplace_back();
    rows.back().pictures.push_back(inputs[i]);
    rows.back().pictures.push_back(outputs[i]);
  }
  rows[0].caption = "input, then the paper's model";
  if (report.generated) rows[0].caption += " (generated faces)";
  report.figures.push_back(
      {"figure4.png", "Figure 4. The first test pictures, each beside the paper's model's output.",
       contact_sheet(rows, &font)});
}
// [/figure4]

}  // namespace anonymize
