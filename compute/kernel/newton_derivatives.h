#pragma once

#include "compute/kernel/clearance.h"
#include "compute/kernel/newton_step.h"

namespace basins::kernel {

/// The derivative of log(series(t)) by t.
template <class Real>
BASINS_INLINE Complex<Real> log_derivative(const StartTerms<ScalarOf<Real>>& series,
                                           Complex<Real> t) {
  Complex<Real> value{Real(0), Real(0)};
  Complex<Real> derivative = value;
  BASINS_KEEP_LOOP
  BASINS_FOR (IntOf<Real> k = series.count - 1, k >= 0, --k) {
    derivative = mul_add(derivative, t, value);
    value = mul_add(value, t, splat<Real>(series.terms[k]));
  }
  return derivative / value;
}

/// The sum of weight / (z - point) over a table.
template <class Real>
BASINS_INLINE Complex<Real> sum_of_reciprocals(const TableView<ScalarOf<Real>>& zeros,
                                               Complex<Real> z, Repeat repeat) {
  Complex<Real> sum{Real(0), Real(0)};
  BASINS_KEEP_LOOP
  BASINS_FOR (IntOf<Real> k = 0, k < zeros.count, ++k) {
    const Complex<Real> difference = z - splat<Real>(zeros.points[k]);
    const Real weight(repeat == Repeat::kOnce ? 1 : zeros.weights[k]);
    sum = mul_add(conjugate(difference), weight * reciprocal(norm(difference)), sum);
  }
  return sum;
}

/// Derivatives for OrbitRecorder on Newton's fast path, for the steps that bring no slope of their
/// own. A jump through the far field only scales, so it keeps the derivative's ratio to the
/// iterate.
template <class Real>
class NewtonDerivatives {
 public:
  static constexpr bool kMayEscape = false;

  BASINS_INLINE explicit NewtonDerivatives(const Program<ScalarOf<Real>>& program)
      : program_(program) {}

  [[nodiscard]] BASINS_NOINLINE_SIMD Differential<Real> start(Complex<Real> u, Complex<Real> z,
                                                              bool /*watches*/) const {
    const OrbitStart<ScalarOf<Real>>& start = program_.start;
    Complex<Real> derivative = splat<Real>(start.iterate.terms[1]);
    BASINS_IF (!start.is_plain) {
      const Real scale = start.scale_at(u);
      const Complex<Real> t = u * scale;
      Complex<Real> ratio = log_derivative(start.iterate, t);
      BASINS_IF (start.pole_order > 0) {
        ratio = mul_add(log_derivative(start.to_pole, t), Real(-start.pole_order), ratio);
      }
      derivative = z * ratio * scale;
    }
    return {derivative, Real(0)};
  }

  [[nodiscard]] BASINS_NOINLINE_SIMD Differential<Real> next(Iterate<Real> before,
                                                             Iterate<Real> after,
                                                             Complex<Real> derivative,
                                                             bool /*watches*/) const {
    const Complex<Real> z = before.z;
    const Complex<Real> one{Real(1), Real(0)};
    const Complex<Real> to_poles =
        sum_of_reciprocals(program_[program_.map.poles], z, Repeat::kByMultiplicity);
    // The derivative of log(f/f').
    const Complex<Real> growth =
        sum_of_reciprocals(program_[program_.roots.table], z, Repeat::kOnce) - to_poles;
    Complex<Real> factor = mul_add(after.z - z, growth, one);
    const MaskOf<Real> jumped = after.skipped > before.skipped;
    BASINS_IF (any(jumped)) {
      const Wide<Real> far = careful_next(program_, z);
      const Complex<Real> centroid = splat<Real>(program_.map.far.centroid);
      const Complex<Real> ratio =
          select(far.exponent > Real(0) || larger_part(far.mantissa) > Real(1e6F), growth,
                 mul_add(far.mantissa - z, growth, one) / (far.mantissa - centroid));
      factor = select(jumped, ratio * (after.z - centroid), factor);
    }
    return {derivative * factor, norm(derivative * to_poles)};
  }

  [[nodiscard]] BASINS_INLINE Real trust() const { return Real(1); }

 private:
  const Program<ScalarOf<Real>>& program_;
};

}  // namespace basins::kernel
