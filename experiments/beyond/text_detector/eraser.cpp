#include "beyond/text_detector/eraser.hpp"

#include <algorithm>

#include "beyond/inpainting/tint.hpp"

namespace images {

TurnedBoxes mark_boxes(const PatchClassifier& marks, const Colour& picture) {
  TurnedBoxes boxes;
  for (const Box& box : text_boxes(marks.flag(as_tensor({picture.brightness()})))) {
    boxes.push_back(TurnedBox::level(box));
  }
  return boxes;
}

Detections TextEraser::look(const Colour& picture, const std::vector<Box>& focus) const {
  Detections found = find_text(detectors, picture, search, focus);
  if (marks) std::ranges::copy(mark_boxes(*marks, picture), std::back_inserter(found.text));
  return found;
}

Gray centred(const Gray& picture) {
  const Tensor x = as_tensor({picture});
  const Real usual = xt::mean(x)();
  return as_gray(x - usual);
}

// The filler sees across only so tall a hole, so a taller one is filled in a halved picture.
static Colour guess_under(const Filler& filler, const Colour& picture, const Gray& mask,
                          int scale) {
  if (scale > 1) {
    Gray half_mask = halved(mask);
    for (std::uint8_t& masked : half_mask.pixels) masked = masked == 0 ? 0 : 255;
    return doubled(guess_under(filler, halved(picture), half_mask, scale / 2));
  }
  const Tensor brightness = as_tensor({picture.brightness()});
  const Real usual = xt::mean(inpaint(brightness, mask))();
  const Tensor guess = filler(brightness - usual, mask) + usual;
  Colour whole = picture;
  for (Gray& plane : whole.planes) {
    plane = as_gray(guess + inpaint(as_tensor({plane}) - brightness, mask));
  }
  return whole;
}

// Boxes whose bounds touch make one hole. This takes the last one out of `boxes`, with all that it
// touches.
static TurnedBoxes take_hole(TurnedBoxes& boxes) {
  TurnedBoxes parts{boxes.back()};
  boxes.pop_back();
  for (std::size_t i = 0; i < parts.size(); ++i) {
    const Box near = parts[i].bounds().grown(1, 1);
    const auto apart = [&](const TurnedBox& box) {
      return overlap(box.bounds(), near).area() == 0;
    };
    const auto touching = std::stable_partition(boxes.begin(), boxes.end(), apart);
    parts.insert(parts.end(), touching, boxes.end());
    boxes.erase(touching, boxes.end());
  }
  return parts;
}

Colour filled(const Filler& filler, const Colour& picture, TurnedBoxes boxes) {
  const Box frame = picture.frame();
  Gray waiting = mask_of(boxes, frame);
  Colour result = picture;
  while (!boxes.empty()) {
    const TurnedBoxes parts = take_hole(boxes);
    std::vector<Point> corners;
    for (const TurnedBox& part : parts)
      std::ranges::copy(part.corners(), std::back_inserter(corners));
    const Box hole = overlap(enclosing(corners, 0).bounds(), frame);
    if (hole.area() == 0) continue;
    // At the top or the bottom, the filler must see all the way across from one side.
    const bool at_edge = hole.top == 0 || hole.bottom() == frame.height;
    const double across = enclosing(corners, parts[0].degrees).height * (at_edge ? 2 : 1);
    int scale = 1;
    while (across > tallest_hole * scale) scale *= 2;
    const Box view = overlap(hole.grown(Filler::reach * scale, Filler::reach * scale), frame);
    const Colour guess = guess_under(filler, result.crop(view), waiting.crop(view), scale);
    for (const TurnedBox& part : parts) {
      for_each_pixel(part, view, [&](int y, int x) {
        for (std::size_t c = 0; c < 3; ++c) {
          result.planes[c].at(y, x) = guess.planes[c].at(y - view.top, x - view.left);
        }
        waiting.at(y, x) = 0;
      });
    }
  }
  return result;
}

}  // namespace images
