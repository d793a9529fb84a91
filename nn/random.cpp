#include "nn/random.hpp"

#include <sys/random.h>  // macOS declares getentropy here, and POSIX in the next.
#include <unistd.h>

#include <algorithm>
#include <array>
#include <cmath>
#include <numbers>
#include <stdexcept>
#include <utility>

namespace nn {

// SplitMix64 (Steele, Lea and Flood, 2014): count in steps of an odd constant, and scramble.
static constexpr std::uint64_t golden_step = 0x9e3779b97f4a7c15;

static std::uint64_t scramble(std::uint64_t z) {
  z = (z ^ (z >> 30)) * 0xbf58476d1ce4e5b9;
  z = (z ^ (z >> 27)) * 0x94d049bb133111eb;
  return z ^ (z >> 31);
}

void Rng::fill(std::span<std::uint64_t> words) {
  if (!from_system_) {
    for (std::uint64_t& word : words) word = scramble(state_ += golden_step);
  } else if (getentropy(words.data(), words.size_bytes()) != 0) {
    throw std::runtime_error("the operating system gave no random numbers");
  }
}

std::uint64_t Rng::bits() {
  std::uint64_t word = 0;
  fill({&word, 1});
  return word;
}

Rng Rng::unpredictable() {
  Rng rng{0};
  rng.from_system_ = true;
  return rng;
}

Rng Rng::stream(std::string_view name, std::uint64_t number) const {
  if (from_system_) return *this;
  std::uint64_t seed = scramble(seed_ + golden_step);
  for (const unsigned char letter : name) seed = scramble(seed + golden_step + letter);
  return Rng{scramble(seed ^ scramble(number + golden_step))};
}

// Never exactly 0 or 1, so that its logarithm is finite.
static double between(double low, double high, std::uint64_t word) {
  return low + (high - low) * (static_cast<double>(word >> 12) + 0.5) * 0x1p-52;
}

double Rng::uniform(double low, double high) { return between(low, high, bits()); }

// Box and Muller's transform.
static double normal_from(std::uint64_t first, std::uint64_t second) {
  const double radius = std::sqrt(-2 * std::log(between(0, 1, first)));
  return radius * std::cos(2 * std::numbers::pi * between(0, 1, second));
}

double Rng::normal() {
  const std::uint64_t first = bits();
  return normal_from(first, bits());
}

// An exponential size with a random sign.
double Rng::laplace(double scale) {
  const double size = -scale * std::log(uniform());
  return below(2) == 0 ? size : -size;
}

std::size_t Rng::below(std::size_t bound) {
  if (bound == 0) throw std::invalid_argument("Rng::below: there is nothing to choose from");
  return bits() % bound;  // The bias, bound / 2⁶⁴, is far too small to see.
}

Tensor Rng::uniform(const Shape& shape, double low, double high) {
  Tensor x = Tensor::from_shape(shape);
  for (Real& element : x.storage()) element = uniform(low, high);
  return x;
}

Tensor Rng::normal(const Shape& shape, double sigma) {
  Tensor x = Tensor::from_shape(shape);
  std::array<std::uint64_t, 32> words{};
  for (std::size_t i = 0; i < x.size(); ++i) {
    const std::size_t at = 2 * i % words.size();
    if (at == 0) fill(std::span(words).first(std::min(words.size(), 2 * (x.size() - i))));
    x.flat(i) = sigma * normal_from(words[at], words[at + 1]);
  }
  return x;
}

Indices Rng::permutation(std::size_t count) {
  Indices order = autodiff::range(0, count);
  for (std::size_t i = count; i > 1; --i) std::swap(order[i - 1], order[below(i)]);
  return order;
}

Indices Rng::sample(std::size_t count, std::size_t bound) {
  Indices drawn(count);
  for (std::size_t& index : drawn) index = below(bound);
  return drawn;
}

}  // namespace nn
