// The flags of every command that reads a user's table.
#pragma once

#include "cli/run.hpp"
#include "data/roles.hpp"
#include "data/survey.hpp"

namespace commands {

// Declares --delimiter, --decimal and --header. The others are declared on request.
class TableFlags {
 public:
  explicit TableFlags(cli::Run& run);
  TableFlags(const TableFlags&) = delete;
  TableFlags& operator=(const TableFlags&) = delete;

  void add_label();
  void add_sensitive();
  void add_columns();  // --drop and --categorical

  io::FormHints hints(std::vector<std::string> expected_names) const;
  // Protects the file from being overwritten, and warns of any rows passed over.
  io::Table read(const std::string& path, std::vector<std::string> expected_names);
  // The columns that are features, once the roles and --drop are set aside.
  std::vector<io::UsableColumn> features(const io::Table& table, autodiff::Indices role_columns);

  io::Role label{"--label", "--positive"};
  io::Role sensitive{"--sensitive", "--group"};

 private:
  cli::Run& run_;
  std::string delimiter_ = "auto", decimal_ = "auto", header_ = "auto";
  std::vector<std::string> dropped_, categorical_;
};

}  // namespace commands
