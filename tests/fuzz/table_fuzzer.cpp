#include "autodiff/kernels.hpp"
#include "fuzzing.hpp"
#include "support/csv/reader.hpp"
#include "support/guarantee/votes.hpp"
#include "tools/tables/columns.hpp"
#include "tools/tables/reconstruction.hpp"
#include "tools/tables/role_columns.hpp"
#include "tools/tables/role_doubts.hpp"

// As under --force.
static void carry_on(const io::Doubt& /*doubt*/) {}

// A table that is read must encode to finite numbers, under a model that can be stored.
static void fit(const io::Table& table, const autodiff::Indices& categorical) {
  std::vector<std::string> warnings;
  const autodiff::Indices rows = autodiff::range(0, table.rows());
  tables::TableModel model;
  model.encoder = tables::learn_encoder(
      table,
      {tables::usable_columns(table, {.categorical = categorical, .on_doubt = carry_on}, warnings),
       {},
       true},
      rows);
  tables::EncodingIssues issues;
  const autodiff::Tensor x = model.encoder.encode(table, rows, issues);
  require(autodiff::all_finite(x));
  nn::Rng rng{0};
  for (const std::string& cell : tables::reconstructed_row(model, x.data(), rng))
    io::csv_cell(cell);

  model.censor.pred.layers.emplace_back(autodiff::zeros({x.shape(1), 1}), autodiff::zeros({1}));
  try {
    const tables::TableModel stored =
        tables::table_model(io::parse_model(to_bytes(to_file(model)), "model"));
    require(stored.encoder.encode(table, rows, issues) == x);
  } catch (const std::runtime_error&) {
    require(false);
  }
}

// The input's length stands in for the user's flags.
void parse(std::string_view bytes) {
  const std::size_t flags = bytes.size();
  io::FormHints hints{.on_doubt = carry_on};
  if (flags % 17 == 0) hints.encoding = "windows-1252";
  if (flags % 3 == 0) hints.delimiter = io::delimiters[flags % 5].mark;
  if (flags % 7 < 3) hints.header = static_cast<io::Header>(flags % 7);
  if (flags % 11 < 3) hints.decimal = static_cast<io::Decimal>(flags % 11);
  if (flags % 13 == 0) hints.names = {"a"};

  std::vector<std::string> notes;
  const io::Table table = io::read_table(as_file(bytes), hints, notes);
  if (flags % 8 == 0) pate::votes_in(table);
  if (flags % 8 == 1) tables::binary_column(table, {"", "", "1", {">1"}});
  if (flags % 8 == 2) tables::doubts_about(table, {}, tables::group_column(table, {"", "", "1"}));
  if (flags % 8 == 3) tables::binary_column(table, {"", "", "a"});
  fit(table, flags % 8 == 4 ? autodiff::Indices{0} : autodiff::Indices{});
}
