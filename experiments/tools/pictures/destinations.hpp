// Which files `anonymize apply` reads, what each is called once it is cleaned, and where it may go.
#pragma once

#include "support/cli/output.hpp"

namespace anonymize {

struct Destination {
  io::Path input;
  io::Path name;  // Inside the output folder.
};

struct Batch {
  std::vector<Destination> pictures;
  std::vector<std::string> faults;  // A message for each input that gets no destination.
};

enum class Naming { numbers, originals };

// Each argument is a file or a folder. With the original names, folders keep their shape.
Batch plan_batch(const std::vector<std::string>& arguments, Naming naming);

// The review folder's default: "cleaned-review" for "cleaned".
io::Path review_beside(const io::Path& out);

// Throws unless both folders are empty or new, and neither lies in an input or in the other.
void check_folders(const std::vector<std::string>& arguments, const io::Path& out,
                   const io::Path& review);

}  // namespace anonymize
