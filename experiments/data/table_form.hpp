// Works out from the start of a file how its table is laid out.
#pragma once

#include "data/header.hpp"
#include "data/numbers.hpp"

namespace io {

// What the user has said about the form; the rest is detected.
struct FormHints {
  char delimiter = 0;
  Decimal decimal = Decimal::unknown;
  Header header = Header::detect;
  std::vector<std::string> names{};  // Column names to expect; a row that has them is the header.
};

struct Form {
  char delimiter = ',';
  bool has_header = false;
  std::vector<std::string> names;  // "column 3" where there is none.
  std::vector<Decimal> decimals;
  std::size_t first_data_line = 1;
  std::size_t skipped_rows = 0;  // Titles and units above the data.
};

// `whole` says that the text is the entire file, so its last line is not cut short.
Form detect_form(const std::string& text, bool whole, const FormHints& hints,
                 const std::string& name);

}  // namespace io
