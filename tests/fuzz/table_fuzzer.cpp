#include "data/encoder.hpp"
#include "data/roles.hpp"
#include "data/votes.hpp"
#include "fuzzing.hpp"

void parse(std::string_view bytes) {
  std::vector<std::string> notes;
  const io::Table table = io::read_table(as_file(bytes), {}, notes);
  if (bytes.size() % 8 == 0) io::votes_in(table);
  if (bytes.size() % 8 == 1) io::binary_marks(table, {"", "", "1", {">1"}});
  if (bytes.size() % 8 == 2) io::group_marks(table, {"", "", "1"});
  const autodiff::Indices rows = autodiff::range(0, table.rows());
  const io::Encoder encoder = learn_encoder(table, {survey(table, {}, {}, notes), {}, true}, rows);
  io::Oddities oddities;
  const autodiff::Tensor x = encoder.encode(table, rows, oddities);
  if (!std::ranges::all_of(x.storage(), [](float value) { return std::isfinite(value); }))
    std::abort();
  for (const std::string& cell : encoder.decode(x.data())) io::csv_cell(cell);
}
