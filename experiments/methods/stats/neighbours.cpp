#include "methods/stats/neighbours.hpp"

#include <algorithm>

#include "autodiff/kernels.hpp"

namespace stats {

using autodiff::Indices;
using autodiff::Real;
using autodiff::Tensor;

static Indices largest(const Real* scores, Indices candidates, std::size_t k) {
  const auto last = candidates.begin() + std::min(k, candidates.size());
  std::partial_sort(candidates.begin(), last, candidates.end(), [=](std::size_t a, std::size_t b) {
    return scores[a] > scores[b] || (scores[a] == scores[b] && a < b);
  });
  return {candidates.begin(), last};
}

// The nearest p to q has the largest q·p − |p|²/2, so one matrix product ranks a block of queries.
std::vector<Indices> nearest(const Tensor& queries, const Tensor& points, std::size_t k) {
  constexpr std::size_t block = 128;
  const std::size_t count = points.shape(0);
  const Tensor lengths = autodiff::sum_to(points * points, {count, 1});
  const Tensor handicap = autodiff::reshaped(Real{-0.5} * lengths, {count});
  const Indices everyone = autodiff::range(0, count);

  std::vector<Indices> found;
  for (std::size_t first = 0; first < queries.shape(0); first += block) {
    const Indices rows = autodiff::range(first, std::min(first + block, queries.shape(0)));
    const Tensor closeness = autodiff::dot_plus(autodiff::take_rows(queries, rows),
                                                autodiff::transposed(points), handicap);
    for (std::size_t i = 0; i < rows.size(); ++i) {
      found.push_back(largest(closeness.data() + i * count, everyone, k));
    }
  }
  return found;
}

Indices k_means(Tensor& centres, const Tensor& points) {
  const std::size_t width = points.shape(1);
  Indices sizes;
  constexpr int rounds = 30;  // Rough clusters will do, so it need not settle.
  for (int round = 0; round < rounds; ++round) {
    const std::vector<Indices> owner = nearest(points, centres, 1);
    sizes.assign(centres.shape(0), 0);
    for (std::size_t i = 0; i < owner.size(); ++i) {
      const std::size_t k = owner[i][0];
      ++sizes[k];
      for (std::size_t j = 0; j < width; ++j)
        centres(k, j) += (points(i, j) - centres(k, j)) / sizes[k];
    }
  }
  return sizes;
}

}  // namespace stats
