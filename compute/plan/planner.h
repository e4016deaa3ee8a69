#pragma once

#include <stop_token>

#include "compute/plan/frame_plan.h"
#include "compute/scene/scene.h"

namespace basins {

/// Turns scenes into plans. It keeps what the last scene needed, so a new view of the same formula
/// takes microseconds, where a new formula may take seconds. For one thread at a time.
class Planner {
 public:
  /// The solved formula, from the same cache that plan() uses. Throws InputError or Cancelled.
  std::shared_ptr<const Formula> formula(const Scene& scene, const std::stop_token& stop = {});

  /// Throws InputError or Cancelled.
  FramePlan plan(const Scene& scene, const std::stop_token& stop = {});
};

}  // namespace basins
