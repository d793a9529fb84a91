// Not in the paper: two fresh networks that seek the text once it has been removed.
#pragma once

#include "methods/images/errors.hpp"

namespace images {

// The share of the held-out names that a fresh reader gets right, once it has learned from `train`.
double read_names(const Marked& train, const Marked& held_out, std::size_t names, std::size_t steps,
                  Rng rng);

struct Leaks {
  double detector_accuracy;  // Was there text? Guessing gives 0.5.
  double reader_accuracy;    // Which name was it? Guessing gives 1 in the number of names.
};
// Both learn from the censored training pictures, and are scored on all the held-out pairs. The
// detector takes `steps` steps and the reader about a quarter as many; `tick` counts the first.
Leaks audit(const Remover& remove, const Corpus& corpus, std::size_t steps, const Rng& rng,
            const Tick& tick);

}  // namespace images
