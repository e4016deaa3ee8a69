#pragma once

#include <stop_token>
#include <vector>

#include "compute/formulas/algebra/ball_polynomial.h"
#include "compute/formulas/tape/iteration.h"
#include "compute/scenes/scene/view.h"

namespace basins {

/// The points that shape a method's picture, besides the roots.
struct Landmarks {
  /// Of the method's step, and not of the formula. One that has memory or is not analytic has
  /// neither.
  std::vector<Zero> poles;
  std::vector<Zero> free_critical_points;
  /// The attracting ones, each in the order of its orbit. One of period 1 is a false fixed point.
  std::vector<std::vector<Ball>> cycles;
};

/// For Newton's method on a polynomial all are found, whatever the view: each attracting cycle
/// draws in a free critical point. Else they are searched for in the view, and some may be missed.
bool landmarks_are_complete(const Iteration& iteration);

/// Throws InputError or Cancelled.
Landmarks find_landmarks(const Iteration& iteration, const Viewport& viewport,
                         const std::stop_token& stop = {});

}  // namespace basins
