#pragma once

#include <vector>

#include "compute/algebra/ball_polynomial.h"

namespace basins {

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
