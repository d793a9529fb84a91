#include "support/cli/stored_model.hpp"

#include <unistd.h>

#include "support/cli/earlier_fit.hpp"
#include "support/io/limits.hpp"
#include "support/io/sha256.hpp"

namespace cli {

io::ModelFile read_model(const io::Path& path, Doubts& doubts) {
  const std::string bytes = io::read_file(path, io::limits::model_bytes);
  io::ModelFile model = io::parse_model(bytes, io::name_of(path));
  // A model with no checksum is from a release whose reports named no hash.
  const io::Path beside = path.parent_path() / "report.json";
  if (model.checked && path.filename() == model_name && access(beside.c_str(), R_OK) == 0) {
    constexpr std::size_t opening = 1 << 20;  // The hash comes just after the command.
    if (io::InputFile(beside).read(opening).find(io::Sha256().add(bytes).hex()) ==
        std::string::npos) {
      doubts.warn(beside.string() +
                  " is not the report of this model, so its figures do not describe these results");
    }
  }
  return model;
}

}  // namespace cli
