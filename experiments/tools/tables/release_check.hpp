// The checks that stop `transform` from releasing what gives the group away.
#pragma once

#include "support/cli/doubts.hpp"
#include "tools/tables/model.hpp"

namespace tables {

// Doubts a model that is known not to hide the group.
void check_model_hides(cli::Doubts& doubts, const TableModel& model);
// For a model that is not known to hide it either.
void warn_of_weak_audit(cli::Doubts& doubts, const TableModel& model);

// Doubts the order of the rows and the kept columns, if they tell the group. It judges by the
// input where that has the sensitive column, and otherwise by what the fit found.
class ReleaseCheck {
 public:
  // `table` is the input's first block.
  ReleaseCheck(cli::Doubts& doubts, const TableModel& model, const Table& table,
               const Indices& kept, bool shuffled);

  void add(const Table& block);
  // Judges the rows that were added since the last call, beside those of the call before.
  void judge();

 private:
  struct InputGroups {
    std::size_t column;
    std::vector<std::string> matches;
    std::map<std::string, int> numbers{};  // Of each value, if there are no `matches`.
    std::vector<int> of_row{};
  };
  struct KeptColumn {
    std::size_t column;
    std::string name;
    std::vector<std::string> cells{};
    bool doubted = false;
  };
  void doubt_order(const std::string& evidence);
  void doubt_kept(KeptColumn& kept, const std::string& evidence);
  void judge_by_fit();

  cli::Doubts& doubts_;
  const TableModel& model_;
  std::vector<InputGroups> groups_;
  std::vector<KeptColumn> kept_;
  bool order_settled_, all_found_ = true;
  std::size_t rows_ = 0, judged_rows_ = 0;
};

}  // namespace tables
