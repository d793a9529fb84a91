#include "privacy/log_space.hpp"

#include <algorithm>
#include <cmath>
#include <numbers>

namespace privacy {

double log_add(double log_a, double log_b) {
  const auto [low, high] = std::minmax(log_a, log_b);
  return std::isinf(low) ? high : high + std::log1p(std::exp(low - high));
}

// Each form loses its digits where the other keeps them.
double log_one_minus(double log_p) {
  return log_p < -std::numbers::ln2 ? std::log1p(-std::exp(log_p)) : std::log(-std::expm1(log_p));
}

double log_normal_tail(double z) {
  if (z < 30) return std::log(std::erfc(z / std::numbers::sqrt2) / 2);
  // erfc is about to underflow. The tail is the density over z, times 1 − 1/z² + 3/z⁴ − 15/z⁶ + …
  double series = 1;
  for (int k = 15; k > 0; k -= 2) series = 1 - k * series / (z * z);
  return -z * z / 2 - std::log(z * std::sqrt(2 * std::numbers::pi)) + std::log(series);
}

}  // namespace privacy
