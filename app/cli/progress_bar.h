#pragma once

#include "compute/backend/whole_frame.h"
#include "compute/base/stopwatch.h"

namespace basins {

/// On a terminal, shows how far slow work has come. It leaves no trace.
class ProgressBar {
 public:
  ProgressBar() = default;
  ProgressBar(const ProgressBar&) = delete;
  ProgressBar& operator=(const ProgressBar&) = delete;
  ~ProgressBar();

  /// Valid for as long as the bar is.
  [[nodiscard]] FrameProgress progress();

 private:
  void show(double share);

  Stopwatch stopwatch_;
  double shown_at_ = 0;
};

}  // namespace basins
