#pragma once

#include "compute/kernel/orbit_stats.h"

// What is kept of an orbit, so that it can be coloured again without being followed again.

namespace basins::kernel {

/// All that a colour needs to know of an orbit. It holds for one look, whatever the palette and the
/// look's controls are.
template <class Real>
struct Record {
  /// As in Fate.
  Real root;
  Real ramp;
  Real smooth_steps;
  Real nearness;
  /// The look's own measure: a distance to the boundary or to the trap, or a phase in turns.
  Real measure{};
  /// Only for relief; see OrbitStats.
  Complex<Real> uphill{};
};

inline constexpr int kRecordFields = 7;
inline constexpr int kRampField = 1;
inline constexpr int kStepsField = 2;
inline constexpr int kMeasureField = 4;

/// How many of the first fields matter to this look.
BASINS_INLINE int fields_in_use(Look look) {
  constexpr int kOfFate = 4;
  const int without_uphill = look > Look::kRelief ? kOfFate + 1 : kOfFate;
  return look == Look::kRelief ? kRecordFields : without_uphill;
}

/// Calls visit(index, field) for each.
template <class AnyRecord, class Visitor>
BASINS_INLINE void for_each_field(AnyRecord& record, const Visitor& visit) {
  visit(0, record.root);
  visit(kRampField, record.ramp);
  visit(kStepsField, record.smooth_steps);
  visit(3, record.nearness);
  visit(kMeasureField, record.measure);
  visit(5, record.uphill.re);
  visit(6, record.uphill.im);
}

/// In pixels, to within a factor of three or so, anywhere.
template <class Real>
BASINS_INLINE Real rough_distance(const OrbitStats<Real>& stats) {
  return Real(0.72F) * reciprocal(sqrt(stats.stretch + Real(1e-20F)));
}

/// Near a boundary, the way uphill is the basin's Green function over its gradient, and so just the
/// distance. But it also vanishes on each hilltop, and means little for a slow method.
template <class Real>
BASINS_INLINE Real distance_to_boundary(Complex<Real> uphill, Real rough) {
  constexpr float kOctave = 0.69F;
  return min(max(Real(kOctave) * sqrt(norm(uphill)), Real(0.6F) * rough), Real(3.2F) * rough);
}

/// For a look that needs no OrbitStats.
template <class Real>
BASINS_INLINE Record<Real> record_of(const Fate<Real>& fate) {
  return {fate.root, fate.ramp, fate.smooth_steps, fate.nearness};
}

template <class Real>
BASINS_NOINLINE_SIMD Record<Real> record_of(const Style<ScalarOf<Real>>& style,
                                            const Fate<Real>& fate, const OrbitStats<Real>& stats) {
  Record<Real> record = record_of(fate);
  if (needs_derivatives(style.look)) {
    record.uphill = select(fate.root == Real(kEscaped), stats.outward, stats.uphill);
    record.measure = rough_distance(stats);
    if (style.look == Look::kLines) {
      record.measure = distance_to_boundary(record.uphill, record.measure);
    }
  } else if (style.look == Look::kTraps) {
    // The last step counts in part, as in the step count; those that only close in do not count.
    const Real age = fate.smooth_steps - stats.steps - Real(6);
    record.measure = in_unit_range(mul_add(age, Real(kTrapAgeing), stats.trap) * Real(1.25F));
  } else if (style.look == Look::kPhase) {
    constexpr float kTurn = 6.2831853F;
    const Complex<Real> from_root = -stats.last_step * splat<Real>(style.to_pattern);
    record.measure = atan2(from_root.im, from_root.re) * Real(1 / kTurn);
  }
  return record;
}

}  // namespace basins::kernel
