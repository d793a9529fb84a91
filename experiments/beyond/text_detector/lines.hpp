// From a detector's chances to whole lines of text, of any size and at any angle.
#pragma once

#include "beyond/text_detector/views.hpp"

namespace images {

// The smallest box round the cells, at any angle, measured in cells.
TurnedBox smallest_box(const CellGroup& group);

struct TextSearch {
  double threshold;  // The evidence above which a line is text.
  int directions;    // How many turned views share the 180°. Upside-down text needs no more.
};

struct Detections {
  TurnedBoxes text;    // What passes the threshold, with a margin, in pixels.
  TurnedBoxes doubts;  // What falls a little short, or is seen faintly in several views.
};

// A line as one view saw it.
struct Candidate {
  TurnedBox box;  // In the picture's pixels.
  double score;
  int view;  // Each has its own number.
  int halvings = 0;
  double cell = cell_side;  // How many of the picture's pixels one of the view's cells spans.
};
using Candidates = std::vector<Candidate>;
// Weighs what all of the views saw.
Detections judge(Candidates candidates, const Box& frame, double threshold);

// Looks in each direction at the picture, then at it halved, and so on. It may pass over what is
// far from every box in `focus`.
Detections find_text(const Ensemble& detectors, const Colour& picture, const TextSearch& search,
                     const std::vector<Box>& focus);

// What a person should check, once `before.text` has been erased and a second look has found
// `after`.
Detections still_in_doubt(const Detections& before, const TurnedBoxes& after, const Box& frame);

}  // namespace images
