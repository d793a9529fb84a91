#include "support/cli/terminal.hpp"

#include <fmt/format.h>
#include <unistd.h>

#include <algorithm>
#include <cmath>
#include <cstdio>

#include "support/io/errors.hpp"
#include "support/io/text.hpp"

namespace cli {

void print(std::string_view raw) {
  const std::string text = io::printable(raw, "\n\t");
  if (std::fwrite(text.data(), 1, text.size(), stdout) != text.size() || std::fflush(stdout) != 0) {
    io::fail("cannot write to standard output: {}; what it received is incomplete",
             io::last_error());
  }
}

void tell(std::string_view line) {
  const std::string text = io::printable(line);
  // If standard error has gone too, there is nobody left to tell.
  static_cast<void>(
      std::fprintf(stderr, "%s%s\n", isatty(STDERR_FILENO) ? "\r\033[K" : "", text.c_str()));
}

static void draw(const std::string& text) { static_cast<void>(std::fputs(text.c_str(), stderr)); }

Progress::Progress(std::string label, std::size_t total, bool quiet)
    : label_(std::move(label)), total_(total), quiet_(quiet), terminal_(isatty(STDERR_FILENO)) {}

Progress::~Progress() {
  if (terminal_ && drawn_share_ > 0) draw("\r\033[K");
}

void Progress::advance(std::size_t steps) {
  const double share = std::min(1.0, static_cast<double>(done_ += steps) / total_);
  if (quiet_) return;
  const std::unique_lock lock(drawing_, std::try_to_lock);
  if (!lock) return;
  const Clock::time_point now = Clock::now();
  const double waited = std::chrono::duration<double>(now - drawn_).count();
  if (terminal_ ? waited < 0.1 : waited < 1 || share < drawn_share_ + 0.1) return;
  drawn_ = now;
  drawn_share_ = share;

  constexpr std::size_t length = 24;
  const long left =
      std::lround(std::chrono::duration<double>(now - start_).count() * (1 / share - 1));
  const std::string bar = fmt::format("{} [{:<{}}] {:3.0f}%  {}:{:02} left", label_,
                                      std::string(std::lround(share * length), '#'), length,
                                      100 * share, left / 60, left % 60);
  draw(terminal_ ? "\r" + bar + "\033[K" : bar + '\n');
}

}  // namespace cli
