// From a table's cells to the tensor X and back. It is learned once and stored with the model.
#pragma once

#include <cmath>
#include <map>

#include "autodiff/tensor.hpp"
#include "support/csv/table.hpp"

namespace tables {

using autodiff::Indices;
using autodiff::Real;
using autodiff::Tensor;
using io::Table;

// In standard deviations. It keeps a typing slip such as 1e30 from overflowing a float.
constexpr double furthest = 100;

// Where a column's numbers lay in fitting, against which new ones are checked.
struct FittedRange {
  // On another scale, and not merely a new extreme.
  bool far_from(double x, std::string_view its_sign) const;
  bool far_beyond(double x) const;  // By three times the range's width.

  double low = -HUGE_VAL, high = HUGE_VAL;
  double least = 0;      // Anything nearer to 0 than this, but for 0, is on another scale.
  std::string sign{};    // The currency or percent sign of the first that had one.
  std::size_t rows = 0;  // 0 if the model does not say.
};

// How one column becomes numbers.
struct Feature {
  bool numeric() const { return categories.empty(); }
  std::size_t width() const;

  std::string name;
  std::size_t position = 0;    // In the table that was fitted, from 0.
  std::size_t occurrence = 0;  // Among the columns of that name.

  // A number is standardised. Indicators may follow: one for "missing", then one for each bin.
  std::string unit;
  double mean = 0, scale = 1;
  FittedRange range;
  bool flags_missing = false;
  double usual = 0;          // The value that most rows have; it falls in no bin.
  std::vector<double> bins;  // The lowest value of each.

  // Categories get an indicator each, or one between two. The key "" stands for missing.
  std::vector<std::string> categories, spellings;

  // A sensitive column that the model may see. With `matches`, it is 1 where a cell matches one.
  bool sensitive = false;
  std::vector<std::string> matches;
  std::vector<std::string> known;  // The values that it had in fitting, as categories.
};

struct Outliers {
  std::size_t outside = 0, far = 0;  // Of the fitted range.
  std::size_t impossible = 0;        // Far beyond a column that had no long tail.
  std::string example{};
};

// By column name.
struct EncodingIssues {
  std::map<std::string, std::size_t> missing, unseen, unreadable;
  std::map<std::string, Outliers> outliers;
  bool tolerate_words = false;  // Whether a word among numbers is unreadable, or an error.
  std::map<std::string, std::string> unseen_example{};
};

struct Encoder {
  std::size_t width() const;
  std::size_t bin_count() const;
  // Where each feature is in a table of this form. A missing one is an error.
  Indices locate(const io::Form& form, const std::string& table_name) const;
  // Where a column of the fitted table is, if this table's columns stand as that one's did.
  std::optional<std::size_t> place_of(std::size_t position, const Table& table) const;
  Tensor encode(const Table& table, const Indices& rows, EncodingIssues& issues) const;

  // The features in the order of the fitted table.
  std::vector<std::string> names(bool with_sensitive = true) const;

  std::vector<Feature> features;
  // For files without a header: the fitted table's width, and where its label and S were.
  bool has_header = true;
  std::size_t table_width = 0;
  Indices role_columns;
  io::MissingWords missing{};
};

struct UsableColumn {
  std::size_t column;
  bool numeric;
  std::string unit{};    // What follows every number, such as " kg".
  std::string remark{};  // A hint that it might be better read another way.
};

struct EncoderPlan {
  std::vector<UsableColumn> columns;
  Indices role_columns;
  bool bins = false;              // For numeric columns that are mostly one value.
  bool fixed_categories = false;  // Take them from every row, as a code book would give them.
};
Encoder learn_encoder(const Table& table, const EncoderPlan& plan, const Indices& train_rows);

}  // namespace tables
