#pragma once

#include "compute/kernel/complex.h"

// The plain data of a deep parameter plane; see perturbation.h.

namespace basins::kernel {

inline constexpr int kTaylorTerms = 8;

/// The exponent of a wide zero, and the logarithm of a radius within which nothing lies.
inline constexpr float kLog2OfNothing = -0x1p22F;

/// Where the numbers lie in the n-th row of Buffers::reference. A wide number takes three places:
/// the two parts of its mantissa, and its exponent. Radii are given as log2.
struct ReferenceRow {
  /// Within this radius of Z_n the step's series holds.
  static constexpr int kRadius = 0;
  /// A run of so many steps is linear while d and dc stay within these radii.
  static constexpr int kRunSteps = 1;
  static constexpr int kRunRadius = 2;
  static constexpr int kRunParameterRadius = 3;
  /// Z_n, and Z_n - Z_0.
  static constexpr int kIterate = 4;
  static constexpr int kFromStart = 7;
  /// b and a_1 of the run, and then b and a_1 to a_8 of the single step.
  static constexpr int kRun = 10;
  static constexpr int kStep = 16;
  static constexpr int kSize = kStep + 3 * (1 + kTaylorTerms);
};

template <class Scalar>
struct Reference {
  bool is_used;
  /// The last row, which has no step.
  Scalar last;
  /// Whether that is so near to the first that an orbit goes on from there.
  BoolOf<Scalar> comes_back;
  /// If not, the orbits within this radius of it all end alike.
  Scalar log2_alike;
  /// Z_0, its derivative by c, and the norm within which an orbit joins the reference there.
  Complex<Scalar> start;
  Complex<Scalar> start_slope;
  Scalar joining;
  /// The sample at u has dc = (centre + unit u) 2^exponent.
  Complex<Scalar> centre;
  Complex<Scalar> unit;
  Scalar exponent;
  /// Of its iterates. It gives cycles their hue.
  Complex<Scalar> mean;
};

}  // namespace basins::kernel
