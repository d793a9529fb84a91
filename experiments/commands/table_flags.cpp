#include "commands/table_flags.hpp"

#include <algorithm>

#include "data/table_reader.hpp"

namespace commands {

TableFlags::TableFlags(cli::Run& run) : run_(run) {
  std::vector<std::string> names{"auto"};
  for (const io::NamedDelimiter& known : io::delimiters) names.emplace_back(known.name);
  run.flags.choice("--delimiter", delimiter_, names, "What separates cells");
  run.flags.choice("--decimal", decimal_, {"auto", "point", "comma"}, "The decimal mark");
  run.flags.choice("--header", header_, {"auto", "yes", "no"}, "Whether a row names the columns");
}

void TableFlags::add_label() {
  run_.flags.text("--label", label.column, "COL",
                  "The column to predict: a name, or a number from 1");
  run_.flags.texts("--positive", label.values, "VALUE",
                   "Its positive value, or such as '>=10'; may repeat");
}

void TableFlags::add_sensitive() {
  run_.flags.text("--sensitive", sensitive.column, "COL", "The column that must not matter");
  run_.flags.texts("--group", sensitive.values, "VALUE",
                   "One group's value, or such as '>25'; may repeat");
}

void TableFlags::add_columns() {
  run_.flags.texts("--drop", dropped_, "COL", "A column to leave out; may repeat");
  run_.flags.texts("--categorical", categorical_, "COL",
                   "A column whose numbers are codes; may repeat");
}

io::FormHints TableFlags::hints(std::vector<std::string> expected_names) const {
  using io::Decimal;
  using io::Header;
  std::erase(expected_names, "");
  const auto* named = std::ranges::find(io::delimiters, delimiter_, &io::NamedDelimiter::name);
  return {named == io::delimiters.end() ? '\0' : named->mark,
          decimal_ == "point"   ? Decimal::point
          : decimal_ == "comma" ? Decimal::comma
                                : Decimal::unknown,
          header_ == "yes"  ? Header::present
          : header_ == "no" ? Header::absent
                            : Header::detect,
          std::move(expected_names)};
}

io::Table TableFlags::read(const std::string& path, std::vector<std::string> expected_names) {
  run_.out().protect(path);
  std::vector<std::string> skipped;
  io::Table table = io::read_table(path, hints(std::move(expected_names)), skipped);
  for (const std::string& note : skipped) run_.warn(note);
  return table;
}

std::vector<io::UsableColumn> TableFlags::features(const io::Table& table,
                                                   autodiff::Indices role_columns) {
  autodiff::Indices categorical;
  for (const std::string& name : dropped_) {
    role_columns.push_back(find_column(table, name, "--drop"));
  }
  for (const std::string& name : categorical_) {
    categorical.push_back(find_column(table, name, "--categorical"));
  }
  std::vector<std::string> warnings;
  std::vector<io::UsableColumn> columns = survey(table, role_columns, categorical, warnings);
  for (const std::string& warning : warnings) run_.warn(warning);
  return columns;
}

}  // namespace commands
