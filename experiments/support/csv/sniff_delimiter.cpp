// Finds what separates a table's cells, by trying each candidate on the start of the file.
#include <algorithm>
#include <map>

#include "support/csv/sniff.hpp"
#include "support/io/errors.hpp"

namespace io {
namespace {

using std::size_t;

constexpr size_t most_records = 2000;

// The sample as one delimiter would split it.
struct Attempt {
  char delimiter;
  std::vector<Record> records{};
  std::exception_ptr error{};
  size_t width = 0;      // The commonest number of cells,
  double agreement = 0;  // and the share of records that have it.
};

Attempt attempt(const std::string& sample, bool whole, char delimiter, const std::string& name) {
  Attempt a{delimiter};
  CsvParser parser(text_in_memory(sample), delimiter, name);
  try {
    for (Record r; a.records.size() < most_records && parser.next(r);) a.records.push_back(r);
    if (!whole && a.records.size() > 1) a.records.pop_back();
  } catch (const std::runtime_error&) {
    a.error = std::current_exception();  // If this delimiter is right, the reader meets it again.
  }
  std::map<size_t, size_t> counts;
  for (const Record& record : a.records) ++counts[record.cells.size()];
  for (const auto& [width, count] : counts) {
    const double share = static_cast<double>(count) / a.records.size();
    if (width > 1 && share >= a.agreement) std::tie(a.width, a.agreement) = std::pair(width, share);
  }
  return a;
}

bool numbers_only(const Attempt& a) {
  return !a.records.empty() && std::ranges::all_of(a.records.back().cells, [](const auto& cell) {
    return cell.find(',') == std::string::npos || read_number(cell).comma;
  });
}

// The delimiter that gives most rows the same width. A tie goes to the one that shows more of the
// expected names, and then to the earlier one, since commas and spaces also turn up inside cells.
Attempt best_attempt(const std::string& sample, bool whole, const FormHints& hints,
                     const std::string& name) {
  const auto rank = [&](const Attempt& a) {
    return std::pair(a.agreement, a.width > 1 ? count_named(a.records[0].cells, hints.names) : 0);
  };
  Attempt comma = attempt(sample, whole, ',', name);
  if (comma.records.empty() && comma.error) {
    for (const char other : {'\t', ';'}) {
      if (Attempt a = attempt(sample, whole, other, name); a.width > 1) return a;
    }
    return comma;
  }
  Attempt best = attempt(sample, whole, '\t', name);
  for (Attempt a : {attempt(sample, whole, ';', name), comma, attempt(sample, whole, '|', name)}) {
    if (rank(a) > rank(best)) best = std::move(a);
  }
  Attempt spaces = attempt(sample, whole, ' ', name);
  const bool decimal_commas = best.delimiter == ',' && numbers_only(spaces);
  if (decimal_commas ? spaces.agreement >= best.agreement && spaces.agreement > 0.5
                     : best.agreement < 0.3 && spaces.agreement > 0.5) {
    return spaces;
  }
  if (best.agreement >= 0.3) return best;
  comma.width = 1;
  return comma;
}

// Separators at the ends of lines make columns with nothing in them, not even a name.
size_t used_width(const Attempt& a) {
  size_t width = std::max<size_t>(a.width, 1);
  const auto used = [&](const Record& r) {
    return r.cells.size() >= width && !r.cells[width - 1].empty();
  };
  while (width > 1 && std::ranges::none_of(a.records, used)) --width;
  return width;
}

// Excel reads and writes a first line such as "sep=;".
char declared_delimiter(const std::string& sample) {
  const bool declared =
      sample.size() > 5 && sample.starts_with("sep=") && (sample[5] == '\n' || sample[5] == '\r');
  return declared ? sample[4] : 0;
}

}  // namespace

Sample split_sample(const std::string& text, bool whole, const FormHints& hints,
                    const std::string& name) {
  const char declared = declared_delimiter(text);
  const char known = hints.delimiter ? hints.delimiter : declared;
  Attempt a = known ? attempt(text, whole, known, name) : best_attempt(text, whole, hints, name);
  if (declared && !a.records.empty()) a.records.erase(a.records.begin());
  if (a.records.empty() && a.error) std::rethrow_exception(a.error);
  if (a.records.empty()) fail("{} is empty; export the table again", name);
  const size_t width = used_width(a);
  return {a.delimiter, std::move(a.records), width};
}

}  // namespace io
