#pragma once

#include "compute/kernel/elementary.h"
#include "compute/kernel/shading.h"

// Textures are averages of a term t_n, from 0 to 1, over an orbit's steps:
//     sum <- sum + a (t_n - sum)        a = w_n (1 - 2^kLog2TextureMemory)
// Older steps count ever less, so those that a deep view skips do not count at all. The weight w_n
// falls to 0 as the steps near the tolerance or the orbit escapes. So one step more or less changes
// nothing, and no step count leaves an edge.
//
// The terms are those of Härkönen, "On smooth fractal coloring techniques" (2007). They are taken
// of the step where he takes the iterate, since an iterate stands still near its root.

namespace basins::kernel {

inline constexpr float kLog2TextureMemory = -0.415F;

/// One step, from the pattern's origin and in its orientation.
template <class Real>
struct TextureStep {
  Complex<Real> from;
  Complex<Real> step;
  Complex<Real> step_before;
};

/// Perhaps no number, at a single point.
template <class Real>
BASINS_INLINE Real texture_term(Look look, const Layer<ScalarOf<Real>>& layer,
                                const TextureStep<Real>& taken) {
  const Real length = sqrt(norm(taken.step));
  if (look == Look::kStripes) {
    return mul_add(power(taken.step * reciprocal(length), layer.stripes).im, Real(0.5F),
                   Real(0.5F));
  }
  if (look == Look::kTriangle) {
    // Where |from + step| lies between the bounds of the triangle inequality, without cancelling.
    const Real radius = sqrt(norm(taken.from));
    const Real along = (taken.from * conjugate(taken.step)).re;
    const Real sum = sqrt(norm(taken.from + taken.step)) + abs(radius - length);
    return mul_add(radius, length, along) / (sum * min(radius, length));
  }
  constexpr float kHalfTurnsOfRadian = 0.31830987F;  // NOLINT(*-use-std-numbers): no headers here
  const Complex<Real> turn = taken.step * conjugate(taken.step_before);
  return abs(atan2(turn.im, turn.re)) * Real(kHalfTurnsOfRadian);
}

/// From the sum, and the same sum of ones. An orbit without a step is in the middle.
template <class Real>
BASINS_INLINE Real texture_average(Real sum, Real weight) {
  constexpr float kWeightOfMiddle = 0.04F;
  return (sum + Real(0.5F * kWeightOfMiddle)) / (weight + Real(kWeightOfMiddle));
}

}  // namespace basins::kernel
