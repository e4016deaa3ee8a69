#pragma once

#include "compute/kernel/record.h"

// From a fate to its place in Buffers::ramps.

namespace basins::kernel {

/// From 1 at the start of a ramp towards 0 at its end.
template <class Real>
BASINS_INLINE Real nearness(const Shading<ScalarOf<Real>>& shading, Real steps, Real halfway) {
  return halfway * reciprocal(max(steps - Real(shading.lightest), Real(0)) + halfway);
}

template <class Real>
BASINS_INLINE Real nearness(const Shading<ScalarOf<Real>>& shading, Real steps) {
  return nearness(shading, steps, Real(shading.halfway));
}

template <class Real>
BASINS_INLINE Real colour_index(const Record<Real>& record) {
  const Real last_of_ramp =
      mul_add(record.ramp, Real(kShades), Real((kFailureCount + 1) * kShades - 0.5F));
  return mul_subtract_from(record.nearness, Real(kShades - 1), last_of_ramp);
}

/// From 0 up to 1, and 0 for what is no number: it may become an index.
template <class Real>
BASINS_INLINE Real fraction(Real x) {
  const Real part = x - floor(x);
  return select(part >= Real(0) && part < Real(1), part, Real(0));
}

/// Which of `count` ramps round the circle of hues colours the attractor at this place.
template <class Real>
BASINS_INLINE Real hue_at(const Program<ScalarOf<Real>>& program, Complex<Real> place, Real count) {
  const Hues<ScalarOf<Real>>& hues = program.hues;
  const TableView<ScalarOf<Real>> chosen = program[hues.chosen];
  const Complex<Real> weights = splat<Real>(hues.turns_by_place);
  Real turns = mul_add(place.re, weights.re, place.im * weights.im);
  BASINS_IF (hues.crowding != 0) {
    const Real size = max(norm(place), Real(FormatOf<Real>::kTiny));
    turns = turns * exp2(log2(size) * Real(hues.crowding / 2));
  }
  BASINS_KEEP_LOOP
  BASINS_FOR (IntOf<Real> k = 0, k < chosen.count, k += 2) {
    const MaskOf<Real> here = norm(place - splat<Real>(chosen.points[k])) < Real(chosen.weights[k]);
    turns = select(here, Real(chosen.weights[k + 1]), turns);
  }
  const Real hue = floor(mul_add(fraction(turns), count, Real(0.5F)));
  return select(hue < count, hue, Real(0));
}

}  // namespace basins::kernel
