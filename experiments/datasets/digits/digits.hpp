// The images that PATE runs on: MNIST, Fashion-MNIST or a stand-in.
#pragma once

#include "methods/privacy/cnn.hpp"
#include "support/io/files.hpp"

namespace pate {

struct Digits {
  std::string name;
  bool generated;
  privacy::LabelledImages train, test;
};

// `name` is mnist, fashion or generated. With no name: MNIST if it is there, else generated.
Digits load_digits(const std::string& name, const io::Path& data_folder);

}  // namespace pate
