// Finding the files in a folder of pictures.
#pragma once

#include "support/io/files.hpp"

namespace io {

struct Listing {
  std::vector<Path> files;          // By name.
  std::vector<std::string> faults;  // A message for each entry that could not be listed.
};

// The folder and those below it, without hidden files or the likes of Thumbs.db.
Listing list_files(const Path& folder);

}  // namespace io
