#pragma once

#include "compute/kernel/complex.h"

namespace basins::kernel {

/// Where an operation is not analytic in its last operand.
enum class Singularity : unsigned char {
  /// It is a polynomial.
  kNone,
  /// Or a jump there.
  kPoleAtZero,
  /// It is entire, but no polynomial.
  kAtInfinity,
  /// It has no complex derivative.
  kEverywhere,
  kCutAlongNegativeAxis,
  /// From 1 and -1 outwards.
  kCutsAlongRealAxis,
  /// From i and -i outwards.
  kCutsAlongImaginaryAxis,
};

/// The norm of how far an operand may move before it meets the singularity. The entire functions
/// repeat themselves, so they get a length of 1.
template <class Real>
BASINS_INLINE Real distance_to(Singularity singularity, Complex<Real> operand) {
  const auto to_cut = [](Real before_its_end, Real across) BASINS_LAMBDA {
    return norm(Complex<Real>{max(before_its_end, Real(0)), across});
  };
  switch (singularity) {
    case Singularity::kNone:
    case Singularity::kAtInfinity:
      break;
    case Singularity::kEverywhere:
      return Real(0);
    case Singularity::kPoleAtZero:
      return norm(operand);
    case Singularity::kCutAlongNegativeAxis:
      return to_cut(operand.re, operand.im);
    case Singularity::kCutsAlongRealAxis:
      return to_cut(Real(1) - abs(operand.re), operand.im);
    case Singularity::kCutsAlongImaginaryAxis:
      return to_cut(Real(1) - abs(operand.im), operand.re);
  }
  return Real(1);
}

}  // namespace basins::kernel
