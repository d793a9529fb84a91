// How well a model erases: labels of a known kind, size and contrast, on pictures that it has not
// seen.
#pragma once

#include "beyond/text_detector/eraser.hpp"
#include "methods/stats/scores.hpp"
#include "tools/pictures/lettering.hpp"

namespace anonymize {

struct Band {
  int least, below;
};

enum class Layout { level, sideways, turned, edge, initials, stacked };

struct Labelled {
  images::Colour picture;
  images::TurnedBox box;
  autodiff::Indices ink;  // Places in the picture.
};

struct LabelTrial {
  // The scene with one such label, unless there is no place for one.
  std::optional<Labelled> label(const images::Colour& scene, const Typefaces& typefaces,
                                nn::Rng& rng) const;
  void score(const Labelled& labelled, images::Gray erased);
  // Labels the scenes in turn, and scores the model on each.
  void run(const images::TextEraser& model, const images::Scenes& scenes,
           const Typefaces& typefaces, std::size_t labels, nn::Rng rng);

  Band size, contrast;  // The font's size in pixels, and levels out of 255.
  Layout layout = Layout::level;
  stats::Tally gone{};    // Labels with at least 98% of their ink erased.
  stats::Tally damage{};  // Pixels erased, of those over 12 pixels from the label.
};

}  // namespace anonymize
