#include "data/named_tables.hpp"

#include <algorithm>

#include "data/errors.hpp"
#include "data/table_reader.hpp"

namespace io {
namespace {

using std::size_t;
using Names = std::vector<std::string>;

// Reads a file whose size is known, and says how to replace it if anything is wrong.
Table read_known(const Path& path, Header header, size_t rows, size_t columns) {
  if (!std::filesystem::exists(path)) {
    fail("{} is missing; run {}, or pass --data DIR", path.string(), downloader);
  }
  try {
    Names skipped;
    Table table = read_table(path, {',', Decimal::point, header}, skipped);
    if (table.rows() == rows && table.columns.size() == columns) return table;
    fail("{} has {} rows of {} columns, not {} of {}", path.string(), table.rows(),
         table.columns.size(), rows, columns);
  } catch (const std::runtime_error& error) {
    const std::string message = error.what();
    fail("{}; the file is damaged, so run {} to replace it", message.substr(0, message.rfind("; ")),
         downloader);
  }
}

Indices find_columns(const Table& table, const Names& names) {
  Indices columns;
  for (const std::string& name : names) columns.push_back(find_column(table, name, "data"));
  return columns;
}

// Columns that are not numeric, dropped or a role are categories.
void settle(Dataset& dataset, const Role& label, const Role& sensitive, const Names& numeric,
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
  fail("{} has {} positives, {} in the group and {} features, not {}, {} and {}; run {}",
       dataset.table.name, dataset.y.count(1), dataset.s.count(1), width, positives, in_group,
       features, downloader);
}

void append_complete_rows(Table& to, const Table& from) {
  Record record;
  for (size_t row = 0; row < from.rows(); ++row) {
    record = {{}, from.lines[row]};
    for (const Column& column : from.columns) record.cells.emplace_back(column[row]);
    if (std::ranges::none_of(record.cells, is_missing)) to.add_row(record);
  }
}

}  // namespace

Dataset load_adult(const Path& data_folder) {
  const Path folder = data_folder / "adult";
  const Table first = read_known(folder / "adult.data", Header::absent, 32'561, 15);
  const Table second = read_known(folder / "adult.test", Header::absent, 16'281, 15);
  Dataset adult{.name = "adult",
                .table = {folder.string(), first.form, std::vector<Column>(15), {}},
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
  settle(adult, {"", "", "income", {">50K", ">50K."}}, {"", "", "sex", {"Female"}},
         {"age", "fnlwgt", "education-num", "capital-gain", "capital-loss", "hours-per-week"}, {});
  require_counts(adult, 11'208, 14'695, 102);
  return adult;
}

Dataset load_diabetes(const Path& data_folder) {
  const Path file = data_folder / "diabetes" / "diabetic_data.csv";
  Dataset diabetes{.name = "diabetes",
                   .table = read_known(file, Header::present, 101'766, 50),
                   .train_rows = 80'000};
  settle(diabetes, {"", "", "readmitted", {"<30", ">30"}}, {"", "", "race", {"Caucasian"}},
         {"time_in_hospital", "num_lab_procedures", "num_procedures", "num_medications",
          "number_outpatient", "number_emergency", "number_inpatient", "number_diagnoses"},
         {"encounter_id", "patient_nbr", "weight", "diag_1", "diag_2", "diag_3", "examide",
          "citoglipton"});
  diabetes.notes = {
      fmt::format("{} rows of unknown race count as not Caucasian.",
                  diabetes.s.count(Marks::missing)),
      "Rows are hospital stays, so one patient can be in both the training and the test rows."};
  std::ranges::replace(diabetes.s.of_row, Marks::missing, 0);
  require_counts(diabetes, 46'902, 76'099, 235);
  return diabetes;
}

Dataset generated_census() {
  constexpr size_t rows = 12'000;
  nn::Rng rng = nn::Rng{0}.stream("census");
  std::string text = "age,education,occupation,household,gain,hours-per-week,sex,income\n";
  for (size_t row = 0; row < rows; ++row) {
    const int male = rng.uniform() < 0.6;
    const double skill = rng.normal();
    const int age = rng.uniform(18, 70);
    const int education = std::clamp(11 + 2 * skill + rng.normal(), 4.0, 18.0);
    const int occupation = std::clamp(2.5 + 1.6 * male + 1.2 * rng.normal(), 0.0, 6.0);
    const bool married = rng.uniform() < 0.55;
    const char* household = !married ? "single" : male ? "husband" : "wife";
    const int gain = rng.uniform() < 0.08 ? 3000 * std::exp(0.5 * skill + 0.5 * rng.normal()) : 0;
    const int hours = std::clamp(36 + 5 * male + 2 * skill + 7 * rng.normal(), 5.0, 80.0);
    const double earnings = 1.4 * skill + 0.03 * (age - 44) + 0.04 * (hours - 40) + 0.7 * married +
                            (gain > 3000) + 1.4 * male + 0.6 * rng.normal();
    text += fmt::format("{},{},job-{},{},{},{},{},{}\n", age, education, occupation, household,
                        gain, hours, male ? "male" : "female", earnings > 2 ? "high" : "low");
  }
  Dataset census{.name = "generated",
                 .generated = true,
                 .table = TableReader(text_in_memory(text), "generated", {}).read(rows),
                 .train_rows = 8000};
  settle(census, {"", "", "income", {"high"}}, {"", "", "sex", {"female"}},
         {"age", "education", "gain", "hours-per-week"}, {});
  return census;
}

Dataset load_named_table(const std::string& name, const Path& data_folder) {
  if (name == "diabetes") return load_diabetes(data_folder);
  const bool adult =
      name.empty() ? std::filesystem::exists(data_folder / "adult") : name == "adult";
  return adult ? load_adult(data_folder) : generated_census();
}

size_t plain_width(const Dataset& dataset) {
  return learn_encoder(dataset.table, dataset.plan, {}).width();
}

Marks withhold_second_label(Dataset& dataset) {
  const Role role = dataset.name == "diabetes" ? Role{"", "", "time_in_hospital", {">4"}}
                                               : Role{"", "", "hours-per-week", {">40"}};
  Marks label = match_cells(dataset.table, role);
  std::erase_if(dataset.plan.columns,
                [&](const UsableColumn& c) { return c.column == label.column; });
  return label;
}

}  // namespace io
