#pragma once

#include "compute/kernel/orbit_stats.h"

// What is kept of an orbit, so that it can be coloured again without being followed again.

namespace basins::kernel {

/// All that a colour needs to know of an orbit. It holds for one stack of looks, whatever the
/// palette and their controls are.
template <class Real>
struct Record {
  /// As in Fate.
  Real root;
  Real ramp;
  Real smooth_steps;
  Real nearness;
  /// Each layer's own: a distance to the boundary or to the trap, a phase in turns, or a texture.
  Real measures[kMostLayers] = {Real{0}, Real{0}, Real{0}, Real{0}};
  /// Only for relief; see OrbitStats.
  Complex<Real> uphill{};
  /// Only on the sphere: the cosine of the angle to the viewer.
  Real facing{};
};

inline constexpr int kRecordFields = 11;
inline constexpr int kRampField = 1;
inline constexpr int kStepsField = 2;

/// Those of the first layer come before all that only a stack needs.
BASINS_INLINE constexpr int measure_field(int layer) {
  return layer == 0 ? 4 : 6 + layer;
}

/// How many of the first fields matter.
template <class Scalar>
BASINS_INLINE int fields_in_use(const Style<Scalar>& style) {
  constexpr int kOfFate = 4;
  const Look look = style.layers.at[0].look;
  if (style.is_on_sphere) {
    return kRecordFields;
  }
  if (style.layer_count > 1 || look == Look::kRelief) {
    return measure_field(style.layer_count);
  }
  return look > Look::kRelief ? kOfFate + 1 : kOfFate;
}

/// Calls visit(index, field) for each.
template <class AnyRecord, class Visitor>
BASINS_INLINE void for_each_field(AnyRecord& record, const Visitor& visit) {
  visit(0, record.root);
  visit(kRampField, record.ramp);
  visit(kStepsField, record.smooth_steps);
  visit(3, record.nearness);
  BASINS_UNROLL
  for (int layer = 0; layer < kMostLayers; ++layer) {
    visit(measure_field(layer), record.measures[layer]);
  }
  visit(5, record.uphill.re);
  visit(6, record.uphill.im);
  visit(kRecordFields - 1, record.facing);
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
                                            const Recording& wanted, const Fate<Real>& fate,
                                            const OrbitStats<Real>& stats) {
  Record<Real> record = record_of(fate);
  record.uphill = select(fate.root == Real(kEscaped), stats.outward, stats.uphill);
  BASINS_UNROLL
  for (int k = 0; k < kMostLayers; ++k) {
    const Look look = style.layers.at[k].look;
    Real& measure = record.measures[k];
    if (needs_derivatives(wanted.looks[k])) {
      measure = rough_distance(stats);
      if (look == Look::kLines) {
        measure = distance_to_boundary(record.uphill, measure);
      }
    } else if (wanted.looks[k] == Look::kTraps) {
      // The last step counts in part, as in the step count; those that only close in do not count.
      const Real age = fate.smooth_steps - stats.steps - Real(6);
      measure = in_unit_range(mul_add(age, Real(kTrapAgeing), stats.measures[k]) * Real(1.25F));
    } else if (wanted.looks[k] == Look::kPhase) {
      constexpr float kTurn = 6.2831853F;
      const Complex<Real> from_root = -stats.last_step * splat<Real>(style.to_pattern);
      measure = atan2(from_root.im, from_root.re) * Real(1 / kTurn);
    } else if (is_texture(wanted.looks[k])) {
      measure = texture_average(stats.measures[k], stats.texture_weight);
    }
  }
  return record;
}

}  // namespace basins::kernel
