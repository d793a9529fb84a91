// Section 5.2's measure of how well the text was removed.
#pragma once

#include <functional>

#include "methods/images/corpus.hpp"

namespace images {

// Any way of removing text from one picture, shaped (1, 1, height, width).
using Remover = std::function<Tensor(const Tensor&)>;
Pictures censored(const Remover& remove, const Pictures& pictures);
Pairs censored(const Remover& remove, const Marked& marked, const Pictures& clean);

// Mean squared errors against the clean pictures, with pixels from 0 to 1.
double mse(const Pictures& a, const Pictures& b);
struct Errors {
  double mse;        // Of pictures that had text.
  double text_mse;   // The same, inside the text's box.
  double clean_mse;  // The harm done to pictures that had none.
};
Errors errors(const Remover& remove, const Pairs& pairs);

}  // namespace images
