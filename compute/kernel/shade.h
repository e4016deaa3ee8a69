#pragma once

#include "compute/kernel/orbit.h"

namespace basins::kernel {

/// The step count with its last step counted in part, so that it is continuous across a basin.
template <class Real>
BASINS_INLINE Real smooth_steps(const Termination<ScalarOf<Real>>& stop, const Orbit<Real>& orbit) {
  const Real needed = orbit.missed - Real(stop.log2_tolerance);
  const Real gained = max(orbit.missed - orbit.met, Real(1e-6F));
  const Real part = clamp(needed * reciprocal(gained), 0, 1);
  // The digits gained double with every step. This parabola's slope halves along the way, so the
  // slopes meet too, and the eye finds no bands.
  const Real bent = part * mul_add(part, Real(-1.0F / 3), Real(4.0F / 3));
  return orbit.steps + orbit.skipped + bent;
}

/// From 1 at the start of a ramp towards 0 at its end.
template <class Real>
BASINS_INLINE Real nearness(const Shading<ScalarOf<Real>>& shading, Real steps) {
  const Real depth = max(steps - Real(shading.lightest), Real(0));
  return Real(shading.halfway) * reciprocal(depth + Real(shading.halfway));
}

/// The place of a sample's colour in Shading::ramps. `root` is a root's index or a Outcome.
template <class Real>
BASINS_INLINE Real colour_index(const Shading<ScalarOf<Real>>& shading, Real root, Real steps) {
  const Real last_of_ramp =
      mul_add(root, Real(kShades), Real((kFailureCount + 1) * kShades - 0.5F));
  return mul_subtract_from(nearness(shading, steps), Real(kShades - 1), last_of_ramp);
}

}  // namespace basins::kernel
