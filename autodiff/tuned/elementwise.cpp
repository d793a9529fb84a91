// Copying, repeating, summing and masking as flat loops. xtensor's general iterators do not
// vectorise.
#include <algorithm>
#include <cmath>
#include <stdexcept>

#include "autodiff/kernels.hpp"
#include "autodiff/tuned/lanes.hpp"

namespace autodiff {
namespace {

using std::size_t;

// Neighbouring axes that a broadcast repeats, seen as the middle one of three.
struct Stretch {
  size_t outer, repeats, inner;
};

// From the last axis to the first; `outer` counts the elements of `small` before a stretch.
std::vector<Stretch> stretches(const char* op, const Shape& small, const Shape& large) {
  require_shapes(small.size() <= large.size(), op, small, large);
  std::vector<Stretch> found;
  size_t outer = element_count(small);
  size_t inner = 1;
  for (size_t back = 1; back <= large.size(); ++back) {
    const size_t from = back <= small.size() ? small[small.size() - back] : 1;
    const size_t to = large[large.size() - back];
    require_shapes(from == to || from == 1, op, small, large);
    if (from == to) {
      outer /= std::max<size_t>(from, 1);
    } else if (!found.empty() && found.back().outer == outer) {
      found.back().repeats *= to;
    } else {
      found.push_back({outer, to, inner});
    }
    inner *= to;
  }
  return found;
}

Tensor repeat_middle(const Real* x, Stretch s) {
  Tensor y = Tensor::from_shape({s.outer, s.repeats, s.inner});
  Real* out = y.data();
  for (size_t o = 0; o < s.outer; ++o, x += s.inner) {
    if (s.inner == 1) {
      out = std::fill_n(out, s.repeats, *x);
    } else {
      for (size_t r = 0; r < s.repeats; ++r) out = std::copy_n(x, s.inner, out);
    }
  }
  return y;
}

// term(0) + … + term(count − 1), in any order.
[[gnu::always_inline]] inline double add_up(size_t count, auto term) {
  double sum = 0;
#pragma omp simd reduction(+ : sum) simdlen(16)
  for (size_t i = 0; i < count; ++i) sum += term(i);
  return sum;
}

using Sums = std::vector<double>;

Sums sum_middle(const auto* x, Stretch s) {
  Sums y(s.outer * s.inner);
  tuned::with_vectors([=, out = y.data()](auto) mutable {
    const size_t n = s.inner;
    for (size_t o = 0; o < s.outer; ++o, out += n, x += s.repeats * n) {
      if (n == 1) {
        *out = add_up(s.repeats, [=](size_t r) { return x[r]; });
        continue;
      }
      size_t r = 0;
      for (; r + 4 <= s.repeats; r += 4) {  // Four rows for each load and store of the sums.
        const auto* row = x + r * n;
        for (size_t i = 0; i < n; ++i)
          out[i] += (double{row[i]} + row[n + i]) + (double{row[2 * n + i]} + row[3 * n + i]);
      }
      for (; r < s.repeats; ++r)
        for (size_t i = 0; i < n; ++i) out[i] += x[r * n + i];
    }
  });
  return y;
}

}  // namespace

Tensor take_rows(const Tensor& x, const Indices& rows) {
  if (x.dimension() == 0) throw std::invalid_argument("take_rows: a scalar has no rows");
  const size_t needed = rows.empty() ? 0 : std::ranges::max(rows) + 1;
  require_shapes(needed <= x.shape(0), "take_rows", x.shape(), {needed});
  Shape shape = x.shape();
  shape[0] = rows.size();
  Tensor taken = Tensor::from_shape(shape);
  const size_t width = rows.empty() ? 0 : taken.size() / rows.size();
  if (width == 1) {
    std::ranges::transform(rows, taken.data(), [&](size_t row) { return x.flat(row); });
    return taken;
  }
  // A minibatch's rows lie far apart in main memory, so each is sent for some turns before its own.
  constexpr size_t turns_ahead = 8, line = 64 / sizeof(Real), most_sent_for = 8 * line;
  for (size_t i = 0; i < rows.size(); ++i) {
    const Real* later = x.data() + rows[std::min(i + turns_ahead, rows.size() - 1)] * width;
    for (size_t j = 0; j < std::min(width, most_sent_for); j += line) __builtin_prefetch(later + j);
    std::copy_n(x.data() + rows[i] * width, width, taken.data() + i * width);
  }
  return taken;
}

void add_to(Tensor& total, const Tensor& share) {
  require_shapes(total.shape() == share.shape(), "add_to", total.shape(), share.shape());
  tuned::with_vectors([to = total.data(), from = share.data(), n = total.size()](auto) {
#pragma omp simd
    for (size_t i = 0; i < n; ++i) to[i] += from[i];
  });
}

Tensor broadcast_to(const Tensor& x, const Shape& shape) {
  const std::vector<Stretch> steps = stretches("broadcast", x.shape(), shape);
  if (steps.empty()) return reshaped(x, shape);
  Tensor y = repeat_middle(x.data(), steps[0]);
  for (size_t i = 1; i < steps.size(); ++i) y = repeat_middle(y.data(), steps[i]);
  return reshaped(std::move(y), shape);
}

Tensor sum_to(const Tensor& x, const Shape& shape, double scale) {
  std::vector<Stretch> steps = stretches("sum", shape, x.shape());
  if (steps.empty()) steps.push_back({1, 1, x.size()});
  Sums sums = sum_middle(x.data(), steps.back());
  for (size_t i = steps.size() - 1; i-- > 0;) sums = sum_middle(sums.data(), steps[i]);
  Tensor y = Tensor::from_shape(shape);
  std::ranges::transform(sums, y.data(), [=](double sum) { return scale * sum; });
  return y;
}

double sum_of_products(const Tensor& a, const Tensor& b) {
  require_shapes(a.shape() == b.shape(), "sum_of_products", a.shape(), b.shape());
  double sum = 0;
  tuned::with_vectors([&sum, x = a.data(), y = b.data(), n = a.size()](auto) {
    sum = add_up(n, [=](size_t i) { return double{x[i]} * y[i]; });
  });
  return sum;
}

Tensor where_positive(const Tensor& x, const Tensor& values) {
  require_shapes(x.shape() == values.shape(), "where_positive", x.shape(), values.shape());
  Tensor y = Tensor::from_shape(x.shape());
  // Written so that NaN passes through and a diverged run is noticed.
  tuned::with_vectors([test = x.data(), kept = values.data(), out = y.data(), n = y.size()](auto) {
    for (size_t i = 0; i < n; ++i) {
      const Real value = kept[i];
      out[i] = test[i] <= 0 ? 0 : value;
    }
  });
  return y;
}

bool all_finite(const Tensor& x) {
  int others = 0;
  tuned::with_vectors([&others, elements = x.data(), count = x.size()](auto) {
    int found = 0;
#pragma omp simd reduction(| : found)
    for (std::size_t i = 0; i < count; ++i) found |= !std::isfinite(elements[i]);
    others = found;
  });
  return others == 0;
}

}  // namespace autodiff
