#pragma once

#include "compute/kernel/roots.h"

// The forms of Newton's step f/f' for a polynomial. The quick forms serve nearly every step. Where
// they fail, by overflow or because the sum cancels near a multiple pole, the step comes out large
// or not finite, and that one test sends it to the careful form.

namespace basins::kernel {

template <class Real>
struct Step {
  /// The next iterate is z - scale * direction.
  Complex<Real> direction;
  Real scale;
  Real norm;
  /// The derivative of the next iterate by z, if it was asked for.
  Complex<Real> slope;
};

/// (z - 1 / z^(n-1)) / n. kDegree is n, or 0 if it is not known when compiling.
template <int kDegree, bool kWithSlope, class Real>
BASINS_INLINE Step<Real> binomial_step(const NewtonMap<ScalarOf<Real>>& map, Complex<Real> z) {
  Complex<Real> derivative;
  Real scale(map.inverse_degree);
  if constexpr (kDegree > 0) {
    derivative = power<kDegree - 1>(z);
    scale = Real(BuiltInOf<Real>(1) / kDegree);
  } else {
    derivative = power(z, map.degree - 1);
  }
  const Real inverse = reciprocal(norm(derivative));
  const Complex<Real> direction{mul_subtract_from(derivative.re, inverse, z.re),
                                mul_add(derivative.im, inverse, z.im)};
  Step<Real> step{direction, scale, norm(direction) * (scale * scale)};
  if constexpr (kWithSlope) {
    step.slope = direction / z * (Real(1) - scale);
  }
  return step;
}

/// 1 / sum(m / (z - root)): as cheap as Horner's rule, and untouched by ill-conditioned
/// coefficients.
template <int kCount, bool kWeighted, bool kWithSlope, class Real>
BASINS_INLINE Step<Real> sum_step(const Program<ScalarOf<Real>>& program, Complex<Real> z) {
  // d / |d|^2 is the conjugate of 1 / d; the same trick on the sum undoes the conjugation.
  Complex<Real> sum{Real(0), Real(0)};
  Complex<Real> squares = sum;
  for_each_root<kCount>(program, [&](IntOf<Real> k, Complex<ScalarOf<Real>> root) BASINS_LAMBDA {
    const Complex<Real> difference = z - splat<Real>(root);
    const Real inverse = reciprocal(norm(difference));
    Real weight = inverse;
    if constexpr (kWeighted) {
      weight = weight * Real(program[program.roots.table].weights[k]);
    }
    sum = mul_add(difference, weight, sum);
    if constexpr (kWithSlope) {
      squares = mul_add(difference * weight, difference * inverse, squares);
    }
  });
  const Real inverse = reciprocal(norm(sum));
  Step<Real> step{sum, inverse, inverse};
  if constexpr (kWithSlope) {
    step.slope = Complex<Real>{Real(1), Real(0)} - conjugate(squares) * square(sum * inverse);
  }
  return step;
}

/// What a loop knows about its polynomial when it is compiled. See for_each_root() for the count.
template <StepForm kFormOfStep, int kCountOfRoots>
struct Shape {
  static constexpr StepForm kForm = kFormOfStep;
  static constexpr int kCount = kCountOfRoots;
};

/// For a loop that serves every polynomial, and looks up its Shape in each step.
struct AnyShape {
  static constexpr int kCount = 0;
};

/// Calls visit(Shape) with the polynomial's. Binomials and sums up to these degrees get loops of
/// their own; for sums that pays on a GPU, where a load takes the place of an arithmetic operation.
template <int kBinomials, int kSums, class Scalar, class Visitor>
BASINS_INLINE void with_shape(const Program<Scalar>& program, const Visitor& visit) {
  const IntOf<Scalar> count = program.roots.table.count;
  BASINS_IF (program.map.form == StepForm::kBinomial) {
    with_known_count<3, kBinomials>(count, [&](auto known) BASINS_LAMBDA {
      visit(Shape<StepForm::kBinomial, decltype(known)::kCount>());
    });
  } else BASINS_IF (program.map.form == StepForm::kWeightedSum) {
    visit(Shape<StepForm::kWeightedSum, 0>());
  } else BASINS_IF (kSums > 0 && count > kSums && count <= kInlineRoots<Scalar>) {
    visit(Shape<StepForm::kSum, (kSums > 0 ? kInlineCount : 0)>());
  } else {
    with_known_count<3, kSums>(count, [&](auto known) BASINS_LAMBDA {
      visit(Shape<StepForm::kSum, decltype(known)::kCount>());
    });
  }
}

template <class Shape, bool kWithSlope, class Real>
BASINS_INLINE Step<Real> quick_step(const Program<ScalarOf<Real>>& program, Complex<Real> z) {
  if constexpr (!requires { Shape::kForm; }) {
    Step<Real> step{};
    with_shape<0, 0>(program, [&]<class Known>(Known) BASINS_LAMBDA {
      step = quick_step<Known, kWithSlope>(program, z);
    });
    return step;
  } else if constexpr (Shape::kForm == StepForm::kBinomial) {
    return binomial_step<Shape::kCount, kWithSlope>(program.map, z);
  } else {
    return sum_step<Shape::kCount, Shape::kForm == StepForm::kWeightedSum, kWithSlope>(program, z);
  }
}

/// The next iterate, accurate everywhere: from product(z - root) / (n product(z - pole)).
template <class Real>
BASINS_INLINE Wide<Real> careful_next(const Program<ScalarOf<Real>>& program, Complex<Real> z) {
  const NewtonMap<ScalarOf<Real>>& map = program.map;
  const Real share(map.inverse_degree);
  const Wide<Real> below = product_of_differences(program[map.poles], z, Repeat::kByMultiplicity);
  Complex<Real> near = z;
  Wide<Real> above{{share, Real(0)}, Real(0)};
  BASINS_IF (map.form == StepForm::kBinomial) {
    near = mul_add(z, -share, z);
  } else {
    above = product_of_differences(program[program.roots.table], z, Repeat::kOnce);
    above.mantissa = above.mantissa * -share;
  }
  return add_to_ordinary(near, above / below);
}

}  // namespace basins::kernel
