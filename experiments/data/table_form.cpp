#include "data/table_form.hpp"

#include <algorithm>
#include <map>
#include <set>
#include <span>

#include "data/errors.hpp"

namespace io {
namespace {

using std::size_t;
using Records = std::vector<Record>;

constexpr size_t most_records = 2000;
constexpr size_t most_rows_above_data = 30;

// The sample as one delimiter would split it.
struct Attempt {
  char delimiter;
  Records records{};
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

// The delimiter that gives most rows the same width. Earlier ones win ties, since commas and spaces
// also turn up inside cells.
Attempt best_attempt(const std::string& sample, bool whole, const std::string& name) {
  Attempt comma = attempt(sample, whole, ',', name);
  if (comma.records.empty() && comma.error) {
    for (const char other : {'\t', ';'}) {
      if (Attempt a = attempt(sample, whole, other, name); a.width > 1) return a;
    }
    return comma;
  }
  Attempt best = attempt(sample, whole, '\t', name);
  for (Attempt a : {attempt(sample, whole, ';', name), comma, attempt(sample, whole, '|', name)}) {
    if (a.agreement > best.agreement) best = std::move(a);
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

size_t filled(const Record& record) {
  return record.cells.size() - std::ranges::count(record.cells, "");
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

// Looks for the header among the first records.
class HeaderSearch {
 public:
  HeaderSearch(const Records& records, size_t width, const FormHints& hints)
      : records_(records), width_(width) {
    for (const std::string& name : hints.names) {
      if (!read_number(name).any()) expected_.insert(name_key(name));
    }
    // The later half is data, whatever stands above it.
    const auto body =
        std::span(records).subspan(std::min(records.size() / 2, most_rows_above_data));
    for (size_t column = 0; column < width; ++column) {
      int balance = 0;
      for (const Record& record : body) balance += vote(record, column);
      if (balance > 0) numeric_columns_.push_back(column);
    }
  }

  // The first record that is wide and full enough to be more than a title.
  size_t first_full() const {
    const auto found = std::ranges::find_if(records_, [&](const Record& r) { return full(r); });
    return found == records_.end() ? 0 : found - records_.begin();
  }

  std::optional<size_t> header() const {
    std::optional<size_t> best;
    std::pair<size_t, size_t> best_merit{0, 0};
    for (size_t i = 0; i < std::min(records_.size(), most_rows_above_data); ++i) {
      const Record& record = records_[i];
      if (!full(record)) continue;
      const size_t known = std::ranges::count_if(
          record.cells, [&](const auto& cell) { return expected_.contains(name_key(cell)); });
      const bool all_expected = known > 0 && known >= expected_.size();
      if (!all_expected && !(numeric_columns_.empty() ? !best && unique(i) : wordy(record))) break;
      const std::set<std::string> distinct(record.cells.begin(), record.cells.end());
      const std::pair merit{known, distinct.size() - distinct.count("")};
      if (merit >= best_merit) std::tie(best, best_merit) = std::pair(i, merit);
      if (all_expected) break;
    }
    return best;
  }

  // A row of units under the header has words, and no numbers, where the numbers belong.
  bool units_row(size_t i) const {
    if (i + 1 >= records_.size() || !wordy(records_[i])) return false;
    const bool has_gaps = filled(records_[i]) < filled(records_[i + 1]);
    return (has_gaps || numeric_columns_.size() > 1) &&
           std::ranges::none_of(numeric_columns_,
                                [&](size_t c) { return vote(records_[i], c) > 0; });
  }

  // A narrow record above the data is a title, unless it is a row that lost a few cells.
  bool title(size_t i) const {
    const Record& r = records_[i];
    return r.cells.size() < width_ && (2 * filled(r) <= width_ || filled(r) == 1);
  }

 private:
  // +1 for a number, −1 for a word, 0 for a gap.
  static int vote(const Record& record, size_t column) {
    if (column >= record.cells.size() || is_missing(record.cells[column])) return 0;
    return read_number(record.cells[column]).any() ? 1 : -1;
  }

  bool full(const Record& r) const {
    const bool fits = r.cells.size() >= width_ &&
                      std::all_of(r.cells.begin() + width_, r.cells.end(),
                                  [](const std::string& cell) { return cell.empty(); });
    return fits && 2 * filled(r) > width_;
  }

  bool wordy(const Record& record) const {
    int balance = 0;
    for (const size_t column : numeric_columns_) balance += vote(record, column);
    return balance < 0;
  }

  // With no numbers to go by, a header is a row whose cells never come up again.
  bool unique(size_t i) const {
    const auto& cells = records_[i].cells;
    return std::none_of(records_.begin() + i + 1, records_.end(), [&](const Record& later) {
      if (later.cells == cells) return false;
      for (size_t c = 0; c < std::min(width_, later.cells.size()); ++c) {
        if (!cells[c].empty() && later.cells[c] == cells[c]) return true;
      }
      return false;
    });
  }

  const Records& records_;
  size_t width_;
  std::set<std::string> expected_;
  std::vector<size_t> numeric_columns_;
};

// A column's own clear cases, such as 12,5, settle its doubtful ones; failing that, the file's.
std::vector<Decimal> decimal_marks(std::span<const Record> rows, size_t width, char delimiter) {
  std::vector<int> leaning(width);
  bool points = false, commas = false;
  for (const Record& row : rows) {
    for (size_t c = 0; c < std::min(width, row.cells.size()); ++c) {
      const Readings r = read_number(row.cells[c]);
      leaning[c] += r.point.has_value() - r.comma.has_value();
    }
  }
  for (const int lean : leaning) points |= lean > 0, commas |= lean < 0;
  const Decimal usual = points == commas ? Decimal::unknown
                        : points         ? Decimal::point
                                         : Decimal::comma;
  std::vector<Decimal> marks;
  for (size_t c = 0; c < width; ++c) {
    // 1.234 is a fraction, except where semicolons hint at a country that writes thousands so.
    const bool comma_free = std::ranges::none_of(rows, [&](const Record& row) {
      return c < row.cells.size() && row.cells[c].find(',') != std::string::npos;
    });
    const bool assume_point = usual == Decimal::unknown && delimiter != ';' && comma_free;
    marks.push_back(leaning[c] < 0                   ? Decimal::comma
                    : leaning[c] > 0 || assume_point ? Decimal::point
                                                     : usual);
  }
  return marks;
}

// Excel reads and writes a first line such as "sep=;".
char declared_delimiter(const std::string& sample) {
  const bool declared =
      sample.size() > 5 && sample.starts_with("sep=") && (sample[5] == '\n' || sample[5] == '\r');
  return declared ? sample[4] : 0;
}

}  // namespace

Form detect_form(const std::string& sample, bool whole, const FormHints& hints,
                 const std::string& name) {
  const char declared = declared_delimiter(sample);
  const char given = hints.delimiter ? hints.delimiter : declared;
  Attempt a = given ? attempt(sample, whole, given, name) : best_attempt(sample, whole, name);
  if (declared && !a.records.empty()) a.records.erase(a.records.begin());
  if (a.records.empty() && a.error) std::rethrow_exception(a.error);
  if (a.records.empty()) fail("{} is empty; export the table again", name);

  const size_t width = used_width(a);
  const HeaderSearch search(a.records, width, hints);
  std::optional<size_t> header = hints.header == Header::absent ? std::nullopt : search.header();
  if (!header && hints.header == Header::present) header = search.first_full();
  size_t first = header ? *header + 1 : 0;
  if (header && search.units_row(first)) ++first;
  while (!header && first < search.first_full() && search.title(first)) ++first;

  Form form{a.delimiter, header.has_value(), {}, {}};
  if (header) form.names = a.records[header.value_or(0)].cells;
  form.names.resize(width);
  for (size_t c = 0; c < width; ++c) {
    if (form.names[c].empty()) form.names[c] = fmt::format("column {}", c + 1);
  }
  form.decimals = hints.decimal != Decimal::unknown
                      ? std::vector(width, hints.decimal)
                      : decimal_marks(std::span(a.records).subspan(first), width, a.delimiter);
  form.first_data_line =
      first < a.records.size() ? a.records[first].line : a.records.back().line + 1;
  form.skipped_rows = first - form.has_header;
  return form;
}

}  // namespace io
