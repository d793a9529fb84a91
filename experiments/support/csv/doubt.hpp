// A sign that a table is being misread.
#pragma once

#include <functional>

#include "support/io/errors.hpp"

namespace io {

struct Doubt {
  std::string cause;
  std::string remedy;  // The flag or the edit that settles it.
};

// It throws, or it returns and the reading carries on.
using OnDoubt = std::function<void(const Doubt&)>;

inline void stop_at(const Doubt& doubt) { fail("{}; {}", doubt.cause, doubt.remedy); }

}  // namespace io
