#pragma once

#include <limits>
#include <vector>

#include "compute/formulas/algebra/ball_polynomial.h"

// Truncated power series on the unit disc: s(t) = a_0 + a_1 t + ... + a_12 t^12 for |t| <= 1. A
// deep view is such a series; see compute/plans/deep/disc.h.
//
//   centre   a_0
//   spread   |a_1| + |a_2| + ..., so that |s(t) - a_0| <= spread
//   decay    q with |a_k| = spread * q^(k-1) for the last terms. The terms that were cut off
//            then add up to about spread * q^N, where N terms are kept.
//
// These sizes lie far outside the range of double, so they are given as log2.

namespace basins {

/// A function on the unit disc, by the first terms of its power series.
using Series = BallPolynomial;

inline constexpr int kMaxSeriesTerms = 13;
inline constexpr double kLog2OfZero = -std::numeric_limits<double>::infinity();
inline constexpr double kLog2OfInfinity = std::numeric_limits<double>::infinity();

/// log2 of a bound of the modulus, good to nine digits; quicker than Ball::log2_abs().
double log2_bound(acb_srcptr value);
/// log2 of a bound of the error.
double log2_error(acb_srcptr value);

/// Zero past the end.
acb_srcptr term_of(const Series& series, slong power);

/// How far the values may lie from the one at the centre.
double log2_spread(const Series& series);

/// The modulus lies between these.
struct Log2Range {
  double least = kLog2OfZero;
  double greatest = kLog2OfInfinity;
};
Log2Range log2_range(const Series& series);

/// The ratio in which the last of these terms fall off: about the disc's radius over the distance
/// to the nearest singularity.
double log2_decay(const Series& series, int terms);

/// |s'(t)| may fall well below the spread on one side of the disc, and an error there moves a
/// sample by that many more pixels. This estimates the least |s'| over the spread, as (|a_1| /
/// spread)^2.
double log2_least_derivative_ratio(double log2_first_term, double log2_spread);
double log2_least_derivative_ratio(const Series& series);

/// series(offset + scale * t)
Series restricted(const Series& series, const Ball& offset, const Ball& scale, slong bits);

/// series - constant
Series shifted(Series series, const Ball& constant, slong bits);

[[nodiscard]] bool is_finite(const Series& series);
void drop_error_bounds(Series& series);

/// A polynomial's Taylor coefficients about one point after another. Each is a scalar product with
/// the point's powers, so zero and short coefficients cost next to nothing at any precision.
class TaylorTerms {
 public:
  /// Lowest power first, good to `bits` bits.
  TaylorTerms(const std::vector<Ball>& coefficients, slong bits);

  [[nodiscard]] int degree() const { return rows_.front().degree(); }

  void expand_about(const Ball& z);

  /// The derivative of this order over its factorial. Ask for the most precise terms first: the
  /// powers that they need are kept.
  Ball term(int order, slong bits);

 private:
  void compute_power(int exponent, slong bits);

  slong bits_;
  /// The polynomials that give the terms, as far as they were needed.
  std::vector<BallPolynomial> rows_;
  /// Only its memory is used. A power that is not known yet is zero.
  BallPolynomial powers_;
  std::vector<bool> known_;
};

}  // namespace basins
