#include "app/cli/progress_bar.h"

#include <unistd.h>

#include <cstdio>
#include <string>

#include "app/export/time_left.h"
#include "compute/base/formatted.h"

namespace basins {

ProgressBar::~ProgressBar() {
  if (shown_at_ > 0) {
    std::fputs("\r\x1B[K", stderr);
  }
}

FrameProgress ProgressBar::progress() {
  return {.on_progress = [this](double share) { show(share); }};
}

void ProgressBar::show(double share) {
  constexpr double kInterval = 0.25;
  constexpr int kLength = 30;
  const double now = stopwatch_.seconds();
  if (now < shown_at_ + kInterval || isatty(STDERR_FILENO) == 0) {
    return;
  }
  shown_at_ = now;
  const std::string bar(static_cast<std::size_t>(share * kLength), '#');
  std::fputs(formatted("\r[{:{}}] {}\x1B[K", bar, kLength, progress_in_words(share, now)).c_str(),
             stderr);
}

}  // namespace basins
