#include "beyond/cell_maps/cell_maps.hpp"

#include <algorithm>
#include <cmath>
#include <numeric>

namespace images {

using std::size_t;

nn::Conv2d he_conv(size_t channels, size_t filters, size_t dilation, Rng& rng) {
  nn::Conv2d layer(channels, filters, 3, rng, {.padding = dilation, .dilation = dilation});
  layer.weight.value *= std::sqrt(Real{6});
  return layer;
}

double CellGroup::score(size_t count) const {
  const auto end = chances.begin() + std::min(count, chances.size());
  return std::accumulate(chances.begin(), end, 0.0) / count;
}

std::vector<CellGroup> group_cells(const Tensor& chances, Real likely) {
  constexpr int gap = 3;  // Cells to either side that still join: a space between words.
  const Box all{0, 0, int(chances.shape(0)), int(chances.shape(1))};
  Gray visited(all.height, all.width);
  std::vector<Box> waiting;
  const auto visit = [&](int y, int x) {
    if (visited.at(y, x) == 0 && chances(y, x) > likely) waiting.push_back({y, x, 1, 1});
    visited.at(y, x) = 1;
  };
  std::vector<CellGroup> groups;
  for (size_t start = 0; start < chances.size(); ++start) {
    visit(start / all.width, start % all.width);
    if (waiting.empty()) continue;
    CellGroup group;
    while (!waiting.empty()) {
      const Box cell = waiting.back();
      waiting.pop_back();
      group.cells.push_back(cell);
      group.bounds = enclosing(group.bounds, cell);
      group.chances.push_back(chances(cell.top, cell.left));
      const Box near = overlap(cell.grown(1, gap), all);
      for (int y = near.top; y < near.bottom(); ++y)
        for (int x = near.left; x < near.right(); ++x) visit(y, x);
    }
    std::ranges::sort(group.chances, std::greater());
    groups.push_back(std::move(group));
  }
  return groups;
}

}  // namespace images
