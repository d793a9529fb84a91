#include "profile.hpp"

#include <dlfcn.h>
#include <execinfo.h>
#include <sys/time.h>

#include <array>
#include <atomic>
#include <csignal>
#include <iostream>

namespace {

std::array<void*, 750> samples;
std::atomic<std::size_t> taken = 0;

// The frames are this handler, the kernel's return stub, and the code that was interrupted.
void take_sample(int /*signal*/) {
  std::array<void*, 3> frames{};
  backtrace(frames.data(), frames.size());
  if (taken < samples.size()) samples[taken++] = frames[2];
}

}  // namespace

void print_samples(const std::function<void()>& step) {
  backtrace(samples.data(), 1);  // Its first call loads a library, which a handler must not.
  step();
  std::signal(SIGPROF, take_sample);
  const itimerval every_4_ms{{0, 4000}, {0, 4000}}, never{};
  setitimer(ITIMER_PROF, &every_4_ms, nullptr);
  while (taken < samples.size()) step();
  setitimer(ITIMER_PROF, &never, nullptr);
  for (void* sample : samples) {
    Dl_info place{};
    if (dladdr(sample, &place) == 0) continue;
    std::cout << static_cast<char*>(sample) - static_cast<char*>(place.dli_fbase) << ' '
              << place.dli_fname << '\n';
  }
}
