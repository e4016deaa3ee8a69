#pragma once

#include <complex>
#include <map>
#include <optional>
#include <stop_token>
#include <utility>

#include "compute/plans/program/frame_plan.h"
#include "compute/scenes/scene/view.h"

namespace basins {

struct ShadingRange {
  /// A soft minimum of the smooth step counts; empty if no orbit arrived.
  std::optional<double> fewest_steps;
  /// How many more than that an orbit takes, by a mean that a few long ones hardly move.
  double usual_excess = 0;
  /// All orbits ended alike, and at about the same time.
  bool is_flat = false;
};

/// Finds how many steps the quickest orbits of a view take, so that shading can start there. It
/// samples a lattice that is fixed in the plane, and fades each point in and out with the view's
/// centre and width. So the reading is a smooth function of those two, and of nothing else: not of
/// the picture's size, nor of what was shown before.
class ShadingRangeEstimator {
 public:
  /// Step counts that differ by `softness` weigh e times as much or little. Keeps its samples, so
  /// all plans must follow the same orbits. Throws Cancelled.
  ShadingRange estimate(const FramePlan& plan, const Viewport& viewport, double softness,
                        const std::stop_token& stop);

 private:
  struct Probe {
    int ramp = 0;
    bool has_limit = false;
    bool sets_depth = false;
    double steps = 0;
  };

  /// The view's centre, in cells from the lattice's origin.
  std::complex<double> move_lattice(const Ball& centre, slong log2_cell);

  Ball origin_;
  std::optional<slong> log2_cell_;
  std::map<std::pair<int, int>, Probe> probes_;
};

}  // namespace basins
