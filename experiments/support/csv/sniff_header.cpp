// Tells a table's header from the titles above it, and from the units and data below.
#include <algorithm>
#include <map>
#include <set>
#include <span>

#include "support/csv/sniff.hpp"

namespace io {
namespace {

using std::size_t;
using Records = std::vector<Record>;

constexpr size_t most_rows_above_data = 30;

size_t filled(const Record& record) {
  return record.cells.size() - std::ranges::count(record.cells, "");
}

// Such as "-", "[-]" or "=====".
bool is_dashes(std::string_view cell) {
  return cell == "–" || cell == "—" || cell.find_first_not_of("-=:+[]() ") == std::string::npos;
}

// What one column of data looks like.
struct ColumnSample {
  enum class Kind { numbers, categories, other_text };
  Kind kind = Kind::other_text;
  bool one_value = false;
  std::map<std::string, size_t> counts{};  // Of each value, in all the records.
};

// A record's filled cells, by what they suggest that it is.
struct Evidence {
  size_t heading = 0;  // A word among numbers, or a category that no row has.
  size_t data = 0;     // A number among numbers, or a category that other rows have.
  size_t neither = 0;  // It could be someone's name.
};

class HeaderSearch {
  using Kind = ColumnSample::Kind;

 public:
  HeaderSearch(const Records& records, size_t width, const FormHints& hints)
      : records_(records), width_(width), hints_(hints) {
    for (const std::string& name : hints.names) {
      if (!read_number(name).any()) expected_.insert(name_key(name));
    }
    // The later half is data, whatever stands above it.
    const auto body =
        std::span(records).subspan(std::min(records.size() / 2, most_rows_above_data));
    for (size_t column = 0; column < width; ++column) {
      columns_.push_back(sample_of(body, column));
      if (columns_.back().kind == Kind::numbers) numeric_columns_.push_back(column);
    }
  }

  // The first record that is wide and full enough to be more than a title.
  size_t first_full() const {
    const auto found = std::ranges::find_if(records_, [&](const Record& r) { return full(r); });
    return found == records_.end() ? 0 : found - records_.begin();
  }

  // Of the records above the data, the one with most expected names, and then most different cells.
  std::optional<size_t> header() const {
    std::optional<size_t> best;
    std::pair<size_t, size_t> best_rank{0, 0};
    for (size_t i = 0; i < std::min(records_.size(), most_rows_above_data); ++i) {
      const Record& record = records_[i];
      if (!fits(record)) continue;
      const size_t known = count_named(record.cells, hints_.names);
      const bool all_expected = known > 0 && known >= expected_.size();
      if (full(record)) {
        if (!all_expected && !could_name_columns(i, best)) break;
      } else if (!heading(record)) {
        continue;  // A title. But a survey's questions have gaps too, above its tick boxes.
      }
      const std::set<std::string> distinct(record.cells.begin(), record.cells.end());
      const std::pair rank{known, distinct.size() - distinct.count("")};
      if (rank >= best_rank) {
        best = i;
        best_rank = rank;
      }
      if (all_expected && full(record)) break;
    }
    return best;
  }

  // A row of units or subheadings has nothing in common with the rows of data.
  bool units_row(size_t i) const {
    if (i + 1 >= records_.size()) return false;
    const Record& record = records_[i];
    if (width_ > 1 && std::ranges::all_of(record.cells, is_dashes)) return true;
    const auto is_gap = [&](const std::string& cell) { return hints_.missing.has(cell); };
    if (std::ranges::all_of(record.cells, is_gap)) return !hints_.every_row;
    const Evidence found = evidence(record);
    if (found.data > 0 || (hints_.every_row && found.neither > 0)) return false;
    const bool has_gaps = found.heading + found.neither < filled(records_[i + 1]);
    return found.heading > 1 || (found.heading == 1 && wordy(record) && has_gaps);
  }

  // A narrow record above the data is a title, unless it is a row that lost a few cells.
  bool title(size_t i) const {
    const Record& r = records_[i];
    return r.cells.size() < width_ && (2 * filled(r) <= width_ || filled(r) == 1);
  }

 private:
  // +1 for a number, −1 for a word, 0 for a gap.
  int vote(const Record& record, size_t column) const {
    if (column >= record.cells.size() || hints_.missing.has(record.cells[column])) return 0;
    return read_number(record.cells[column]).any() ? 1 : -1;
  }

  ColumnSample sample_of(std::span<const Record> body, size_t column) const {
    ColumnSample sample;
    int balance = 0;
    size_t present = 0;
    std::set<std::string> values;
    for (const Record& record : body) {
      const int number_or_word = vote(record, column);
      if (number_or_word == 0) continue;
      balance += number_or_word;
      ++present;
      values.insert(lowercase(record.cells[column]));
    }
    sample.one_value = values.size() == 1;
    for (const Record& record : records_) {
      if (column < record.cells.size()) ++sample.counts[lowercase(record.cells[column])];
    }
    // With this many rows to each value, a row of data seldom brings a new one.
    constexpr size_t rows_a_category = 8;
    if (balance > 0) {
      sample.kind = Kind::numbers;
    } else if (present > 0 && present >= rows_a_category * values.size()) {
      sample.kind = Kind::categories;
    }
    return sample;
  }

  Evidence evidence(const Record& record) const {
    Evidence found;
    for (size_t c = 0; c < width_; ++c) {
      if (vote(record, c) == 0 || is_dashes(record.cells[c])) continue;
      const auto& [kind, one_value, counts] = columns_[c];
      const bool seen = counts.at(lowercase(record.cells[c])) > 1;
      // A tick box has its subheading for its only value.
      if (seen && one_value) continue;
      if (kind == Kind::other_text) {
        ++found.neither;
      } else if (kind == Kind::numbers ? vote(record, c) > 0 : seen) {
        ++found.data;
      } else {
        ++found.heading;
      }
    }
    return found;
  }

  bool heading(const Record& record) const {
    const Evidence found = evidence(record);
    return found.data == 0 && found.heading > 1;
  }

  bool could_name_columns(size_t i, std::optional<size_t> earlier) const {
    if (!numeric_columns_.empty()) return wordy(records_[i]) || (!earlier && heading(records_[i]));
    if (earlier) return !full(records_[*earlier]) && unique(i);
    return unique(i) || heading(records_[i]);
  }

  bool fits(const Record& r) const {
    return r.cells.size() >= width_ &&
           std::all_of(r.cells.begin() + width_, r.cells.end(),
                       [](const std::string& cell) { return cell.empty(); });
  }
  bool full(const Record& r) const { return fits(r) && 2 * filled(r) > width_; }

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
  const FormHints& hints_;
  std::set<std::string> expected_;
  std::vector<ColumnSample> columns_;
  std::vector<size_t> numeric_columns_;
};

}  // namespace

TableStart find_start(const Sample& sample, const FormHints& hints) {
  const HeaderSearch search(sample.records, sample.width, hints);
  const Header hint = hints.header;
  std::optional<size_t> header = hint == Header::absent ? std::nullopt : search.header();
  if (!header && hint == Header::present) header = search.first_full();
  size_t first = header ? *header + 1 : 0;
  // A survey tool writes the questions, and then its own codes for them.
  constexpr int most_subheadings = 3;
  for (int rows = 0; header && rows < most_subheadings && search.units_row(first); ++rows) ++first;
  while (!header && first < search.first_full() && search.title(first)) ++first;
  return {header, first};
}

}  // namespace io
