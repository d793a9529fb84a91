#include "cli/threads.hpp"

#include <sched.h>

#include <algorithm>
#include <atomic>
#include <future>
#include <thread>
#include <vector>

#include "autodiff/kernels.hpp"

namespace cli {

std::size_t available_cores() {
#ifdef CPU_COUNT
  cpu_set_t cores;
  if (sched_getaffinity(0, sizeof cores, &cores) == 0) return CPU_COUNT(&cores);
#endif
  return std::max(1U, std::thread::hardware_concurrency());
}

void in_parallel(std::size_t count, std::size_t threads,
                 const std::function<void(std::size_t)>& job) {
  // Debian's OpenBLAS has work space for a limited number of callers at once.
  constexpr std::size_t most_threads = 64;
  std::atomic<std::size_t> next = 0;
  const auto work = [&] {
    autodiff::tune_for_training();
    try {
      for (std::size_t i = next++; i < count; i = next++) job(i);
    } catch (...) {
      next = count;
      throw;
    }
  };
  std::vector<std::future<void>> helpers;
  for (std::size_t i = 1; i < std::min({threads, count, most_threads}); ++i) {
    helpers.push_back(std::async(std::launch::async, work));
  }
  work();
  for (std::future<void>& helper : helpers) helper.get();
}

}  // namespace cli
