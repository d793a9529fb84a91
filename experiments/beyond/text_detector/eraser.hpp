// What `anonymize fit` makes by default: a finder of text, perhaps one of other marks, and a
// filler.
#pragma once

#include <optional>

#include "beyond/inpainting/inpainting.hpp"
#include "beyond/text_detector/lines.hpp"

namespace images {

struct TextEraser {
  Detections look(const Colour& picture, const std::vector<Box>& focus) const;

  Ensemble detectors;
  TextSearch search;
  std::optional<PatchClassifier> marks;  // From two folders, for logos and the like.
  Filler filler;
};

TurnedBoxes mark_boxes(const PatchClassifier& marks, const Colour& picture);

// A filler's guesses drift towards middle gray. So it learns on pictures whose mean has been moved
// there, and `filled` moves each hole's surroundings there too.
Gray centred(const Gray& picture);

// The picture with the filler's guess in each box. What was in the boxes plays no part.
Colour filled(const Filler& filler, const Colour& picture, TurnedBoxes boxes);

}  // namespace images
