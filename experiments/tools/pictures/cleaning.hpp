// Taking the text off one picture, and then looking for what is left.
#pragma once

#include "support/picture/picture.hpp"
#include "tools/pictures/model.hpp"

namespace anonymize {

enum class Fill { learned, solid };

struct Cleaning {
  bool doubtful() const { return !doubt.empty(); }

  images::TurnedBoxes erased{};
  double share_replaced = 0;
  images::Detections left{};  // What is still found in the result, or nearly.
  std::string doubt{};        // Why a person must look at it, if one must.
};

Cleaning clean(io::Picture& picture, const PictureModel& model, Fill fill);

// What clean() would give as share_replaced.
double share_replaced(const io::Picture& picture, const PictureModel& model);

}  // namespace anonymize
