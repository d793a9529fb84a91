#include "beyond/criteria/disparity.hpp"

#include <algorithm>

#include "beyond/criteria/equal_rates.hpp"

namespace fairness {

Disparity disparity_among(const Indices& groups, const Assessment& assessment, Rate rate) {
  Disparity s{groups};
  if (groups.size() < 2) return s;

  const auto rate_of = [&](std::size_t g) { return (assessment.groups[g].*rate).rate(); };
  const auto [lowest, highest] = std::ranges::minmax(groups, {}, rate_of);
  s.lowest = lowest;
  s.highest = highest;
  s.gap = rate_of(highest) - rate_of(lowest);
  s.ratio = rate_of(lowest) / rate_of(highest);

  std::vector<stats::Proportion> rates;
  rates.reserve(groups.size());
  for (const std::size_t g : groups) {
    const GroupTallies& group = assessment.groups[g];
    rates.push_back((group.*rate).effective_within(group.accepted));
  }
  s.interval = stats::gap_interval(rates);
  s.p_value = s.gap == 0 ? 1 : equal_rates_p_value(rates);
  return s;
}

Disparity disparity_of(const Assessment& assessment, Rate rate) {
  Indices groups = autodiff::range(0, assessment.groups.size());
  std::erase_if(groups, [&](std::size_t g) { return (assessment.groups[g].*rate).rows == 0; });
  return disparity_among(groups, assessment, rate);
}

}  // namespace fairness
