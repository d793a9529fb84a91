// Signs that a row was split at the wrong places, because of its quotes.
#pragma once

#include "support/csv/parser.hpp"

namespace io {

// Two stray quotes in one column, such as ditto marks, make one cell of all the rows between them.
bool swallows_rows(const Record& row, char delimiter);

// Only double quotes protect a cell, so 'clerk, senior' is two cells and '45' is no number.
bool uses_single_quotes(const Record& row);

}  // namespace io
