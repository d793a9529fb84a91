// A column of scores or amounts is split by a threshold, and not by one of its values.
#pragma once

#include "support/csv/table.hpp"

namespace tables {

// One to suggest: a half for probabilities, and otherwise the median. Empty for words or codes.
std::optional<double> likely_threshold(const io::Table& table, std::size_t column);

}  // namespace tables
