#include "support/cli/cores.hpp"

#include <sched.h>

#include <algorithm>
#include <fstream>
#include <string>
#include <thread>

namespace cli {

static std::size_t cores_allowed() {
#ifdef __linux__
  cpu_set_t cores;
  if (sched_getaffinity(0, sizeof cores, &cores) == 0) return CPU_COUNT(&cores);
#endif
  return std::max(1U, std::thread::hardware_concurrency());
}

// A control group allows so many microseconds in each period. No quota is "max" or -1.
static std::size_t cores_in_quota(const std::filesystem::path& group) {
  long long allowed = 0, period = 0;
  std::ifstream(group / "cpu.max") >> allowed >> period;  // Version 2, and then version 1.
  std::ifstream(group / "cpu.cfs_quota_us") >> allowed;
  std::ifstream(group / "cpu.cfs_period_us") >> period;
  return allowed > 0 && period > 0 ? (allowed + period - 1) / period : SIZE_MAX;
}

std::size_t available_cores(const std::filesystem::path& root) {
  std::size_t cores = cores_allowed();
  std::ifstream groups(root / "proc/self/cgroup");
  for (std::string number, controllers, group; std::getline(groups, number, ':') &&
                                               std::getline(groups, controllers, ':') &&
                                               std::getline(groups, group);) {
    if (!controllers.empty() && ("," + controllers + ",").find(",cpu,") == std::string::npos)
      continue;
    // A quota on any group above ours binds us too.
    std::filesystem::path folder = root / "sys/fs/cgroup" / (controllers.empty() ? "" : "cpu");
    for (const auto& part : std::filesystem::path(group)) {
      folder /= part.relative_path();
      cores = std::min(cores, cores_in_quota(folder));
    }
  }
  return cores;
}

}  // namespace cli
