// Users' pictures side by side, in colour, with boxes drawn on them.
#pragma once

#include "beyond/text_detector/stamping.hpp"

namespace anonymize {

class Tile {
 public:
  static constexpr int side = 384;
  // Shrunk to fit, if need be.
  Tile(const images::Colour& picture, std::string caption);
  // The boxes are in the pixels of the whole picture.
  void outline(const images::TurnedBoxes& boxes, const images::Ink& ink);

  friend std::string sheet_of(const std::vector<Tile>& tiles, int columns);  // As a PNG.

 private:
  double scale_;
  images::Colour picture_;
  std::string caption_;
};

}  // namespace anonymize
