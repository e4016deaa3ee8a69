#pragma once

#include "compute/kernel/newton_step.h"
#include "compute/kernel/orbit.h"

namespace basins::kernel {

/// Newton's method on a polynomial, for follow().
template <class Real>
class NewtonStepper {
 public:
  using Scalar = ScalarOf<Real>;
  using Mask = MaskOf<Real>;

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
    Mask ordinary;
    with_quick_form([&](const auto& form) { ordinary = take_ordinary_steps(form, step, orbit); });

    const Mask small = orbit.running && step.norm < Real(program_.stop.small_step);
    const Mask troubled = orbit.running && !ordinary && !small;
    Real last_norm = step.norm;
    orbit.z = select(small, mul_add(step.direction, -step.scale, orbit.z), orbit.z);
    orbit.steps = select(small || troubled, orbit.steps + Real(1), orbit.steps);
    if (any(troubled)) {
      last_norm = select(troubled, take_careful_step(troubled, orbit), last_norm);
    }
    orbit.arrive(orbit.running && last_norm < Real(program_.stop.small_step),
                 rough_log2_of_norm(orbit.step_norm), rough_log2_of_norm(last_norm));
    orbit.step_norm = last_norm;
  }

  BASINS_INLINE void test_arrival(Orbit<Real>& orbit) const {
    const Real tiny(Format<Scalar>::kTiny);
    Real measure;
    if (program_.stop.arrival == Arrival::kNearRoot) {
      measure = log2(max(nearest_root(program_.roots, orbit.z).distance, tiny));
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
    return nearest_root(program_.roots, orbit.z).index;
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
      with_known_count<3, LaneTraits<Real>::kUnrolledDegree>(map.degree, [&](auto count) {
        visit([&](Complex<Real> z) { return sum_step<decltype(count)::kCount, false>(roots, z); });
      });
    } else {
      visit([&](Complex<Real> z) { return sum_step<0, true>(roots, z); });
    }
  }

  /// The hot loop: a burst of steps that are neither small nor large. Returns the lanes that took
  /// the last one. The others have stood still since they met theirs, so `step` is still their own.
  template <class Form>
  BASINS_INLINE Mask take_ordinary_steps(const Form& form, Step<Real>& step,
                                         Orbit<Real>& orbit) const {
    const Real small(program_.stop.small_step);
    const Real large(program_.map.large_step);
    const Real end = orbit.steps + Real(program_.stop.burst);
    BASINS_KEEP_LOOP
    while (true) {
      step = form(orbit.z);
      const Mask ordinary = orbit.running && step.norm >= small && step.norm < large;
      if (!any(ordinary)) {
        return ordinary;
      }
      orbit.z = select(ordinary, mul_add(step.direction, -step.scale, orbit.z), orbit.z);
      orbit.step_norm = select(ordinary, step.norm, orbit.step_norm);
      orbit.steps = select(ordinary, orbit.steps + Real(1), orbit.steps);
      if (any(orbit.steps >= end)) {
        return ordinary;
      }
    }
  }

  /// Returns the norm of the step.
  BASINS_INLINE Real take_careful_step(Mask lanes, Orbit<Real>& orbit) const {
    const Wide<Real> next = careful_next(program_.map, program_.roots, orbit.z);
    const Real step_norm = norm(next.mantissa - orbit.z);
    land(lanes, next, orbit);
    return step_norm;
  }

  BASINS_INLINE void land(Mask lanes, Wide<Real> z, Orbit<Real>& orbit) const {
    const Landing<Real> landing = far_jump(program_.map.far, z, steps_left(program_.stop, orbit));
    orbit.z = select(lanes, landing.z, orbit.z);
    orbit.skipped = select(lanes, orbit.skipped + landing.steps, orbit.skipped);
    // A float may hit a pole by rounding alone, so double gets the last word.
    constexpr Failure kAtPole = sizeof(Scalar) == sizeof(float) ? kUndecided : kNotFinite;
    orbit.fail(lanes && !is_finite(z.mantissa), kAtPole);
  }

  const Program<Scalar>& program_;
};

}  // namespace basins::kernel
