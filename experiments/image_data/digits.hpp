// The images that PATE runs on: MNIST, Fashion-MNIST or a stand-in.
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

}  // namespace io
