// What `anonymize fit` measures on held-out pictures, and its verdict.
#pragma once

#include "tools/pictures/lettering.hpp"
#include "tools/pictures/model.hpp"
#include "tools/pictures/picture_set.hpp"

namespace anonymize {

// Stamps labels in a font that training never saw, and in the user's own if there are any.
void report_trials(cli::Run& run, const images::TextEraser& model, const PictureSet& clean,
                   const Typefaces& own_fonts);

// Whether the model finds text in the pictures that have it, and only in those. `text` may be
// empty.
void report_folders(cli::Run& run, const PictureModel& model, const PictureSet& text,
                    const PictureSet& clean);

}  // namespace anonymize
