// Where the `attribute` experiment gets its pictures: small, gray, aligned, and of two groups.
#pragma once

#include "methods/images/gray.hpp"
#include "support/cli/run.hpp"

namespace photos {

constexpr int aligned_side = 48;

struct Grouped {
  images::Pictures pictures;
  autodiff::Indices groups;  // 1 with the attribute, and 0 without.
};

struct TwoGroups {
  std::string name;
  Grouped train{}, auditors{}, test{};
  bool generated = false;
  std::size_t pictures = 0, bad_files = 0;
};

// With no data set named: real faces if they are there.
TwoGroups load_two_groups(const cli::Run& run, const std::string& dataset);
TwoGroups read_two_groups(cli::Run& run, const std::string& with, const std::string& without);

}  // namespace photos
