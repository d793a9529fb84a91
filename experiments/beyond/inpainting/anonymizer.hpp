// The paper's kind of model: a patch classifier that finds the text, and what replaces it.
#pragma once

#include <variant>

#include "beyond/inpainting/inpainting.hpp"
#include "methods/images/autoencoders.hpp"

namespace images {

struct Anonymizer {
  struct Plan {
    Cells cells;
    std::vector<Box> boxes;
    Gray mask;  // 255 on the pixels that will be replaced.
  };
  Plan plan(const Tensor& brightness) const;
  Tensor repair(const Tensor& brightness, const Plan& plan) const;
  Tensor operator()(const Tensor& gray) const { return repair(gray, plan(gray)); }

  PatchClassifier classifier;
  std::variant<PatchAutoencoder, Filler> repairer;
};

}  // namespace images
