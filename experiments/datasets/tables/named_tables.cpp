#include "datasets/tables/named_tables.hpp"

#include <algorithm>

#include "support/csv/reader.hpp"
#include "support/io/errors.hpp"

namespace tables {
namespace {

using std::size_t;
using Names = std::vector<std::string>;

// Reads a file whose size is known, and says how to replace it if anything is wrong.
Table read_known(const io::Path& path, io::Header header, size_t rows, size_t columns) {
  if (!std::filesystem::exists(path)) {
    io::fail("{} is missing; run {}, or pass --data DIR", path.string(), io::downloader);
  }
  try {
    Names skipped;
    Table table = io::read_table(path, {',', io::Decimal::point, header}, skipped);
    if (table.rows() == rows && table.columns.size() == columns) return table;
    io::fail("{} has {} rows of {} columns, not {} of {}", path.string(), table.rows(),
             table.columns.size(), rows, columns);
  } catch (const std::runtime_error& error) {
    const std::string message = error.what();
    io::fail("{}; the file is damaged, so run {} to replace it",
             message.substr(0, message.rfind("; ")), io::downloader);
  }
}

Indices find_columns(const Table& table, const Names& names) {
  Indices columns;
  for (const std::string& name : names) columns.push_back(find_column(table, name, "data"));
  return columns;
}

// Columns that are not numeric, dropped or a role are categories.
void assign_roles(Dataset& dataset, const Role& label, const Role& sensitive, const Names& numeric,
                  const Names& dropped) {
  const Table& table = dataset.table;
  dataset.y = match_cells(table, label);
  dataset.s = match_cells(table, sensitive);
  dataset.plan.role_columns = {dataset.y.column, dataset.s.column};
  dataset.plan.fixed_categories = true;
  const Indices numbers = find_columns(table, numeric);
  const Indices unused = find_columns(table, dropped);
  for (size_t c = 0; c < table.columns.size(); ++c) {
    if (c == dataset.y.column || c == dataset.s.column || std::ranges::count(unused, c) > 0) {
      continue;
    }
    dataset.plan.columns.push_back({c, std::ranges::count(numbers, c) > 0});
  }
}

void require_counts(const Dataset& dataset, size_t positives, size_t in_group, size_t features) {
  const size_t width = plain_width(dataset);
  if (dataset.y.count(1) == positives && dataset.s.count(1) == in_group && width == features) {
    return;
  }
  io::fail("{} has {} positives, {} in the group and {} features, not {}, {} and {}; run {}",
           dataset.table.name, dataset.y.count(1), dataset.s.count(1), width, positives, in_group,
           features, io::downloader);
}

void append_complete_rows(Table& to, const Table& from) {
  io::Record record;
  for (size_t row = 0; row < from.rows(); ++row) {
    record = {{}, from.lines[row]};
    for (const io::Column& column : from.columns) record.cells.emplace_back(column[row]);
    const auto missing = [&](const std::string& cell) { return from.form.missing.has(cell); };
    if (std::ranges::none_of(record.cells, missing)) to.add_row(record);
  }
}

}  // namespace

Dataset load_adult(const io::Path& data_folder) {
  const io::Path folder = data_folder / "adult";
  const Table first = read_known(folder / "adult.data", io::Header::absent, 32'561, 15);
  const Table second = read_known(folder / "adult.test", io::Header::absent, 16'281, 15);
  Dataset adult{.name = "adult",
                .table = {folder.string(), first.form, std::vector<io::Column>(15), {}},
                .train_rows = 35'000};
  adult.table.form.has_header = true;
  // clang-format off
  adult.table.form.names = {"age", "workclass", "fnlwgt", "education", "education-num",
                            "marital-status", "occupation", "relationship", "race", "sex",
                            "capital-gain", "capital-loss", "hours-per-week", "native-country",
                            "income"};
  // clang-format on
  append_complete_rows(adult.table, first);
  append_complete_rows(adult.table, second);
  // The labels of adult.test end in a dot.
  assign_roles(adult, {"", "", "income", {">50K", ">50K."}}, {"", "", "sex", {"Female"}},
               {"age", "fnlwgt", "education-num", "capital-gain", "capital-loss", "hours-per-week"},
               {});
  adult.y.names = {"not >50K", ">50K"};
  adult.second_label = {"", "", "hours-per-week", {">40"}};
  require_counts(adult, 11'208, 14'695, 102);
  return adult;
}

Dataset load_diabetes(const io::Path& data_folder) {
  const io::Path file = data_folder / "diabetes" / "diabetic_data.csv";
  Dataset diabetes{.name = "diabetes",
                   .table = read_known(file, io::Header::present, 101'766, 50),
                   .train_rows = 80'000};
  assign_roles(diabetes, {"", "", "readmitted", {"<30", ">30"}}, {"", "", "race", {"Caucasian"}},
               {"time_in_hospital", "num_lab_procedures", "num_procedures", "num_medications",
                "number_outpatient", "number_emergency", "number_inpatient", "number_diagnoses"},
               {"encounter_id", "patient_nbr", "weight", "diag_1", "diag_2", "diag_3", "examide",
                "citoglipton"});
  diabetes.notes = {
      fmt::format("{} rows of unknown race count as not Caucasian.",
                  diabetes.s.count(GroupColumn::missing)),
      "Rows are hospital stays, so one patient can be in both the training and the test rows."};
  std::ranges::replace(diabetes.s.of_row, GroupColumn::missing, 0);
  diabetes.second_label = {"", "", "time_in_hospital", {">4"}};
  diabetes.paper_figure = 2;
  require_counts(diabetes, 46'902, 76'099, 235);
  return diabetes;
}

Dataset generated_census() {
  constexpr size_t rows = 12'000;

  Dataset census{
      .name = "generated",
      .generated = true,
      .table = io::TableReader(io::text_in_memory(census_csv(rows)), "generated", {}).read(rows),
      .train_rows = 8000};
  assign_roles(census, {"", "", "income", {"high"}}, {"", "", "sex", {"female"}},
               {"age", "education", "gain", "hours-per-week"}, {});
  census.second_label = {"", "", "hours-per-week", {">40"}};
  return census;
}

Dataset load_named_table(const std::string& name, const io::Path& data_folder) {
  if (name == "diabetes") return load_diabetes(data_folder);
  const bool adult =
      name.empty() ? std::filesystem::exists(data_folder / "adult") : name == "adult";
  return adult ? load_adult(data_folder) : generated_census();
}

size_t plain_width(const Dataset& dataset) {
  return learn_encoder(dataset.table, dataset.plan, {}).width();
}

void withhold_second_label(Dataset& dataset) {
  dataset.second_y = match_cells(dataset.table, dataset.second_label);
  std::erase_if(dataset.plan.columns,
                [&](const UsableColumn& c) { return c.column == dataset.second_y.column; });
}

}  // namespace tables
