// Signs that a column of decisions does not mean what it was read as.
#pragma once

#include "support/cli/doubts.hpp"
#include "support/encoding/roles.hpp"

namespace measures {

// One value of a column of scores was named, where a threshold is likely to be meant.
void doubt_score_as_value(cli::Doubts& doubts, const io::Table& table, const tables::Role& decision,
                          std::size_t column);

// Rows with no decision are left out. That is a doubt where it could make a gap, or hide one.
void doubt_missing_decisions(cli::Doubts& doubts, const io::Table& table,
                             const tables::BinaryColumn& decided, const tables::GroupColumn& s);

}  // namespace measures
