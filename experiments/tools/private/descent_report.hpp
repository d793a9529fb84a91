// The section "mechanism" for noisy gradient descent.
#pragma once

#include "beyond/noisy_descent/noisy_descent.hpp"
#include "support/report/report.hpp"

namespace pate {

inline report::Json describe_descent(const privacy::GaussianNoise& noise, std::size_t people) {
  return {{"name", "gradient"},           {"steps", noise.releases},
          {"clip", privacy::clip_length}, {"sensitivity", noise.sensitivity},
          {"sigma", noise.sigma},         {"rate", privacy::descent_rate(people, noise.sigma)}};
}

}  // namespace pate
