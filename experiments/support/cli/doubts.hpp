// What a run tells its user on the way. Each goes to standard error at once, and into the report.
#pragma once

#include <string>

#include "support/report/report.hpp"

namespace cli {

class Doubts {
 public:
  explicit Doubts(report::Report& report) : report_(report) {}

  // For what may make the answer wrong. It stops the run, unless `force` is set. `remedy` names the
  // flag or the edit that settles it.
  void raise(const std::string& cause, const std::string& remedy);
  bool any_forced() const { return any_forced_; }

  // For what the user should know, but which leaves the answer right.
  void warn(const std::string& warning);

  bool force = false;

 private:
  report::Report& report_;
  bool any_forced_ = false;
};

}  // namespace cli
