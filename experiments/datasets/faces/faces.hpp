// Where `anonymize` and `letters` get their faces.
#pragma once

#include "methods/images/gray.hpp"
#include "support/cli/run.hpp"
#include "support/picture/picture.hpp"

namespace photos {

// From faces/faces-images-idx3-ubyte(.gz) in the data folder.
images::Pictures read_faces(const io::Path& data_folder);

// The largest 5:4 part in the middle of the picture, scaled.
images::Gray as_face(const io::Picture& picture);

struct Faces {
  std::string name;
  images::Pictures pictures;
  bool generated = false;
  std::size_t bad_files = 0;
};

// From the folder if one is named. With no data set named either: real faces if they are there.
Faces load_faces(cli::Run& run, const std::string& dataset, const std::string& folder);

}  // namespace photos
