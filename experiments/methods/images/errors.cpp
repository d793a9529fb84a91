#include "methods/images/errors.hpp"

namespace images {

using std::size_t;

static Pictures inside_boxes(const Pictures& pictures, const std::vector<Box>& boxes) {
  Pictures parts;
  for (size_t i = 0; i < pictures.size(); ++i) parts.push_back(pictures[i].crop(boxes[i]));
  return parts;
}

Pairs censored(const Remover& remove, const Marked& marked, const Pictures& clean) {
  return {{censored(remove, marked.pictures), marked.names, marked.boxes}, censored(remove, clean)};
}

Pictures censored(const Remover& remove, const Pictures& pictures) {
  Pictures out;
  for (const Gray& picture : pictures) out.push_back(as_gray(remove(as_tensor({picture}))));
  return out;
}

double mse(const Pictures& a, const Pictures& b) {
  double total = 0, count = 0;
  for (size_t n = 0; n < a.size(); ++n) {
    for (size_t i = 0; i < a[n].pixels.size(); ++i) {
      ++count;
      const double difference = (a[n].pixels[i] - b[n].pixels[i]) / 255.0;
      total += difference * difference;
    }
  }
  return total / count;
}

Errors errors(const Remover& remove, const Pairs& pairs) {
  const Pairs out = censored(remove, pairs.marked, pairs.clean);
  const std::vector<Box>& boxes = pairs.marked.boxes;
  return {mse(out.marked.pictures, pairs.clean),
          mse(inside_boxes(out.marked.pictures, boxes), inside_boxes(pairs.clean, boxes)),
          mse(out.clean, pairs.clean)};
}

}  // namespace images
