#pragma once

#include "compute/kernel/elementary.h"
#include "compute/kernel/wide.h"

namespace basins::kernel {

/// A run of entries in a program's Buffers. Each is a point with a weight, which for a root or a
/// pole is its multiplicity.
struct Table {
  int first;
  int count;
};
template <class Real>
using TableOf = UniformOf<Real, Table>;
/// In bytes, of a table's first point.
inline constexpr int kTableAlignment = 16;

inline constexpr int kStartTerms = 13;

/// A plane's starts are in the order of their scalar products with this. It lies askew, since
/// symmetric families have starts with equal real or imaginary parts.
inline constexpr Complex<float> kOrderOfStarts{0.9375F, 0.34375F};
/// The search for them begins at its powers, which spread evenly round a circle.
inline constexpr Complex<float> kTurnOfGuesses{-0.7374F, 0.6755F};

/// A power series over the picture, lowest power first.
template <class Scalar>
struct StartTerms {
  ArrayOf<Scalar, Complex<Scalar>, kStartTerms> terms;
  IntOf<Scalar> count;
};

/// How all the orbits of a deep view met the stop rule, during the host's steps.
template <class Scalar>
struct EarlyCount {
  BoolOf<Scalar> is_known;
  /// As in Orbit.
  Complex<Scalar> z;
  Scalar missed;
  Scalar met;
};

/// Where a sample's orbit starts, from its place u in pixels from the picture's centre. In a deep
/// view the host has taken the early steps, and these are series in t = unit * u.
template <class Scalar>
struct OrbitStart {
  /// The start is a line in u, of ordinary size: all but the first two terms can be ignored.
  BoolOf<Scalar> is_plain;
  Scalar unit;
  /// The start is iterate(t) * 2^exponent / to_pole(t)^pole_order.
  StartTerms<Scalar> iterate;
  Scalar exponent;
  IntOf<Scalar> pole_order;
  StartTerms<Scalar> to_pole;
  Complex<Scalar> pole;
  /// kStartTerms terms for each value that a method keeps, with its exponent as their weight.
  /// Empty if the method is to set those up itself.
  TableOf<Scalar> kept;
  EarlyCount<Scalar> early_count;
  /// On the Riemann sphere, a pixel's size over the sphere's radius, and else 0. There u is first
  /// projected, from the point behind the sphere onto the plane that touches it in front.
  Scalar curvature;

  /// The cosine of the angle between the sphere's normal and the viewer; 0 beside the sphere.
  template <class Real>
  [[nodiscard]] BASINS_INLINE Real facing(Complex<Real> u) const {
    return sqrt(max(Real(1) - norm(u * Real(curvature)), Real(0)));
  }

  /// About dt/du.
  template <class Real>
  [[nodiscard]] BASINS_INLINE Real scale_at(Complex<Real> u) const {
    Real scale(unit);
    BASINS_IF (curvature > 0) {
      scale = Real(2 * unit) / (Real(1) + facing(u));
    }
    return scale;
  }

  template <class Real>
  [[nodiscard]] BASINS_INLINE Complex<Real> plain_point(Complex<Real> u) const {
    return mul_add(u, splat<Real>(iterate.terms[1]), splat<Real>(iterate.terms[0]));
  }

  template <class Real>
  [[nodiscard]] BASINS_INLINE Complex<Real> point(Complex<Real> u) const {
    return horner<Loop::kKept>(iterate.terms, iterate.count, u * scale_at(u));
  }

  template <class Real>
  [[nodiscard]] BASINS_INLINE Complex<Real> divisor(Complex<Real> u) const {
    return horner<Loop::kKept>(to_pole.terms, to_pole.count, u * scale_at(u));
  }

  /// For a tape, where only a projection has a pole.
  template <class Real>
  [[nodiscard]] BASINS_INLINE Complex<Real> ordinary_point(Complex<Real> u) const {
    Complex<Real> z = point(u);
    BASINS_IF (pole_order > 0) {
      z = z / divisor(u) * exp2(Real(exponent));
    }
    return z;
  }
};

/// The start of an orbit whose last step on the host left from near a pole, or of a projection. The
/// exponent is zero unless the point is huge.
template <class Real>
BASINS_COLD Wide<Real> point_beyond_pole(const OrbitStart<ScalarOf<Real>>& start, Complex<Real> u) {
  const Wide<Real> above = widen(start.point(u), Real(start.exponent));
  return add_to_ordinary({Real(0), Real(0)},
                         above / power(widen(start.divisor(u)), start.pole_order));
}

}  // namespace basins::kernel
