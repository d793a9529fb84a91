// What `anonymize fit` can say about its model without a single pair.
#pragma once

#include "images/anonymizer.hpp"
#include "picture_commands/piles.hpp"

namespace commands {

// Whether the model finds text in the held-out pictures that have it, and only in those.
void report_separation(cli::Run& run, const images::Anonymizer& model, const Pile& text,
                       const Pile& clean);

void report_samples(cli::Run& run, const images::Anonymizer& model, images::Album samples);

}  // namespace commands
