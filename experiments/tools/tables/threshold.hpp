// A column of scores or amounts is split by a threshold, and not by one of its values.
#pragma once

#include "support/csv/table.hpp"

namespace tables {

struct Scale {
  double low, high;
  double threshold;   // One to suggest: a half for probabilities, and otherwise the median.
  bool may_be_codes;  // A few whole numbers may be grades, as from 1 to 10, or have no order.
};

// Empty for words, or for so few numbers that they are surely codes.
std::optional<Scale> scale_of(const io::Table& table, std::size_t column);

}  // namespace tables
