// With several groups or strata, an audit asks one question at a time.
#pragma once

#include <vector>

#include "beyond/criteria/criteria.hpp"

namespace fairness {

// Can this group be told from the rest, within this stratum?
struct Question {
  Stratum stratum;
  std::size_t group;
};
// Those that the criterion raises, and that every part of the rows can answer.
std::vector<Question> questions_about(const Split& rows, Criterion criterion);
// The stratum's rows, with an S of 1 for the group and 0 for the rest.
Split rows_for(const Split& rows, const Question& question);

// S becomes 1 inside the group, and 0 for all the rest.
Split against_the_rest(Split rows, std::size_t group);

}  // namespace fairness
