// Rows that do not count equally: lines of a table of counts, and a survey's rows.
#pragma once

#include "methods/stats/weighted_tally.hpp"
#include "support/cli/run.hpp"
#include "support/encoding/roles.hpp"

namespace measures {

struct Weights {
  std::vector<stats::RowWeight> of_row{};  // With no people, where the weight is 0.
  std::string column{}, kind{};            // Empty if each row is one person.
};

class WeightFlags {
 public:
  explicit WeightFlags(cli::Run& run);

  // Without --weight each row is one person, and a column that suggests otherwise is a doubt.
  // `s` is missing for the rows that are left out.
  Weights read(const io::Table& table, const tables::BinaryColumn& decided,
               const tables::GroupColumn& s, const autodiff::Indices& role_columns) const;

  std::string column;

 private:
  cli::Run& run_;
  std::string kind_ = "auto";
  bool unweighted_ = false;
};

}  // namespace measures
