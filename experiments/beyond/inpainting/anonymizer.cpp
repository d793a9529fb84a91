#include "beyond/inpainting/anonymizer.hpp"

namespace images {

Anonymizer::Plan Anonymizer::plan(const Tensor& brightness) const {
  const Cells cells = classifier.flag(brightness);
  std::vector<Box> boxes;
  if (std::holds_alternative<Filler>(repairer)) {
    boxes = text_boxes(cells);
  } else {
    for (const Cell& cell : cells) boxes.push_back(cell.box());
  }
  return {cells, boxes, mask_of(boxes, brightness.shape(2), brightness.shape(3))};
}

Tensor Anonymizer::repair(const Tensor& brightness, const Plan& plan) const {
  if (const auto* filler = std::get_if<Filler>(&repairer)) return (*filler)(brightness, plan.mask);
  return Painter(std::get<PatchAutoencoder>(repairer))(brightness, plan.cells);
}

}  // namespace images
