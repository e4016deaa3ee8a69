#pragma once

#include "compute/kernel/far_jump.h"
#include "compute/kernel/newton_step.h"
#include "compute/kernel/orbit.h"

namespace basins::kernel {

/// Newton's method on a polynomial, for follow(). See with_root_count() for kUnrolled.
template <class Real, int kUnrolled = 0>
class NewtonStepper {
 public:
  using Scalar = ScalarOf<Real>;
  using Mask = MaskOf<Real>;
  static constexpr Failure kAtOwnLimit = kUndecided;

  BASINS_INLINE explicit NewtonStepper(const Program<Scalar>& program) : program_(program) {}

  /// The orbit of the sample at u, in pixels from the picture's centre.
  [[nodiscard]] BASINS_INLINE Orbit<Real> start(Complex<Real> u) const {
    const Entry<Scalar>& entry = program_.entry;
    const Complex<Real> z = mul_add(u, splat<Real>(entry.slope), splat<Real>(entry.centre));
    Orbit<Real> orbit = orbit_from(z, program_.stop);
    if (entry.reaches_far_field) {
      land(orbit.running, {z, Real(entry.exponent)}, orbit);
    }
    return orbit;
  }

  BASINS_INLINE void advance(Orbit<Real>& orbit) const {
    Step<Real> step;
    with_quick_form([&](const auto& form) { take_ordinary_steps(form, step, orbit); });

    const Mask pending = orbit.running && !is_ordinary(step);
    const Mask small = step.norm < Real(program_.stop.small_step);
    const Complex<Real> next = mul_add(step.direction, -step.scale, orbit.z);
    Real last_norm = step.norm;
    orbit.steps = select(pending, orbit.steps + Real(1), orbit.steps);
    orbit.z = select(pending && small, next, orbit.z);
    if (any(pending && !small)) {
      take_large_step(pending && !small, next, last_norm, orbit);
    }
    const Mask arrives = orbit.running && last_norm < Real(program_.stop.small_step);
    if (any(arrives)) {
      orbit.arrive(arrives, rough_log2_of_norm(orbit.step_norm), rough_log2_of_norm(last_norm));
    }
    orbit.step_norm = last_norm;
  }

  BASINS_INLINE void look(Orbit<Real>& orbit) const {
    if (program_.stop.arrival == Arrival::kSmallStep) {
      return;
    }
    const Real tiny(Format<Scalar>::kTiny);
    Real measure;
    if (program_.stop.arrival == Arrival::kNearRoot) {
      measure = log2(max(nearest_root<0>(program_.roots, orbit.z).distance, tiny));
    } else {
      const Wide<Real> f =
          product_of_differences(program_.roots.table, orbit.z, Repeat::kByMultiplicity);
      measure = log2(max(norm(f.mantissa), tiny)) + Real(2) * f.exponent;
    }
    // At the user's limit an orbit may be left far out, beyond the range of numbers.
    arrive_if_below(program_.stop, select(is_finite(orbit.z), measure, orbit.missed), orbit);
  }

  /// Which ramp colours an orbit that has arrived.
  [[nodiscard]] BASINS_INLINE Real root_of(const Orbit<Real>& orbit) const {
    return nearest_root<kUnrolled>(program_.roots, orbit.z).index;
  }

 private:
  /// Calls visit(form), where form(z) is the quick step that suits the polynomial. Only the
  /// innermost loop is compiled once for each, which keeps the kernel small.
  template <class Visitor>
  BASINS_INLINE void with_quick_form(const Visitor& visit) const {
    constexpr int kUnrolledBinomials = sizeof(Scalar) == sizeof(float) ? 8 : 3;
    const NewtonMap<Scalar>& map = program_.map;
    const Roots<Scalar>& roots = program_.roots;
    if (map.form == StepForm::kBinomial) {
      with_known_count<3, kUnrolledBinomials>(map.degree, [&](auto degree) {
        visit([&](Complex<Real> z) { return binomial_step<decltype(degree)::kCount>(map, z); });
      });
    } else if (map.form == StepForm::kSum) {
      with_root_count<kUnrolled>(roots, [&](auto count) {
        visit([&](Complex<Real> z) { return sum_step<decltype(count)::kCount, false>(roots, z); });
      });
    } else {
      visit([&](Complex<Real> z) { return sum_step<0, true>(roots, z); });
    }
  }

  [[nodiscard]] BASINS_INLINE Mask is_ordinary(const Step<Real>& step) const {
    return step.norm >= Real(program_.stop.small_step) && step.norm < Real(program_.map.large_step);
  }

  /// The hot loop: a burst of steps that are neither small nor large. A lane that meets another
  /// stands still from then on, so at the end `step` is the one that it has yet to take.
  template <class Form>
  BASINS_INLINE void take_ordinary_steps(const Form& form, Step<Real>& step,
                                         Orbit<Real>& orbit) const {
    const Real end = orbit.steps + Real(program_.stop.burst);
    BASINS_KEEP_LOOP
    while (true) {
      step = form(orbit.z);
      const Mask moves = orbit.running && is_ordinary(step);
      if (!any(moves)) {
        return;
      }
      orbit.z = select(moves, mul_add(step.direction, -step.scale, orbit.z), orbit.z);
      orbit.step_norm = select(moves, step.norm, orbit.step_norm);
      orbit.steps = select(moves, orbit.steps + Real(1), orbit.steps);
      if (any(orbit.steps >= end)) {
        return;
      }
    }
  }

  BASINS_INLINE void take_large_step(Mask lanes, Complex<Real> quick_next, Real& step_norm,
                                     Orbit<Real>& orbit) const {
    Wide<Real> next{quick_next, Real(0)};
    const Mask doubtful = lanes && !(step_norm < Real(program_.map.doubtful_step));
    if (any(doubtful)) {
      next = select(doubtful, careful_next(program_.map, program_.roots, orbit.z), next);
      step_norm = select(doubtful, norm(next.mantissa - orbit.z), step_norm);
      // A float may hit a pole by rounding alone, so double gets the last word.
      constexpr Failure kAtPole = sizeof(Scalar) == sizeof(float) ? kUndecided : kNotFinite;
      orbit.fail(doubtful && !is_finite(next.mantissa), kAtPole);
    }
    land(lanes, next, orbit);
  }

  BASINS_INLINE void land(Mask lanes, Wide<Real> z, Orbit<Real>& orbit) const {
    const FarField<Scalar>& far = program_.map.far;
    const Mask jumping = lanes && (z.exponent > Real(0) || norm(z.mantissa) >= Real(far.worthwhile));
    orbit.z = select(lanes, z.mantissa, orbit.z);
    if (any(jumping)) {
      const Landing<Real> landing = far_jump(far, z, steps_left(program_.stop, orbit));
      orbit.z = select(jumping, landing.z, orbit.z);
      orbit.skipped = select(jumping, orbit.skipped + landing.steps, orbit.skipped);
    }
  }

  const Program<Scalar>& program_;
};

}  // namespace basins::kernel
