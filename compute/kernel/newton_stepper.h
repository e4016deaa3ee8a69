#pragma once

#include "compute/kernel/far_jump.h"
#include "compute/kernel/newton_step.h"
#include "compute/kernel/orbit.h"

namespace basins::kernel {

template <class Real>
struct LargeStep {
  Landing<Real> landing;
  Real norm;
  MaskOf<Real> hit_pole;
};

template <class Real>
BASINS_INLINE MaskOf<Real> is_far(const FarField<ScalarOf<Real>>& far, Wide<Real> z) {
  return z.exponent > Real(0) || norm(z.mantissa) >= Real(far.worthwhile);
}

/// Leaves a point that is near, and brings one that is far back in.
template <class Real>
BASINS_SHARED Landing<Real> land(const FarField<ScalarOf<Real>>& far, MaskOf<Real> lanes,
                                 Wide<Real> z, Real allowed) {
  const MaskOf<Real> jumping = lanes && is_far(far, z);
  if (!any(jumping)) {
    return {z.mantissa, Real(0)};
  }
  const Landing<Real> landing = far_jump(far, z, allowed);
  return {select(jumping, landing.z, z.mantissa), select(jumping, landing.steps, Real(0))};
}

/// Finishes a step from z that a quick form found large, or could not take.
template <class Real>
BASINS_SHARED LargeStep<Real> take_large_step(const Program<ScalarOf<Real>>& program,
                                              MaskOf<Real> lanes, Complex<Real> z,
                                              Complex<Real> quick_next, Real norm_of_step,
                                              Real allowed) {
  Wide<Real> next{quick_next, Real(0)};
  const MaskOf<Real> doubtful = lanes && !(norm_of_step < Real(program.map.doubtful_step));
  if (any(doubtful)) {
    next = select(doubtful, careful_next(program.map, program.roots, z), next);
    norm_of_step = select(doubtful, norm(next.mantissa - z), norm_of_step);
  }
  return {land(program.map.far, lanes, next, allowed), norm_of_step,
          lanes && !is_finite(next.mantissa)};
}

/// Newton's method on a polynomial of a given Shape, for follow().
template <class Real, class Shape>
class NewtonStepper {
 public:
  using Scalar = ScalarOf<Real>;
  using Mask = MaskOf<Real>;
  static constexpr Outcome kAtOwnLimit = kRetry;

  BASINS_INLINE NewtonStepper(const Program<Scalar>& program, const Termination<Scalar>& rule)
      : program_(program), stop_(rule) {}

  [[nodiscard]] BASINS_INLINE const Termination<Scalar>& stop() const { return stop_; }

  /// The orbit of the sample at u, in pixels from the picture's centre.
  [[nodiscard]] BASINS_INLINE Orbit<Real> start(Complex<Real> u) const {
    const Entry<Scalar>& entry = program_.entry;
    Orbit<Real> orbit = orbit_from(entry.plain_point(u), stop_);
    if (entry.is_plain) {
      return orbit;
    }
    const bool from_pole = entry.pole_order > 0;
    const Wide<Real> z =
        from_pole ? point_beyond_pole(entry, u) : Wide<Real>{entry.point(u), Real(entry.exponent)};
    orbit.z = z.mantissa;
    if (from_pole) {
      orbit.step_norm = norm(z.mantissa - splat<Real>(entry.pole));
    }
    if (any(is_far(program_.map.far, z))) {
      const Landing<Real> landing =
          land<Real>(program_.map.far, orbit.running, z, steps_left(stop_, orbit));
      orbit.z = landing.z;
      orbit.skipped = landing.steps;
    }
    return orbit;
  }

  BASINS_INLINE void look(Orbit<Real>& orbit) const {
    if (stop_.rule == StopRule::kStep) {
      return;
    }
    const Real tiny(Format<Scalar>::kTiny);
    Real measure;
    if (stop_.rule == StopRule::kRoot) {
      measure = log2(max(nearest_root<0>(program_.roots, orbit.z).distance, tiny));
    } else {
      const Wide<Real> f =
          product_of_differences(program_.roots.table, orbit.z, Repeat::kByMultiplicity);
      measure = log2(max(norm(f.mantissa), tiny)) + Real(2) * f.exponent;
    }
    // At the user's limit an orbit may be left far out, beyond the range of numbers.
    arrive_if_below(stop_, select(is_finite(orbit.z), measure, orbit.missed), orbit);
  }

  BASINS_INLINE void advance(Orbit<Real>& orbit) const {
    const Step<Real> step = take_ordinary_steps(orbit);
    const Mask pending = orbit.running && !is_ordinary(step);
    if (!any(pending)) {
      return;
    }
    const Complex<Real> next = mul_add(step.direction, -step.scale, orbit.z);
    const Mask large = pending && !(step.norm < Real(stop_.small_step));
    orbit.steps = select(pending, orbit.steps + Real(1), orbit.steps);
    if (!any(large)) {
      orbit.z = select(pending, next, orbit.z);
      arrive(pending, step.norm, orbit);
      return;
    }
    const LargeStep<Real> taken =
        take_large_step(program_, large, orbit.z, next, step.norm, steps_left(stop_, orbit));
    orbit.z = select(pending, taken.landing.z, orbit.z);
    orbit.skipped = orbit.skipped + taken.landing.steps;
    // A float may hit a pole by rounding alone, so double gets the last word.
    orbit.fail(taken.hit_pole, sizeof(Scalar) == sizeof(float) ? kRetry : kSingular);
    arrive(pending && taken.norm < Real(stop_.small_step), taken.norm, orbit);
    orbit.step_norm = select(pending, taken.norm, orbit.step_norm);
  }

  /// Which ramp colours an orbit that has arrived.
  [[nodiscard]] BASINS_INLINE Real root_of(const Orbit<Real>& orbit) const {
    return nearest_root<Shape::kCount>(program_.roots, orbit.z).index;
  }

 private:
  [[nodiscard]] BASINS_INLINE Mask is_ordinary(const Step<Real>& step) const {
    return step.norm >= Real(stop_.small_step) && step.norm < Real(program_.map.large_step);
  }

  /// The hot loop: a burst of steps that are neither small nor large. A lane that meets another
  /// stands still from then on, so the step that is returned is the one that it has yet to take.
  BASINS_INLINE Step<Real> take_ordinary_steps(Orbit<Real>& orbit) const {
    const Real end = orbit.steps + Real(stop_.burst);
    BASINS_KEEP_LOOP
    while (true) {
      const Step<Real> step = quick_step<Shape>(program_, orbit.z);
      const Mask moves = orbit.running && is_ordinary(step);
      if (!any(moves)) {
        return step;
      }
      orbit.z = select(moves, mul_add(step.direction, -step.scale, orbit.z), orbit.z);
      orbit.step_norm = select(moves, step.norm, orbit.step_norm);
      orbit.steps = select(moves, orbit.steps + Real(1), orbit.steps);
      if (any(orbit.steps >= end)) {
        return step;
      }
    }
  }

  BASINS_INLINE static void arrive(Mask lanes, Real last_norm, Orbit<Real>& orbit) {
    orbit.arrive(lanes, rough_log2_of_norm(orbit.step_norm), rough_log2_of_norm(last_norm));
  }

  const Program<Scalar>& program_;
  const Termination<Scalar>& stop_;
};

}  // namespace basins::kernel
