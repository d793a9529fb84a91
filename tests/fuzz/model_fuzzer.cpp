#include "data/table_model.hpp"

#include <numeric>
#include "data/table_reader.hpp"
#include "fuzzing.hpp"
#include "image_data/picture_model.hpp"

// Most changes to a whole file only spoil its leading length. So an input that starts as JSON does
// is taken for a header, and gets the right length and plenty of weights.
static std::string as_model(std::string_view bytes) {
  if (!bytes.starts_with('{')) return std::string(bytes);
  const std::uint64_t length = bytes.size();
  const std::size_t weights = bytes.find("picture") == std::string_view::npos ? 60'000 : 450'000;
  return std::string(reinterpret_cast<const char*>(&length), sizeof length)
      .append(bytes)
      .append(weights, '<');
}

// A model that loads must also run.
void parse(std::string_view bytes) {
  const std::string text = as_model(bytes);
  const std::vector<char> exact(text.begin(),
                                text.end());  // A string's slack would hide an overrun.
  const io::ModelFile file = io::parse_model({exact.data(), exact.size()}, "input");
  if (file.kind == "picture") {
    io::picture_model(file)(autodiff::zeros({1, 1, 7, 11}));
    return;
  }
  const io::TableModel model = io::table_model(file);
  const autodiff::Tensor x = autodiff::zeros({2, model.encoder.width()});
  model.censor.scores(x);
  autodiff::Tensor rebuilt = model.censor.reconstruct(model.censor.code(x));
  std::iota(rebuilt.begin(), rebuilt.end(),
            0);  // So that each column decodes to its last category.
  model.encoder.decode(rebuilt.data());
  const char* rows = bytes.size() % 2 == 0 ? "30,a,1,f,0\n" : "age,club,score\n30,chess,\n";
  io::Oddities oddities;
  model.encoder.encode(io::TableReader(io::text_in_memory(rows), "t", {}).read(1), {0}, oddities);
}
