// Trains the image teachers as jobs that resume and shard, and keeps only their predictions.
#pragma once

#include "cli/run.hpp"
#include "image_data/digits.hpp"
#include "privacy/tutorial.hpp"

namespace commands {

// Each teacher's class for each public image; nothing if this call is one shard among several.
std::optional<std::vector<autodiff::Indices>> teachers_predictions(
    cli::Run& run, const io::Digits& digits, const privacy::PublicImages& images,
    std::size_t teachers, std::size_t epochs);

}  // namespace commands
