// Made-up lines of text: for the detector to learn from, and in other fonts to try it on.
#pragma once

#include "support/drawing/font.hpp"

namespace anonymize {

struct Typeface {
  // With `all_scripts`, half of its lines are in the other scripts that the font has.
  Typeface(const io::Path& file, bool all_scripts);
  // Letters at random, since a name can be anything.
  std::u32string random_text(nn::Rng& rng) const;
  std::u32string initials(nn::Rng& rng) const;  // Two or three capitals or digits.
  // Upright letters, one above another and `gap` ems apart.
  images::Gray stacked(std::u32string_view text, double em, double gap) const;

  std::string name;
  photos::Font font;
  bool has_latin;
  std::u32string others;
};
using Typefaces = std::vector<Typeface>;

Typefaces training_typefaces();
Typefaces held_out_typefaces();  // A family that no training sees.

// Lines of many sizes, each bent out of its font's shape so that a few fonts stand for all.
images::Pictures training_stencils(const Typefaces& typefaces, std::size_t count, nn::Rng rng);

}  // namespace anonymize
