// Where the `anonymize` experiment gets its faces.
#pragma once

#include "cli/run.hpp"
#include "images/gray.hpp"

namespace commands {

struct Faces {
  std::string name;
  images::Album pictures;
  bool generated = false;
  std::size_t bad_files = 0;
};

// From the folder if one is named. With no data set named either: real faces if they are there.
Faces load_faces(cli::Run& run, const std::string& dataset, const std::string& folder);

}  // namespace commands
