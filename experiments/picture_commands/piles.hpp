// A folder of pictures for `anonymize fit`, in gray, with a tenth of them held out.
#pragma once

#include "cli/run.hpp"
#include "images/gray.hpp"

namespace commands {

struct Pile {
  images::Album first_held_out(std::size_t most) const;  // One piece of each.

  images::Album train;
  std::vector<images::Album> held_out;  // The pieces of each picture.
  std::size_t pictures, bad_files;
};

// A picture is kept whole if the folder then fits in memory, and as random crops if not.
Pile read_pile(cli::Run& run, const std::string& path);

}  // namespace commands
