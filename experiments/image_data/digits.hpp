// MNIST, Fashion-MNIST, and generated digits for machines that have neither.
#pragma once

#include "data/files.hpp"
#include "privacy/cnn.hpp"

namespace io {

struct Digits {
  std::string name;
  privacy::LabelledImages train, test;
};

// `name` is mnist, fashion or generated. With no name: MNIST if it is there, else generated.
Digits load_digits(const std::string& name, const Path& data_folder);

// Wobbly pen strokes.
privacy::LabelledImages generated_digits(std::size_t count, nn::Rng rng);

}  // namespace io
