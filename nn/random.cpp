#include "nn/random.hpp"

#include <unistd.h>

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

std::uint64_t Rng::bits() {
  if (!from_system_) return scramble(state_ += golden_step);
  std::uint64_t fresh = 0;
  if (getentropy(&fresh, sizeof fresh) != 0) {
    throw std::runtime_error("the operating system gave no random numbers");
  }
  return fresh;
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
double Rng::uniform(double low, double high) {
  return low + (high - low) * (static_cast<double>(bits() >> 12) + 0.5) * 0x1p-52;
}

// Box and Muller's transform.
double Rng::normal() {
  const double radius = std::sqrt(-2 * std::log(uniform()));
  return radius * std::cos(2 * std::numbers::pi * uniform());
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
  for (Real& element : x.storage()) element = sigma * normal();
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
