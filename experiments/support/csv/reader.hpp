// The one reader of tables: Adult, Diabetes and users' files all come through here.
#pragma once

#include "support/csv/table.hpp"

namespace io {

class TableReader {
 public:
  TableReader(const Path& path, const FormHints& hints);
  TableReader(TextSource source, const std::string& name, const FormHints& hints);

  // The next rows, and none at the end. Memory does not grow from call to call.
  Table read(std::size_t most_rows);
  const Form& form() const { return form_; }
  // What has been passed over so far, in words. Doubts go to the hints' `on_doubt` at once.
  std::vector<std::string> skipped() const;

 private:
  TableReader(const Path& path, const FormHints& hints, std::shared_ptr<Sha256> hash);
  void check_quotes(const Record& row);
  bool is_header_again(const Record& row);
  bool next_row(Record& row);

  std::string name_;
  std::shared_ptr<Sha256> hash_;
  Form form_;
  std::vector<std::string> name_keys_;  // Of the header, if there is one.
  std::optional<CsvParser> parser_;
  std::optional<Record> ahead_;
  LineList repeated_headers_;
  std::string totals_note_;
  OnDoubt on_doubt_;
  bool every_row_, seen_total_ = false, doubted_quotes_ = false;
};

// All of a table that has at least one row. What was passed over is added to `skipped`.
Table read_table(const Path& path, const FormHints& hints, std::vector<std::string>& skipped);

}  // namespace io
