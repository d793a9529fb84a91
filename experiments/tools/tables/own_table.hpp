// The one way in for a user's table: its flags, and then its roles.
#pragma once

#include "support/cli/run.hpp"
#include "support/encoding/dataset.hpp"
#include "tools/tables/verdict.hpp"

namespace tables {

struct RoleRules {
  // Whether --sensitive may repeat, and without --group makes a group of each value.
  bool many_groups = false;
  // For training: small groups are pooled, and a yes-or-no column is a BinaryColumn.
  bool to_fit = false;
  // For a table whose labels must not be read: finds their column, if it has one.
  std::function<std::optional<std::size_t>(Dataset&)> unread_label = nullptr;
  bool sketch = false;  // It may be a few invented rows, which only show what cells look like.
};

// Declares the flags for a file's form and its missing words, and --force. The others are declared
// on request.
class TableFlags {
 public:
  explicit TableFlags(cli::Run& run);
  TableFlags(const TableFlags&) = delete;
  TableFlags& operator=(const TableFlags&) = delete;

  void add_label();
  void add_sensitive();
  void add_min_group();
  void add_columns();  // --drop, --categorical and --numeric
  // Without --person, a column that seems to name one person on several rows is a doubt.
  void add_person();

  // Doubts about a table that is read with these go to the run.
  io::FormHints hints(std::vector<std::string> expected_names) const;
  // Protects the file from being overwritten, and warns of any rows passed over.
  Table read(const std::string& path, std::vector<std::string> expected_names);
  // Lists the values on each side of a role in the report, and doubts any that look misplaced.
  void report_role(const Table& table, const Role& role, const GroupColumn& groups);
  // `read`, with the roles that were named and the columns that are left as features.
  Dataset read_dataset(const std::string& path, const RoleRules& rules = {});

  std::size_t min_group = usual_min_group;
  std::string person;
  Role label{"--label", "--positive"};
  // With several, a --group belongs to the --sensitive before it.
  std::vector<Role> sensitive() const;
  // Their groups, crossed. Each is listed in the report.
  GroupColumn groups(const Table& table, const RoleRules& rules);

 private:
  io::OnDoubt on_doubt() const;
  std::vector<UsableColumn> features(const Dataset& dataset, bool sketch);

  cli::Run& run_;
  bool has_person_flag_ = false;
  std::string delimiter_ = "auto", decimal_ = "auto", header_ = "auto", encoding_ = io::utf8;
  std::vector<std::string> sensitive_, group_values_, dropped_, categorical_, numeric_, missing_,
      not_missing_;
};

}  // namespace tables
