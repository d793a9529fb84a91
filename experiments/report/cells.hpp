// The parts of a report as cells of text, shared by the terminal and the page.
#pragma once

#include "report/report.hpp"

namespace report {

struct Grid {
  std::vector<std::vector<std::string>> rows;  // The first holds the headings.
  std::vector<bool> numeric;
};
// From an array of objects, or from one object as a single row.
Grid grid_of(const Json& section);

std::string heading(std::string key);
std::string title_line(const Report& report);

}  // namespace report
