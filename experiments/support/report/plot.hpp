// Charts as SVG, with axes and a legend.
#pragma once

#include <optional>
#include <string>
#include <vector>

namespace report {

enum class Mark { line, dashes, dots, cloud, bars };  // A cloud is many small, faint dots.

constexpr std::size_t gray = 5;  // The colour for a line or a point of reference.

struct Series {
  void add(double at, double value) {
    x.push_back(at);
    y.push_back(value);
  }

  std::string name;  // Empty for none in the legend.
  Mark mark = Mark::line;
  std::optional<std::size_t> colour{};  // Its place among the series, unless set.
  std::vector<double> x{}, y{};
  std::vector<double> low{}, high{};      // An interval round each y: a band, or whiskers on dots.
  std::vector<double> x_low{}, x_high{};  // The same round each x, for dots.
};

struct Plot {
  std::string title, x_label, y_label;
  std::vector<Series> series{};
  bool log_x = false, log_y = false;
  std::vector<std::string> x_names{};  // If given, they stand at x = 0, 1, … in place of numbers.
};

// Panels in a grid. A stamp, such as "generated data", is printed above them.
std::string to_svg(const std::vector<Plot>& panels, std::size_t columns, const std::string& stamp);

}  // namespace report
