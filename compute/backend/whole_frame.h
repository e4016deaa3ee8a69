#pragma once

#include <cstddef>
#include <functional>
#include <stop_token>
#include <vector>

#include "compute/backend/backend.h"

namespace basins {

struct FrameProgress {
  std::stop_token stop;
  /// Called between slices with the share that is done.
  std::function<void(double)> on_progress;
};

struct PaintedFrame {
  Image image;
  std::size_t undecided = 0;
};

struct TracedFrame {
  /// Row by row from the top.
  std::vector<PixelResult> results;
  std::size_t undecided = 0;
};

// A plan's whole picture at the final quality, in short slices. Throw Cancelled or DeviceError.
PaintedFrame paint_frame(Backend& backend, const FramePlan& plan,
                         const FrameProgress& progress = {});
TracedFrame trace_frame(Backend& backend, const FramePlan& plan,
                        const FrameProgress& progress = {});

}  // namespace basins
