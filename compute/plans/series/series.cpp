#include "compute/plans/series/series.h"

#include <algorithm>
#include <cmath>
#include <utility>

namespace basins {
namespace {

/// FLINT's mag_t: an upper or lower bound with 30 bits and any exponent.
class Magnitude {
 public:
  Magnitude() { mag_init(&value_); }
  Magnitude(const Magnitude&) = delete;
  Magnitude& operator=(const Magnitude&) = delete;
  ~Magnitude() { mag_clear(&value_); }

  mag_struct* get() { return &value_; }

  [[nodiscard]] double log2() const {
    if (mag_is_special(&value_) != 0) {
      return mag_is_zero(&value_) != 0 ? kLog2OfZero : kLog2OfInfinity;
    }
    return fmpz_get_d(&value_.exp) + std::log2(static_cast<double>(value_.man)) - MAG_BITS;
  }

 private:
  mag_struct value_{};
};

void add_spread(Magnitude& sum, const Series& series) {
  Magnitude term;
  for (slong power = 1; power <= series.degree(); ++power) {
    acb_get_mag(term.get(), term_of(series, power));
    mag_add(sum.get(), sum.get(), term.get());
  }
}

}  // namespace

double log2_bound(acb_srcptr value) {
  Magnitude bound;
  acb_get_mag(bound.get(), value);
  return bound.log2();
}

double log2_error(acb_srcptr value) {
  if (acb_is_finite(value) == 0) {
    return kLog2OfInfinity;
  }
  Magnitude error;
  mag_add(error.get(), arb_radref(acb_realref(value)), arb_radref(acb_imagref(value)));
  return error.log2();
}

acb_srcptr term_of(const Series& series, slong power) {
  static const Ball kZero;
  return power <= series.degree() ? series.get()->coeffs + power : kZero.get();
}

double log2_spread(const Series& series) {
  Magnitude spread;
  add_spread(spread, series);
  return spread.log2();
}

Log2Range log2_range(const Series& series) {
  Magnitude spread;
  add_spread(spread, series);
  Magnitude least;
  acb_get_mag_lower(least.get(), term_of(series, 0));
  mag_sub_lower(least.get(), least.get(), spread.get());
  Magnitude greatest;
  acb_get_mag(greatest.get(), term_of(series, 0));
  mag_add(greatest.get(), greatest.get(), spread.get());
  return {least.log2(), greatest.log2()};
}

double log2_decay(const Series& series, int terms) {
  const double spread = log2_spread(series);
  double decay = kLog2OfZero;
  // Two terms, since symmetry may make every other one vanish.
  for (int power = std::max(terms - 2, 2); power < terms && spread > kLog2OfZero; ++power) {
    decay = std::max(decay, (log2_bound(term_of(series, power)) - spread) / (power - 1));
  }
  return decay;
}

double log2_least_derivative_ratio(double log2_first_term, double log2_spread) {
  // At a critical point the derivative vanishes, but only in that one point, so the estimate has a
  // floor.
  constexpr double kMost = -8;
  return log2_spread > kLog2OfZero ? std::max(2 * (log2_first_term - log2_spread), kMost) : 0;
}

double log2_least_derivative_ratio(const Series& series) {
  return log2_least_derivative_ratio(log2_bound(term_of(series, 1)), log2_spread(series));
}

Series restricted(const Series& series, const Ball& offset, const Ball& scale, slong bits) {
  Series result;
  acb_poly_taylor_shift(result.get(), series.get(), offset.get(), bits);
  Ball factor(1.0);
  for (slong power = 1; power <= result.degree(); ++power) {
    factor = multiply(factor, scale, bits);
    acb_ptr term = result.get()->coeffs + power;
    acb_mul(term, term, factor.get(), bits);
  }
  drop_error_bounds(result);
  return result;
}

Series shifted(Series series, const Ball& constant, slong bits) {
  acb_poly_set_coeff_acb(series.get(), 0, subtract(series.coefficient(0), constant, bits).get());
  return series;
}

bool is_finite(const Series& series) {
  return _acb_vec_is_finite(series.get()->coeffs, series.get()->length) != 0;
}

void drop_error_bounds(Series& series) {
  for (slong power = 0; power <= series.degree(); ++power) {
    acb_ptr term = series.get()->coeffs + power;
    mag_zero(arb_radref(acb_realref(term)));
    mag_zero(arb_radref(acb_imagref(term)));
  }
}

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
