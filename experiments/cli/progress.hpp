// A progress bar with the time left, on standard error. In a log, it is ten lines at most.
#pragma once

#include <atomic>
#include <chrono>
#include <functional>
#include <mutex>
#include <string>

namespace cli {

class Progress {
 public:
  Progress(std::string label, std::size_t total, bool quiet);
  ~Progress();

  void advance(std::size_t steps = 1);  // From any thread.
  std::function<void()> ticker() {
    return [this] { advance(); };
  }

 private:
  using Clock = std::chrono::steady_clock;

  std::string label_;
  std::size_t total_;
  bool quiet_, terminal_;
  std::atomic<std::size_t> done_ = 0;
  std::mutex drawing_;
  Clock::time_point start_ = Clock::now(), drawn_ = start_;
  double drawn_share_ = 0;
};

}  // namespace cli
