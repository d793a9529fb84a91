// Taking the text off one picture, and then looking for what is left.
#pragma once

#include "sec5.2_anonymize/model.hpp"
#include "support/picture/picture.hpp"

namespace anonymize {

enum class Fill { learned, solid };

struct Cleaning {
  std::vector<images::Box> erased;
  double share_replaced = 0;
  images::Sighting left;  // What a second look finds in the result.

  bool doubtful() const { return !left.text.empty() || !left.doubts.empty(); }
};

Cleaning clean(io::Picture& picture, const Model& model, Fill fill);

// What clean() would give as share_replaced.
double share_replaced(const io::Picture& picture, const Model& model);

}  // namespace anonymize
