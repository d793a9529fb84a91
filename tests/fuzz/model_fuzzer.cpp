#include "data/table_model.hpp"
#include "fuzzing.hpp"
#include "image_data/picture_model.hpp"

// A model that loads must also run.
void parse(std::string_view bytes) {
  const io::ModelFile file = io::parse_model(bytes, "input");
  if (file.kind == "picture") {
    io::picture_model(file)(autodiff::zeros({1, 1, 7, 11}));
    return;
  }
  const io::TableModel model = io::table_model(file);
  const autodiff::Tensor x = autodiff::zeros({2, model.encoder.width()});
  model.censor.scores(x);
  model.encoder.decode(model.censor.reconstruct(model.censor.code(x)).data());
  const io::Table table = io::TableReader(io::text_in_memory("30,a,1,f,0\n"), "t", {}).read(1);
  io::Oddities oddities;
  model.encoder.encode(table, {0}, oddities);
}
