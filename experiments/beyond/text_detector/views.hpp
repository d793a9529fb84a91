// The detector knows lines that are nearly level and of middling size. Any other line is one of
// those in some view of the picture: turned, and enlarged or halved.
#pragma once

#include "beyond/text_detector/text_detector.hpp"
#include "beyond/text_detector/turned.hpp"

namespace images {

class View {
 public:
  // Of the whole picture and a little beyond its edges. Lines at `degrees` are level in it.
  View(const Colour& picture, double degrees, double zoom);
  // The chance that each cell lies in a line of text, as (rows, columns). Far from all of the boxes
  // in `focus` the detector is not run, and the chance is 0.
  Tensor chances(const Ensemble& detectors, const std::vector<Box>& focus) const;
  // From the view's cells to the picture's pixels.
  TurnedBox in_picture(const TurnedBox& cells) const;

 private:
  const Colour& picture_;
  double zoom_;
  TurnedBox window_;
};

}  // namespace images
