#pragma once

#include "compute/kernel/orbit_start.h"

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

/// The reference orbit of one of the plane's starts.
template <class Scalar>
struct OrbitInTable {
  /// A table holds it as this many points, each with the weight that follows it here.
  static constexpr int kEntries = 4;

  /// Z_0, and the norm within which an orbit joins the reference there.
  Complex<Scalar> start;
  Scalar joining;
  /// The derivative of Z_0 by c. Orbits within this radius of the last row all end alike.
  Complex<Scalar> start_slope;
  Scalar log2_alike;
  /// Of its iterates, which gives cycles their hue; and 1 if the last row is so near to the first
  /// that an orbit goes on from there.
  Complex<Scalar> mean;
  Scalar comes_back;
  /// The places of its first row and of its last, which has no step. These two make a point.
  Scalar first;
  Scalar last;
};

template <class Scalar>
struct Reference {
  bool is_used;
  /// An OrbitInTable for each start that is followed.
  TableOf<Scalar> orbits;
  /// The sample at u has dc = (centre + unit u) 2^exponent.
  Complex<Scalar> centre;
  Complex<Scalar> unit;
  Scalar exponent;
};

}  // namespace basins::kernel
