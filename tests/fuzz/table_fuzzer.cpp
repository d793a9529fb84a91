#include "data/roles.hpp"
#include "data/table_model.hpp"
#include "data/table_reader.hpp"
#include "data/votes.hpp"
#include "fuzzing.hpp"

// A table that is read must encode to finite numbers, under a model that can be stored.
static void fit(const io::Table& table, const autodiff::Indices& categorical) {
  std::vector<std::string> warnings;
  const autodiff::Indices rows = autodiff::range(0, table.rows());
  io::TableModel model;
  model.encoder = learn_encoder(table, {survey(table, {}, categorical, warnings), {}, true}, rows);
  io::Oddities oddities;
  const autodiff::Tensor x = model.encoder.encode(table, rows, oddities);
  require(io::all_finite(x));
  for (const std::string& cell : model.encoder.decode(x.data())) io::csv_cell(cell);

  model.censor.pred.layers.emplace_back(autodiff::zeros({x.shape(1), 1}), autodiff::zeros({1}));
  try {
    const io::TableModel stored = table_model(io::parse_model(to_bytes(to_file(model)), "model"));
    require(stored.encoder.encode(table, rows, oddities) == x);
  } catch (const std::runtime_error&) {
    require(false);
  }
}

// The input's length stands in for the user's flags.
void parse(std::string_view bytes) {
  const std::size_t flags = bytes.size();
  io::FormHints hints;
  if (flags % 3 == 0) hints.delimiter = io::delimiters[flags % 5].mark;
  if (flags % 7 < 3) hints.header = static_cast<io::Header>(flags % 7);
  if (flags % 11 < 3) hints.decimal = static_cast<io::Decimal>(flags % 11);
  if (flags % 13 == 0) hints.names = {"a"};

  std::vector<std::string> notes;
  const io::Table table = io::read_table(as_file(bytes), hints, notes);
  if (flags % 8 == 0) io::votes_in(table);
  if (flags % 8 == 1) io::binary_marks(table, {"", "", "1", {">1"}});
  if (flags % 8 == 2) io::group_marks(table, {"", "", "1"});
  if (flags % 8 == 3) io::binary_marks(table, {"", "", "a"});
  fit(table, flags % 8 == 4 ? autodiff::Indices{0} : autodiff::Indices{});
}
