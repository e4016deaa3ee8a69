#include "compute/deep/taylor_terms.h"

#include <algorithm>
#include <utility>

namespace basins {

TaylorTerms::TaylorTerms(const std::vector<Ball>& coefficients, slong bits)
    : bits_(bits), rows_(1), known_(std::max<std::size_t>(coefficients.size(), 2)) {
  for (slong power = 0; power < std::ssize(coefficients); ++power) {
    acb_poly_set_coeff_acb(rows_.front().get(), power, coefficients[power].get());
  }
  acb_poly_fit_length(powers_.get(), std::ssize(known_));
}

void TaylorTerms::expand_about(const Ball& z) {
  acb_ptr powers = powers_.get()->coeffs;
  for (std::size_t exponent = 2; exponent < known_.size(); ++exponent) {
    if (known_[exponent]) {
      acb_zero(powers + exponent);
      known_[exponent] = false;
    }
  }
  acb_one(powers);
  acb_set(powers + 1, z.get());
  known_[0] = true;
  known_[1] = true;
}

Ball TaylorTerms::term(int order, slong bits) {
  if (order > degree()) {
    return {};
  }
  while (std::ssize(rows_) <= order) {
    BallPolynomial row = rows_.back().derivative(bits_);
    acb_ptr terms = row.get()->coeffs;
    _acb_vec_scalar_div_ui(terms, terms, row.degree() + 1, rows_.size(), bits_);
    rows_.push_back(std::move(row));
  }
  const acb_poly_struct& row = *rows_[order].get();
  for (int exponent = 0; exponent < row.length; ++exponent) {
    if (acb_is_zero(row.coeffs + exponent) == 0) {
      compute_power(exponent, bits);
    }
  }
  Ball sum;
  acb_dot(sum.get(), nullptr, 0, row.coeffs, 1, powers_.get()->coeffs, 1, row.length, bits);
  return sum;
}

void TaylorTerms::compute_power(int exponent, slong bits) {
  if (known_[exponent]) {
    return;
  }
  // By halves, since each product in a chain may widen a ball by half a bit.
  const int half = exponent / 2;
  compute_power(half, bits);
  compute_power(exponent - half, bits);
  acb_ptr powers = powers_.get()->coeffs;
  acb_mul(powers + exponent, powers + half, powers + (exponent - half), bits);
  known_[exponent] = true;
}

}  // namespace basins
