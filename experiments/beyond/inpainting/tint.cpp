#include "beyond/inpainting/tint.hpp"

namespace images {

enum : std::uint8_t { known = 0, queued = 1, unknown = 255 };

template <class Visit>
static void for_each_neighbour(const Gray& picture, std::size_t place, Visit visit) {
  const Box around = overlap({int(place / picture.width) - 1, int(place % picture.width) - 1, 3, 3},
                             picture.frame());
  for (int y = around.top; y < around.bottom(); ++y)
    for (int x = around.left; x < around.right(); ++x) visit(std::size_t(y) * picture.width + x);
}

Tensor inpaint(Tensor tint, const Gray& mask) {
  std::vector<std::uint8_t> state = mask.pixels;
  Indices ring;
  for (std::size_t place = 0; place < state.size(); ++place) {
    if (state[place] == known) continue;
    bool on_edge = false;
    for_each_neighbour(mask, place, [&](std::size_t other) { on_edge |= state[other] == known; });
    state[place] = on_edge ? queued : unknown;
    if (on_edge) ring.push_back(place);
    tint.flat(place) = 0;
  }
  while (!ring.empty()) {
    Indices next;
    for (const std::size_t place : ring) {
      Real total = 0, count = 0;
      for_each_neighbour(mask, place, [&](std::size_t other) {
        if (state[other] == known) total += tint.flat(other), ++count;
        if (state[other] == unknown) state[other] = queued, next.push_back(other);
      });
      tint.flat(place) = total / count;
    }
    for (const std::size_t place : ring) state[place] = known;
    ring = std::move(next);
  }
  return tint;
}

}  // namespace images
