#include "beyond/audit/questions.hpp"

namespace fairness {

std::vector<Question> questions_about(const Split& rows, Criterion criterion) {
  const std::size_t groups = group_count(rows.train);
  const std::size_t first_group = groups == 2 ? 1 : 0;  // With two, one question answers both.
  std::vector<Question> questions;
  for (const Stratum stratum : strata_of(criterion)) {
    for (std::size_t group = first_group; group < groups; ++group) {
      const auto has_both = [&](const Examples* part) {
        const std::size_t inside = rows_in(*part, stratum, group).size();
        return inside > 0 && inside < rows_in(*part, stratum).size();
      };
      if (has_both(&rows.train) && has_both(&rows.validation) && has_both(&rows.test))
        questions.push_back({stratum, group});
    }
  }
  return questions;
}

Split rows_for(const Split& rows, const Question& question) {
  const auto part = [&](const Examples& all) { return all.take(rows_in(all, question.stratum)); };
  return against_the_rest({part(rows.train), part(rows.validation), part(rows.test)},
                          question.group);
}

Split against_the_rest(Split rows, std::size_t group) {
  for (Examples* part : rows.parts()) {
    for (Real& s : part->s.storage()) s = s == group;
  }
  return rows;
}

}  // namespace fairness
